// One whole job in each view. These run in Firefox too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Key, json, page, read, root, sample, satdoku } from "./support/index.js";

test("a first visit says what this is, and a puzzle can be played to its end by hints", async () => {
  await page.playground();
  await page.says("#welcome", /Sudoku, solved by SAT[^]*paste or drop/);
  await page.inspect("welcome");
  await page.paste(sample("4x4"));
  await page.cell(1);
  await page.press("2");
  for (let hints = 0; hints < 10; hints++) {
    await page.click("#hint");
    await page.says("#hint", /Take this step/);
    await page.click("#hint");
  }
  await page.says("#message", /^Solved/);
  assert.deepEqual((await page.cells()).map(Number), json("check", "puzzles/4x4.txt").solutions[0]);
});

test("a setter draws a puzzle, shares it and saves it", async () => {
  await page.playground();
  await page.click("#welcome-set");
  await page.fill("#new [name=size]", "4");
  await page.fill("#new [name=title]", "Warm", Key.ENTER);
  await page.says("#verdict", /^Several solutions$/);
  await page.choose("#tool", "thermometer");
  await page.drag(0, 3);
  await page.click("#add");
  await page.choose("#tool", "cage");
  await page.drag(4, 8);
  await page.press("5", Key.ENTER);
  await page.until(async () => (await page.count("#lines li")) === 2);
  await page.choose("#tool", "");
  await page.cell(6);
  await page.press("1");
  await page.cell(9);
  await page.press("1");
  await page.says("#verdict", /^Unique$/);
  await page.inspect("set");

  await page.visit(await page.address());
  await page.says("#verdict", /^Unique$/);
  const text = await page.save("file");
  assert.match(text, /^title Warm$[^]*^thermometer r1c1 r1c2 r1c3 r1c4\ncage 5 r2c1 r3c1$/m);
  assert.deepEqual(await page.cells(), json("check", text).solutions[0].map(String));
});

test("a student switches the boxes off, and then follows a search", async () => {
  await page.playground("learn");
  await page.click("[data-key=boxes]");
  await page.says("#outcome", /wrong grid on the board: .* in box \d/);
  await page.chord(Key.CONTROL, "z");
  await page.settle();
  await page.click("#later-conflict");
  await page.says("#headline", /^Conflict 1$/);
  await page.inspect("learn");
  await page.click("#to-end");
  await page.says("#headline", /^Unique$/);
});

test("a lecturer audits two files", async () => {
  await page.playground("audit");
  const names = ["4x4-minimal-dense", "4x4-minimal-dense-lost-newline"];
  const paths = names.map((name) => `${root}/tests/data/cnf/${name}.cnf`);
  await page.find("#file").sendKeys(paths.join("\n"));
  await page.says("#formulas", /dense.cnf\s+Correct\s+.*newline.cnf\s+Too/);
  await page.click("#formulas [data-key='1']");
  const [{ message }] = json("audit", paths[1]).findings;
  assert.ok((await page.text("#findings")).includes(message));
  await page.inspect("audit");
  await page.click("#edit-formula");
  assert.equal(await page.value("#text"), read(`tests/data/cnf/${names[1]}.cnf`));
});

test("a lesson is stepped through", async () => {
  await page.lesson("hard", "--search", "cdcl");
  await page.press("c");
  await page.says("#headline", /^Conflict 1$/);
  await page.inspect("lesson");
  await page.press(Key.END);
  await page.says("#headline", /^Unique$/);
  assert.equal(
    (await page.cells()).join(""),
    satdoku("solve", "puzzles/hard.txt", "-f", "line").trim(),
  );
});
