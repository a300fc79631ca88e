// The page of `explain --html`.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Key, LOOKS, json, page, scratch, serve } from "./support/index.js";

/** Presses the right arrow until the headline matches. */
async function stepTo(pattern) {
  for (let steps = 0; steps < 400; steps++) {
    if (pattern.test(await page.text("#headline"))) return;
    await page.press(Key.RIGHT);
  }
  assert.fail(`no frame matches ${pattern}`);
}

/** The text of some frames, from all through the lesson. */
function sampleFrames() {
  return page.run(() => {
    const scrub = document.getElementById("scrub");
    const texts = [];
    for (let share = 0; share <= 25; share++) {
      scrub.value = String(Math.round((scrub.max * share) / 25));
      scrub.dispatchEvent(new Event("input"));
      texts.push(document.getElementById("cards").innerText);
    }
    return texts;
  });
}

test("it steps through the placements that the command reports", async () => {
  await page.lesson("simple");
  assert.match(await page.driver.getTitle(), /^simple: 9x9 Sudoku with \d+ givens$/);
  const { steps } = json("explain", "puzzles/simple.txt");
  const placements = steps.filter((step) => step.literal > 0 && step.clause.length > 1);
  await page.click("#next");
  assert.equal(await page.text("#headline"), placements[0].says);
  await page.press(Key.RIGHT);
  assert.equal(await page.text("#headline"), placements[1].says);
  for (const part of ["#clause", ".sheet"]) {
    assert.deepEqual(
      [await page.count(`${part} .as-forced`), await page.count(`${part} .as-spent`)],
      [1, 8],
    );
  }

  // The place is kept, both on a placement and on an elimination.
  await page.click("#key summary");
  await page.click("#every");
  assert.equal(await page.text("#headline"), placements[1].says);
  await stepTo(/^not /);
  const elimination = await page.text("#headline");
  await page.click("#every");
  assert.equal(await page.text("#headline"), elimination);

  await page.click("#next");
  await page.press(Key.SPACE);
  assert.equal(await page.text("#autoplay"), "Pause");
  await page.press(Key.END);
  assert.deepEqual(
    [await page.text("#headline"), await page.text("#autoplay")],
    ["Unique", "Play"],
  );
});

test("a click on a digit opens that digit's variable and clauses, and the arrows still step", async () => {
  await page.lesson("4x4");
  assert.equal(await page.driver.getTitle(), "4x4 Sudoku with 5 givens");
  await page.click("#next");
  await page.click("#next");
  for (const digit of [4, 1, 3]) {
    await page.clickDigit(9, String(digit));
    assert.equal(await page.text("#variable"), `r3c2=${digit} is variable ${36 + digit}`);
    await page.says(
      "#uses",
      new RegExp(`3 clauses: row 3 has ${digit} at most once\\s+-${36 + digit} -`),
    );
  }
  await page.cell(14);
  await page.says("#card", /^r4c3=4 is variable 60\s+It is true, because r4c3=4 is given/);
  await page.inspect("lesson-card");
  const position = await page.text("#position");
  await page.press(Key.RIGHT);
  assert.notEqual(await page.text("#position"), position);
});

test("the keyboard alone reaches every stage, encoding and candidate", async () => {
  await page.lesson("hard");
  const stages = [];
  for (const key of "sSsS") {
    await page.press(key);
    stages.push(await page.text("#stages [aria-current=true]"));
  }
  assert.deepEqual(stages, ["Propagation", "Failed literals", "SAT loop", "Verdict"]);
  await page.press("1");
  assert.equal(await page.text("#headline"), "Propagation stalls");
  await page.press(Key.RIGHT);
  assert.match(
    await page.text("#words"),
    /^The efficient encoding finds this .* does not hold both/,
  );
  await page.press("4", Key.HOME);
  assert.match(await page.text("#words"), /A triad is where/);

  await page.press("3", Key.END);
  await page.tabTo(".cells button");
  await page.press(Key.RIGHT, "7");
  await page.says("#card", /^r1c2=7 is variable 16\s+It is false, because r1c5=7/);
  await page.tabTo("#card [data-key='7']");
  await page.press(Key.SPACE);
  await page.says("#card", /^r1c2=8 .*\s+It is true in this model/);
  await page.press(Key.ESCAPE);
  assert.equal(await page.hasFocus("[data-cell='1']"), true);
});

test("a reload keeps the step, the encoding and the theme", async () => {
  await page.lesson("hard");
  await page.press("4", "s", Key.RIGHT, Key.RIGHT);
  const headline = await page.text("#headline");
  await page.click("#theme");
  await page.until(async () => /triad&frame=[1-9]/.test(await page.driver.getCurrentUrl()));
  await page.driver.navigate().refresh();
  await page.says("#encodings [aria-pressed=true]", /triad/);
  assert.equal(await page.text("#headline"), headline);
  assert.equal(await page.find("html").getAttribute("data-theme"), "dark");
  await page.run(() => localStorage.clear());
});

test("a slow reload keeps the step that was taken just before it", async () => {
  await page.lesson("hard");
  const { address } = await serve(`${scratch}/lesson.html`, 600);
  await page.visit(address);
  await page.until(async () => /frame=0/.test(await page.driver.getCurrentUrl()));
  await page.press(Key.END);
  const headline = await page.text("#headline");
  await page.driver.navigate().refresh();
  assert.equal(await page.text("#headline"), headline);
});

test("the pictures are true to their frames", async () => {
  await page.lesson("1.2./..../..4./....", "--rule", "thermometer r1c2 r1c1");
  await page.press(Key.END);
  assert.deepEqual(
    [await page.text("#headline"), await page.count(".sheet .given")],
    ["No solution", 3],
  );

  // Under the minimal encoding, nothing stops a rule from putting a second digit beside a given.
  await page.lesson("1.../..../..2./....", "--rule", "clone r1c1 = r3c3", "--encoding", "minimal");
  await stepTo(/^Propagation|^Contradiction/);
  assert.equal((await page.cells())[0], "1 2");

  await page.lesson("................");
  const grids = new Set();
  for (let round = 1; round <= 11; round++) {
    await stepTo(new RegExp(`^Round ${round}:`));
    grids.add((await page.cells()).join());
  }
  assert.equal(grids.size, 11);

  await page.lesson("hard");
  await stepTo(/^Suppose/);
  const [, row, column, digit] = /r(\d)c(\d)=(\d)/.exec(await page.text("#headline"));
  await page.clickDigit(9 * (row - 1) + (column - 1), digit);
  assert.equal(
    await page.text("#fate"),
    "It is true under the supposition, because that is supposed.",
  );
});

test("each lesson ends on a verdict that tells what happened", async () => {
  await page.lesson("unsolvable");
  assert.doesNotMatch((await sampleFrames()).join(), /Round/);
  await page.says("#headline", /^No solution$/);
  await page.says("#no-search", /--search cdcl/);
  await page.click("#key summary");
  assert.doesNotMatch(await page.text("#main"), /next conflict/);

  for (const options of [[], ["--search", "cdcl"]]) {
    await page.lesson("ambiguous", ...options);
    await page.press(Key.END);
    await page.says("#step", /solutions[^]*differ in the shaded cells/);
    const cells = await page.cells();
    const shaded = await page.shaded();
    assert.ok(shaded.length >= 4);
    assert.deepEqual(
      [...cells.keys()].filter((cell) => cells[cell].length > 1),
      shaded,
    );
  }
  await page.inspect("lesson-ambiguous");

  await page.lesson("hard", "--search", "dpll", "--encoding", "exact-cell");
  await page.press(Key.END);
  await page.says("#headline", /^Unique$/);
  await page.press(Key.LEFT);
  const [, shown] = /shows the first (\d+) conflicts, of \d+/.exec(await page.text("#words"));
  await page.click("#earlier-conflict");
  assert.equal(await page.text("#headline"), `Conflict ${shown}`);

  await page.lesson("simple", "--search", "cdcl");
  await page.press("c");
  await page.says("#words", /blocking clause 1 true, as it has none/);
});

test("every frame has words, and every variable a meaning", async () => {
  const variants = ["tests/data/version-1/every-rule.txt", "tests/data/version-2/shading.txt"];
  const plain = ["hard", "unsolvable", "ambiguous", "killer", "thermo-arrow", ...variants];
  const searches = [
    ["ambiguous", "--search", "dpll"],
    ["thermo-arrow", "--search", "cdcl"],
  ];
  for (const lesson of [...plain.map((name) => [name]), ...searches]) {
    await page.lesson(...lesson);
    for (const key of "14") {
      await page.press(key);
      const faults = (await sampleFrames()).filter((text) =>
        /undefined|NaN|auxiliary variable \d/.test(text),
      );
      assert.deepEqual(faults.slice(0, 1), [], lesson.join(" "));
    }
  }
});

test("each term is explained in the first frame that uses it, and only there", async () => {
  const TERMS = {
    Clause: /clause/,
    Literal: /literal/,
    Level: /level/,
    CDCL: /CDCL/,
    "First UIP": /UIP/,
    Cut: /the cut/,
    Backjump: /backjump/,
    Model: /model/i,
  };
  await page.lesson("hard", "--search", "cdcl");
  const explained = [];
  while ((await page.text("#headline")) !== "Unique") {
    const { text, terms } = await page.run(() => ({
      text: [...document.querySelectorAll("#step > div, #graph-card:not([hidden]) figcaption")]
        .map((part) => part.innerText)
        .join(),
      terms: [...document.querySelectorAll(".card:not([hidden]) dt")].map(
        (term) => term.textContent,
      ),
    }));
    explained.push(...terms);
    for (const [term, pattern] of Object.entries(TERMS)) {
      assert.ok(!pattern.test(text) || explained.includes(term), `${term} in ${text}`);
    }
    await page.press(Key.RIGHT);
  }
  assert.deepEqual(
    Object.keys(TERMS).filter((term) => !explained.includes(term)),
    [],
  );
  assert.equal(new Set(explained).size, explained.length);
});

test("a title stays text, and the console is being read", async () => {
  const title = "</script><img src=x onerror=console.error(1)>";
  await page.lesson(JSON.stringify({ title, size: 4, grid: Array(4).fill(Array(4).fill({})) }));
  assert.deepEqual([(await page.text("h1")).startsWith(title), await page.count("img")], [true, 0]);
  await page.run(() => console.error("seen"));
  assert.equal((await page.console()).length, 1);
});

test("on each screen, a tap is answered in view", async () => {
  for (const [name, count] of [
    ["killer", 81],
    ["16x16", 256],
    ["samurai", 369],
  ]) {
    await page.lesson(name);
    assert.equal((await page.cells()).length, count);
    for (const look of LOOKS) {
      await page.screen(...look);
      await page.click("#next");
      await page.cell(count - 1);
      assert.ok(await page.isOnScreen("#fate"), `${name} on ${look}`);
      await page.inspect(`lesson-${name}`);
      await page.click("#card [aria-label=Close]");
    }
  }
});

test("it works in a notebook's frame, which has no address and no storage", async () => {
  await page.lesson("simple");
  const lesson = fs.readFileSync(`${scratch}/lesson.html`, "utf8");
  const quoted = lesson.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const frame = `<iframe sandbox="allow-scripts" width="1100" height="740" srcdoc="${quoted}">`;
  fs.writeFileSync(`${scratch}/notebook.html`, `<meta charset="utf-8">${frame}</iframe>`);
  await page.visit(`file://${scratch}/notebook.html`);
  await page.driver.switchTo().frame(0);
  await page.says("#headline", /encoding/);
  await page.run(() => {
    window.errors = [];
    addEventListener("error", ({ message }) => window.errors.push(message));
  });
  await page.click("#next");
  await page.says("#headline", /^r\dc\d/);
  // The address would change after a pause, and so before this timer ends.
  const later = () => new Promise((resolve) => setTimeout(() => resolve(window.errors), 500));
  assert.deepEqual(await page.run(later), []);
});
