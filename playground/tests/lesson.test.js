// The page of `explain --html`.
/* global player */
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Key, LOOKS, page, satdoku, scratch } = require("./support");

async function open(puzzle, ...options) {
  satdoku("explain", /^[\w-]+$/.test(puzzle) ? `puzzles/${puzzle}.txt` : puzzle, "--html", `${scratch}/lesson.html`, ...options);
  await page.open(`file://${scratch}/lesson.html`);
}
const seek = (pattern) => page.run((pattern) => player.show(player.story.frames.findIndex(({ headline }) => new RegExp(pattern).test(headline))), pattern);
const labels = () => page.run(() => [...document.querySelectorAll(".cells button")].map((button) => button.ariaLabel));

test("it steps through the placements that the command reports", async () => {
  await page.screen("desktop");
  await open("simple");
  assert.match(await page.driver.getTitle(), /^simple: 9x9 Sudoku with \d+ givens$/);
  const placements = JSON.parse(satdoku("explain", "puzzles/simple.txt", "-f", "json")).steps.filter((step) => step.literal > 0 && step.clause.length > 1);
  await page.click("#next");
  assert.equal(await page.text("#headline"), placements[0].says);
  await page.press(Key.RIGHT);
  assert.equal(await page.text("#headline"), placements[1].says);
  assert.deepEqual([await page.count("#clause .forced"), await page.count("#clause .spent"), await page.count(".sheet .forced"), await page.count(".sheet .spent")], [1, 8, 1, 8]);

  // The place is kept, both on a placement and on an elimination.
  await page.click("#every");
  assert.equal(await page.text("#headline"), placements[1].says);
  await seek("^not ");
  const elimination = await page.text("#headline");
  await page.click("#every");
  assert.deepEqual([elimination.startsWith("not "), await page.text("#headline")], [true, elimination]);

  await page.click("#next");
  await page.press(Key.SPACE);
  assert.equal(await page.text("#play"), "Pause");
  await page.press(Key.END);
  assert.deepEqual([await page.text("#headline"), await page.text("#play")], ["Unique", "Play"]);
});

test("a samurai has a button for each cell, and none in its gaps", async () => {
  await page.screen("desktop");
  await open("samurai");
  const names = (await labels()).map((label) => label.match(/r\d+c\d+/)[0]);
  assert.deepEqual([names.length, names[8], names[9], names.at(-1)], [369, "r1c9", "r1c13", "r21c21"]);
  await page.click("#next");
  await page.inspect("lesson-samurai");
});

test("the keyboard alone reaches every stage, encoding and candidate", async () => {
  await open("hard");
  const stages = [];
  for (const key of "sSsS") {
    await page.press(key);
    stages.push(await page.text("#stages [aria-current=true]"));
  }
  assert.deepEqual(stages, ["Propagation", "Failed literals", "SAT loop", "Verdict"]);
  await page.press("1");
  assert.equal(await page.text("#headline"), "Propagation stalls");
  await page.press(Key.RIGHT);
  assert.match(await page.text("#words"), /^The efficient encoding finds this .* does not hold both/);
  await page.press("4", Key.HOME);
  assert.match(await page.text("#words"), /A triad is where/);

  await page.press("3", Key.END);
  await page.tabTo(".cells button");
  await page.press(Key.RIGHT, "7");
  assert.match(await page.text("#detail"), /^r1c2=7 is variable 16.*It is false, because r1c5=7/);
  await page.tabTo("#detail [data-key='7']");
  await page.press(Key.SPACE);
  assert.match(await page.text("#detail"), /^r1c2=8 .*It is true in this model/);
  await page.press(Key.ESCAPE);
  assert.equal(await page.run(() => document.activeElement.dataset.cell), "1");
});

test("the pictures are true to their frames", async () => {
  await open("1.2./..../..4./....", "--rule", "thermometer r1c2 r1c1");
  await page.press(Key.END);
  assert.deepEqual([await page.text("#headline"), await page.count(".sheet .given")], ["No solution", 3]);

  // Under the minimal encoding, nothing stops a rule from putting a second digit beside a given.
  await open("1.../..../..2./....", "--rule", "clone r1c1 = r3c3", "--encoding", "minimal");
  await seek("^Propagation|^Contradiction");
  assert.equal((await labels())[0], "r1c1: 1 2");

  await open("................");
  const grids = new Set();
  for (let round = 1; round <= 11; round++) {
    await seek(`^Round ${round}:`);
    grids.add((await labels()).join());
  }
  assert.equal(grids.size, 11);

  await open("hard");
  await seek("^Suppose");
  const [, row, column, digit] = /r(\d)c(\d)=(\d)/.exec(await page.text("#headline"));
  await page.click(`[data-cell='${9 * (row - 1) + (column - 1)}']`);
  await page.press(digit);
  assert.equal(await page.text("#fate"), "It is true under the supposition, because that is supposed.");
});

test("every frame has words, and every variable a meaning", async () => {
  const lessons = [["hard"], ["unsolvable"], ["ambiguous"], ["killer"], ["thermo-arrow"], ["tests/data/version-1/every-rule.txt"], ["tests/data/version-2/shading.txt"]];
  for (const lesson of [...lessons, ["ambiguous", "--search", "dpll"], ["thermo-arrow", "--search", "cdcl"], ["hard", "--search", "cdcl"]]) {
    await open(...lesson);
    for (const key of "14") {
      await page.press(key);
      const faults = await page.run(() => {
        const { frames } = player.story;
        const texts = frames.map((_, at) => at % Math.ceil(frames.length / 40) === 0 && (player.show(at), document.getElementById("step").textContent));
        return [...texts, ...frames.flatMap(({ headline, words }) => [headline, words])].filter((text) => /undefined|NaN|auxiliary variable \d/.test(text));
      });
      assert.deepEqual(faults.slice(0, 2), [], lesson.join(" "));
    }
  }
  await page.press("3", Key.HOME, "c");
  assert.deepEqual([await page.text("#headline"), await page.count("#graph rect"), await page.count("#graph .uip")], ["Conflict 1", 15, 1]);
  await page.inspect("lesson-conflict");
  await page.press(Key.END);
  assert.equal(await page.text("#headline"), "Unique");
});

test("a title stays text, and the console is being read", async () => {
  const title = "</script><img src=x onerror=console.error(1)>";
  await open(JSON.stringify({ title, size: 4, grid: Array(4).fill(Array(4).fill({})) }));
  assert.deepEqual([(await page.text("h1")).startsWith(title), await page.count("img")], [true, 0]);
  await page.run(() => console.error("seen"));
  assert.equal((await page.console()).length, 1);
});

test("on each screen, a tap is answered in view and nothing is out of reach", async () => {
  for (const name of ["4x4", "killer", "16x16"]) {
    await open(name);
    for (const look of LOOKS) {
      await page.screen(...look);
      await page.click("#stages [data-key=Propagation]");
      await page.click("#next");
      await page.click("[data-cell='14']");
      assert.deepEqual([await page.isOnScreen("#detail .pad"), await page.isOnScreen(".chosen")], [true, true], `${name} on ${look}`);
      await page.inspect(`lesson-${name}`);
      await page.click("#detail [aria-label=Close]");
    }
  }
});
