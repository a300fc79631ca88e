// The Play view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Key, LOOKS, json, page, sample } from "./support/index.js";

async function hint() {
  await page.click("#hint");
  await page.says("#hint", /Take this step/);
  return page.text("#hint-text");
}

test("nothing is given away unasked", async () => {
  const { puzzle, solutions } = json("check", "puzzles/simple.txt");
  await page.playground();
  await page.paste(sample("simple"));
  assert.deepEqual((await page.cells()).map(Number), puzzle);
  assert.doesNotMatch(await page.text("#main"), /Unique/);

  const cell = puzzle.indexOf(0);
  const wrong = String((solutions[0][cell] % 9) + 1);
  await page.cell(cell);
  await page.press(wrong);
  await page.settle();
  assert.deepEqual([(await page.cells())[cell], await page.text("#message")], [wrong, ""]);
  await page.click("#check");
  await page.says("#message", /^1 wrong digit/);
  assert.equal((await page.cells())[cell], `${wrong}, wrong`);
  await page.click("#play-pad [data-key=erase]");
  await page.click("#check");
  await page.says("#message", /No wrong digit/);
});

test("pencil marks come from the pad, from Shift and from several cells", async () => {
  await page.playground("play", "................");
  await page.cell(0);
  await page.chord(Key.SHIFT, "1", "3");
  await page.drag(0, 2);
  await page.press("4");
  await page.cell(3);
  await page.click("#pencil");
  await page.click("#play-pad [data-key='2']");
  await page.click("#play-pad [data-key='3']");
  await page.click("#play-pad [data-key='2']");
  await page.visit(await page.address());
  await page.settle();
  assert.deepEqual((await page.cells()).slice(0, 5), ["1 3 4", "4", "4", "3", ""]);
  assert.equal(await page.count(".sheet text.placed"), 6);
});

test("a player types 12 as a digit and as a pencil mark", async () => {
  await page.playground(
    "play",
    JSON.stringify({ size: 16, grid: Array(16).fill(Array(16).fill({})) }),
  );
  await page.cell(0);
  await page.press("12", Key.RIGHT, " ", "12", "3");
  assert.deepEqual((await page.cells()).slice(0, 2), ["12", "3 12"]);
});

test("hints are those of the command line, are drawn on the board, and can be taken back", async () => {
  for (const name of ["hard", "killer"]) {
    const { steps } = json("hint", "--all", `puzzles/${name}.txt`);
    await page.playground("play", sample(name));
    for (const { text, places, removes } of steps.slice(0, 4)) {
      assert.equal(await hint(), text);
      assert.equal(await page.count(".sheet .as-placed"), places.length);
      assert.equal(await page.count(".sheet .as-removed"), removes.length);
      await page.click("#hint");
    }
    await page.click("#undo");
    await page.says("#hint", /Take this step/);
    assert.equal(await page.text("#hint-text"), steps[3].text);
  }
});

test("hints go on from a player's own digits and pencil marks", async () => {
  const [first, second] = json("hint", "--all", "puzzles/hard.txt").steps;
  const [solution] = json("check", "puzzles/hard.txt").solutions;
  await page.playground("play", sample("hard"));
  assert.deepEqual([await hint(), first.removes], [first.text, ["r4c5=9"]]);
  await page.cell(31);
  await page.chord(Key.SHIFT, "1", "6");
  assert.equal(await page.text("#message"), "");
  assert.equal(await hint(), second.text);

  await page.click("#hint");
  const taken = await page.cells();
  await page.cell(0);
  await page.press(String(solution[0]));
  assert.deepEqual(await page.cells(), taken.with(0, String(solution[0])));
  assert.ok(![first.text, second.text].includes(await hint()));
});

test("a hint only takes away from a player's own marks", async () => {
  await page.playground("play", sample("hard"));
  await page.cell(31);
  await page.chord(Key.SHIFT, "1", "9");
  await hint();
  await page.click("#hint");
  assert.equal((await page.cells())[31], "1");
});

test("Undo never takes a player to the solution", async () => {
  await page.playground("solve", sample("4x4"));
  await page.cell(1);
  await page.press("2");
  await page.click("#views [data-view=play]");
  await page.click("#undo");
  await page.settle();
  assert.deepEqual((await page.cells()).map(Number), json("check", "puzzles/4x4.txt").puzzle);
});

test("a puzzle that is not unique is told where logic ends", async () => {
  await page.playground("play", `Sudoku X\n${sample("unsolvable")}`);
  await page.click("#hint");
  await page.says("#message", /^The puzzle has no solution by the rules applied/);
  await page.playground("play", "1234341221434321".replace(/[12]/g, "."));
  await page.click("#hint");
  await page.says("#message", /^Logic ends here[^]*8 cells/);
});

test("on each screen a hint is in view, and dark in the dark", async () => {
  for (const [screen, scheme] of LOOKS) {
    await page.screen(screen, scheme);
    await page.playground("play", sample("thermo-arrow"));
    await hint();
    assert.ok(await page.isOnScreen("#hint-text"), screen);
    await page.inspect("hint");
    const paper = await page.find(".sheet").getCssValue("background-color");
    assert.equal(paper.startsWith("rgba(255, 255, 255"), scheme === "light");
  }
});
