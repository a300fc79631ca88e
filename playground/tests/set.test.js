// The view for setting and solving.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Key, LOOKS, json, page, root, sample, satdoku } from "./support/index.js";

const lines = () =>
  page.run(() =>
    [...document.querySelectorAll("#lines [data-key^=text]")].map(({ value }) => value),
  );

async function startEmpty(size, layout = "") {
  await page.playground("solve");
  await page.click("#show-open");
  await page.fill("#new [name=size]", size);
  await page.choose("#new-layout", layout);
  await page.click("#start");
  await page.says("#verdict-of", /new puzzle/);
  await page.choose("#layer", "clues");
}

test("its answers are those of the command line", async () => {
  const VERDICTS = { unique: /^Unique/, multiple: /^Several/, none: /^No solution/ };
  const symbol = (digit) => digit.toString(36).toUpperCase();
  const spelt = (grid) => grid.map((cell) => [cell].flat().filter(Boolean).map(symbol).join(" "));
  await page.playground("solve");
  for (const name of fs
    .readdirSync(`${root}/puzzles`)
    .filter((name) => /^(?!graded).*txt$/.test(name))) {
    const path = `puzzles/${name}`;
    const { verdict, solutions, puzzle } = json("check", path);
    const shows = async (layer, grid) => {
      await page.choose("#layer", layer);
      await page.settle();
      assert.deepEqual(await page.cells(), spelt(grid), `${name}: ${layer}`);
    };
    await page.drop({ [name]: sample(name.slice(0, -4)) });
    await page.says("#verdict", VERDICTS[verdict]);
    await shows("locked", json("forced", path, "--by", "locked").grid ?? puzzle);
    if (verdict === "none") {
      await page.says("#diagnosis", new RegExp(json("diagnose", path).conflict.join(", ")));
      continue;
    }
    await shows("exact", json("forced", path, "--by", "exact").true_candidates);
    await shows("second", solutions.at(-1));
  }
});

test("a row is typed in one go, with digits of two figures too", async () => {
  await startEmpty("9");
  await page.cell(0);
  await page.press("53..7 00 6");
  await page.settle();
  assert.deepEqual((await page.cells()).slice(0, 10), ["5", "3", "", "", "7", "", "", "", "", "6"]);

  const killercage = [{ cells: ["R16C1", "R16C2"], value: "30" }];
  await page.paste(
    JSON.stringify({ size: 16, grid: Array(16).fill(Array(16).fill({})), killercage }),
  );
  await page.cell(0);
  await page.press("12", "10", "1", "7", "2");
  await page.settle();
  assert.deepEqual((await page.cells()).slice(0, 6), ["12", "10", "1", "7", "2", ""]);
});

test("a board of any size or layout can be started", async () => {
  for (const [size, layout, count] of [
    ["4x6", "", 24],
    ["7", "", 49],
    ["4", "twodoku", 28],
    ["9", "samurai", 369],
  ]) {
    await startEmpty(size, layout);
    assert.equal((await page.cells()).length, count);
  }
  await page.click("#show-open");
  await page.fill("#new [name=size]", "100", Key.ENTER);
  await page.says("#new-problem", /64/);
});

test("the clues of a link are listed, and can be switched off, rewritten and removed", async () => {
  const text = "satdoku 1\nsize 4\ncage 3 r1c1 r1c2\nthermometer r2c1 r2c2 r1c2\n";
  await page.playground("solve", satdoku("show", text, "-f", "link"));
  await page.says("#verdict", /No solution/);
  assert.deepEqual(await lines(), ["thermometer r2c1 r2c2 r1c2", "cage 3 r1c1 r1c2"]);
  await page.click("[data-key=line-1]");
  await page.says("#summary", /16 cells can vary/);
  assert.equal((await page.cells())[0], "1 2");
  await page.fill("[data-key=text-0]", "cage 99 r1c1 r1c2", Key.ENTER);
  await page.says("#lines .problem:not(:empty)", /the total is 99/);
  await page.fill("[data-key=text-0]", "cage 7 r1c1 r1c2", Key.ENTER);
  await page.until(async () => (await page.cells())[0] === "3 4");
  assert.equal(await page.count(".chosen"), 2);
  await page.click("[aria-label='Remove cage 7 r1c1 r1c2']");
  await page.until(async () => (await page.cells())[0] === "1 2 3 4");

  await page.cell(0);
  await page.press("1");
  await page.click("#givens summary");
  await page.until(async () => (await page.cells())[1] === "2 3 4");
  await page.click("[data-key=given-0]");
  await page.until(async () => (await page.cells())[1] === "1 2 3 4");
});

test("every rule of the table can be added by pointing", async () => {
  const SELECTIONS = [[0, 1], [0, 10], [0, 1, 10, 9], [0], [0, 2, 11, 9, 18, 20]];
  await startEmpty("9");
  const tools = await page.run(() =>
    [...document.querySelectorAll("#tool optgroup option")].map(({ value }) => value),
  );
  assert.ok(tools.length > 55, `${tools.length}`);
  const isAdded = async () => {
    await page.click("#add");
    await page.until(
      async () => (await lines()).length > 0 || (await page.text("#tool-problem")) !== "",
    );
    return (await lines()).length > 0;
  };
  // This one takes a layer of extra cells, which cannot be pointed at.
  for (const tool of tools.filter((tool) => tool !== "find-regions")) {
    let wasAdded = false;
    for (const cells of SELECTIONS) {
      await page.choose("#tool", "");
      await page.cell(80);
      await page.press(Key.ESCAPE);
      await page.choose("#tool", tool);
      await page.drag(...cells);
      const example = await page.text("#about-tool code");
      if (example) await page.fill("#parameter", example);
      wasAdded = await isAdded();
      if (wasAdded) break;
    }
    assert.ok(wasAdded && (await lines())[0].startsWith(tool), tool);
    await page.click("#undo");
    await page.until(async () => (await lines()).length === 0);
  }
});

test("a negative rule follows the dots that are added after it", async () => {
  await startEmpty("6");
  await page.choose("#tool", "non-consecutive");
  await page.click("#add");
  await page.choose("#tool", "difference");
  await page.drag(0, 1);
  await page.click("#add");
  assert.match(await page.save("file"), /^non-consecutive except r1c1 r1c2$/m);
});

test("a region takes the place of only those boxes and regions that it overlaps", async () => {
  await startEmpty("4");
  await page.choose("#tool", "region");
  for (const [cells, count] of [
    [[4, 0, 2], 3],
    [[0, 3], 3],
    [[4, 7], 4],
  ]) {
    await page.drag(...cells);
    await page.click("#add");
    await page.settle();
    assert.equal((await lines()).length, count);
  }
  assert.deepEqual((await lines()).slice(0, 2), [
    "region r2c1 r2c2 r2c3 r2c4",
    "region r1c1 r1c2 r1c3 r1c4",
  ]);
});

test("a refused clue says why, and keeps its cells and its number", async () => {
  await startEmpty("4");
  await page.choose("#tool", "cage");
  await page.cell(0);
  await page.cell(1);
  await page.fill("#parameter", "99", Key.ENTER);
  await page.says("#tool-problem", /the total is 99/);
  assert.deepEqual([await page.value("#parameter"), await page.count(".chosen")], ["99", 2]);
});

test("on each screen a line can be drawn, and the whole of a large board is in view", async () => {
  for (const look of LOOKS) {
    await page.screen(...look);
    await page.playground("solve", "satdoku 1\nsize 6");
    await page.choose("#tool", "arrow");
    await page.drag(0, 14, 16);
    await page.click("#add");
    await page.says("#verdict-of", /edited/);
    assert.deepEqual(await lines(), ["arrow r1c1 = r2c2 r3c3 r3c4 r3c5"]);
    await page.settle();
    assert.ok(await page.isOnScreen("#verdict"));
    await page.inspect("set-arrow");
    for (const size of [16, 25]) {
      await page.playground("play", `satdoku 1\nsize ${size}`);
      const last = `[data-cell='${size * size - 1}']`;
      assert.ok(await page.isOnScreen(last), `${size} on ${look}`);
      await page.inspect(`board-${size}`);
      await page.click("#zoom");
      assert.ok((await page.find(last).getRect()).width >= 40);
    }
  }
});
