// The Learn view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Key, LOOKS, json, page, sample } from "./support/index.js";

const SMALL_VARIANT = "satdoku 1\n1...............\ncage 9 r2c1-r2c3\nanti-knight";

async function clauseCount() {
  await page.settle();
  const [, count] = /With ([\d,]+) clauses/.exec(await page.text("#outcome"));
  return Number(count.replaceAll(",", ""));
}

async function toStall() {
  await page.click("#stages [data-key=Search]");
  await page.says("#headline", /Your move/);
}

test("every switch in every encoding changes the clauses", async () => {
  await page.playground("learn", SMALL_VARIANT);
  const encodings = await page.run(() =>
    [...document.querySelectorAll("#encoding option")].map(({ value }) => value),
  );
  assert.equal(encodings.length, 5);
  for (const encoding of encodings) {
    await page.choose("#encoding", encoding);
    const whole = await clauseCount();
    assert.equal(whole, json("explain", SMALL_VARIANT, "--encoding", encoding).clauses);
    const keys = await page.run(() =>
      [...document.querySelectorAll("#switches input")].map(({ dataset }) => dataset.key),
    );
    assert.ok(keys.length >= 8, encoding);
    for (const key of keys) {
      const box = `#switches [data-key="${key}"]`;
      await page.click(box);
      assert.ok((await clauseCount()) < whole, `${encoding}: ${key}`);
      assert.equal(await page.find(box).isSelected(), false);
      await page.click(box);
      assert.equal(await clauseCount(), whole);
    }
  }
});

test("a family with a comma in its name goes off", async () => {
  const name = "a digit makes its triad true, once";
  const { clauses, families } = json("explain", "puzzles/hard.txt", "--encoding", "triad");
  await page.playground("learn");
  await page.choose("#encoding", "triad");
  await page.click(`[data-key="${name}"]`);
  assert.equal(
    await clauseCount(),
    clauses - families.find((family) => family.name === name).count,
  );
});

test("the rows, the columns and the boxes each go off alone, and the wrong grid is in view", async () => {
  for (const [subject, house, look] of [
    ["rows", "row", 0],
    ["columns", "column", 1],
    ["boxes", "box", 2],
  ]) {
    await page.screen(...LOOKS[look]);
    await page.playground("learn", "1...............");
    await page.says("#experiment .terms", /House/);
    await page.click(`[data-key=${subject}]`);
    await page.says(
      "#outcome",
      new RegExp(`wrong grid on the board: .* both hold \\d in ${house}`),
    );
    const [a, b] = await page.shaded();
    const cells = await page.cells();
    assert.ok(cells[a] === cells[b] && (await page.isOnScreen("#outcome")));
    await page.inspect("learn-wrong");
  }
  await page.screen("laptop");
  await page.click("[data-key='no digit is twice in a box']");
  await page.says("#outcome", /still accept no wrong grid/);
});

test("a double click decides once, and nothing else loses a move", async () => {
  await page.playground("learn", "................");
  await toStall();
  await page.clickDigit(0, "2");
  await page.driver
    .actions()
    .doubleClick(await page.find("#card [data-key=true]"))
    .perform();
  await page.settle();
  await page.says("#words", /taken 1 decision and/);
  assert.equal(await page.hasFocus("[data-cell='0']"), true);

  await page.clickDigit(5, "1");
  await page.press("3");
  await page.says("#variable", /^r2c2=3 /);
  await page.click("#stages [data-key=Clauses]");
  await page.choose("#encoding", "extended");
  await page.click("#stages [data-key=Search]");
  await page.says("#headline", /^Decide r1c1=2$/);
  await page.click("#stages [data-key=Clauses]");
  await page.choose("#encoding", "minimal");
  await page.click("#undo");
  await page.settle();
  await page.click("#stages [data-key=Search]");
  await page.says("#headline", /^Decide r1c1=2$/);
});

test("a student decides by keyboard, meets a conflict, and is told what is learned", async () => {
  const events = json("explain", "puzzles/hard.txt", "--search", "cdcl").steps;
  const conflict = events.find(({ event }) => event === "conflict");
  await page.playground("learn");
  await toStall();
  await page.tabTo(".cells button");
  await page.press(Key.RIGHT, Key.RIGHT, "2");
  await page.says("#uses", /8 clauses: r1c3 holds at most one digit/);
  assert.ok((await page.tabTo("#card [data-key=true]")) <= 2);
  await page.press(Key.ENTER);
  await page.says("#headline", /^Conflict 1$/);
  assert.equal(await page.hasFocus("[data-cell='2']"), true);
  assert.equal(await page.count("#graph rect"), conflict.graph.length + 1);
  await page.says("#graph-card .terms", /First UIP[^]*Cut/);

  await page.click("#next");
  await page.says(
    "#words",
    /^“r1c3=2” cannot hold.* adds a clause .* “not r1c3=2”[^]*level 0 are left out/,
  );
  await page.inspect("learn-learned");
  await page.click("#next");
  await page.says(
    "#step",
    /^Back to level 0[^]*has one literal, so it forces “not r1c3=2”[^]*Backjump/,
  );
  await page.driver.navigate().refresh();
  await page.says("#headline", /^Back to level 0$/);
});

test("a long search runs to its end at one press, and its conflicts are a tap apart", async () => {
  await page.screen("phone");
  await page.playground("learn");
  await page.choose("#encoding", "exact-cell");
  await page.settle();
  await page.click("#to-end");
  await page.says("#headline", /^Unique$/);
  const total = Number(
    /and ([\d,]+) conflicts/.exec(await page.text("#words"))[1].replace(",", ""),
  );
  assert.ok(total > 100, `${total}`);
  for (let conflict = total; conflict > total - 45; conflict--) {
    await page.click("#earlier-conflict");
    await page.says("#headline", new RegExp(`^Conflict ${conflict}$`));
  }
  assert.ok(await page.isOnScreen("#headline"));
  await page.inspect("learn-long");
});

test("a conflict comes to the front of a cell's card, and the card to the front of a conflict", async () => {
  for (const look of LOOKS) {
    await page.screen(...look);
    await page.playground("learn");
    await page.click("#later-conflict");
    await page.says("#headline", /^Conflict 1$/);
    await page.cell(40);
    assert.ok(await page.isOnScreen("#fate"), `${look}`);
    await page.inspect("learn-card");
    await page.click("#next");
    await page.click("#back");
    assert.ok(await page.isOnScreen("#words"), `${look}`);
    await page.inspect("learn-conflict");
  }
});

test("a killer's steps name their cages, and its conflicts fit their card", async () => {
  await page.playground("learn", sample("killer"));
  await page.click("#stages [data-key=Propagation]");
  for (let steps = 0; steps < 6; steps++) {
    assert.match(await page.text("#words"), /cage \d+|the clause “(row|column|box|r\dc\d)/);
    assert.doesNotMatch(await page.text("#words"), /\[/);
    await page.click("#next");
  }
  await page.cell(22);
  await page.says("#fate", /cage \d+/);
  await page.inspect("learn-killer");

  await page.click("#stages [data-key=Clauses]");
  await page.click("[data-key='sums derived from several rules']");
  await page.settle();
  await page.click("#to-end");
  await page.says("#words", /^After \d\d? decisions?/);

  await page.paste(
    sample("killer")
      .replace(/^cage (9|5) r\dc\d\n/gm, "")
      .replace(/^cage 1[0-2] /gm, "cage "),
  );
  for (let conflict = 1; conflict <= 3; conflict++) {
    await page.click("#later-conflict");
    await page.says("#headline", new RegExp(`^Conflict ${conflict}$`));
    await page.click("#next");
    assert.ok((await page.text("#words")).length < 700);
    const width = (await page.find("#graph").getRect()).width;
    assert.ok(width <= (await page.find("#graph-card").getRect()).width);
  }
  await page.inspect("learn-killer-conflict");
  const before = (await page.find("#graph").getRect()).width;
  await page.click("#graph-in");
  assert.ok((await page.find("#graph").getRect()).width > 1.4 * before);
});
