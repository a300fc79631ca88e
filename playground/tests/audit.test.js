// The Audit view.
import assert from "node:assert/strict";
import { test } from "node:test";
import zlib from "node:zlib";
import { Key, LOOKS, json, page, read, sample, satdoku } from "./support/index.js";

const formula = (name) => read(`tests/data/cnf/${name}.cnf`);
const audit = (name) => json("audit", `tests/data/cnf/${name}.cnf`);
const selectedText = () =>
  page.run(() => {
    const { value, selectionStart, selectionEnd } = document.getElementById("text");
    return value.slice(selectionStart, selectionEnd);
  });

test("each result is of the file that it names", async () => {
  await page.playground("audit");
  assert.equal(await page.text("#report"), "");
  await page.inspect("audit-empty");
  await page.click("#example");
  await page.says("#report", /^Too weak\s+example.cnf/);
  await page.drop({ "nothing.cnf": "" });
  await page.says("#report", /^No verdict\s+nothing.cnf.*\s+The file is empty/);

  const good = formula("4x4-minimal-dense");
  await page.drop({ "good.cnf": good });
  await page.says("#report", /^Correct\s+good.cnf/);
  await page.drop({ "cut.cnf.gz": zlib.gzipSync(good).subarray(0, 200) });
  await page.says("#report", /^No verdict\s+cut.cnf.gz/);
  assert.doesNotMatch(await page.text("#main"), /Correct/);
});

test("several files have the verdicts of the command line, and their cells are shaded", async () => {
  const MARKS = {
    correct: "Correct",
    "too-weak": "Too weak",
    "too-strong": "Too strong",
    both: "Too weak and too strong",
    invalid: "Not understood",
  };
  const names = [
    "4x4-minimal-dense",
    "4x4-minimal-dense-lost-newline",
    "4x4-extended-dense-diagonal-left-in",
    "eight-queens",
  ];
  await page.playground();
  await page.drop(Object.fromEntries(names.map((name) => [name, formula(name)])));
  let shadedCells = 0;
  for (const [index, name] of names.entries()) {
    const { verdict, findings } = audit(name);
    await page.click(`#formulas [data-key='${index}']`);
    assert.equal(await page.text("#mark"), MARKS[verdict]);
    assert.doesNotMatch(await page.text("#report"), /--/);
    for (const [number, { cells = [] }] of findings.entries()) {
      if (number > 0 && cells.length) await page.click(`[data-finding='${number}']`);
      const numbers = cells.map(([, row, , column]) => 4 * (row - 1) + (column - 1));
      if (cells.length)
        assert.deepEqual(
          await page.shaded(),
          numbers.sort((a, b) => a - b),
          name,
        );
      shadedCells += cells.length;
    }
  }
  assert.ok(shadedCells > 0);
  await page.click("#formulas [data-key='1']");
  for (const look of LOOKS) {
    await page.screen(...look);
    await page.inspect("audit-several");
  }
});

test("a cited line can be gone to, and mended", async () => {
  const good = formula("4x4-minimal-dense");
  await page.playground("audit");
  await page.drop({ "slip.cnf": good.replace(/^(p cnf.*\n(.*\n){50})/m, "$1-1 -61 0\n") });
  await page.says("#mark", /^Too strong$/);
  await page.click("#findings [data-line]");
  assert.equal(await selectedText(), "-1 -61 0");
  assert.ok((await page.run(() => document.getElementById("text").scrollTop)) > 0);
  await page.press(Key.DELETE);
  await page.click("#done");
  await page.says("#mark", /^Correct$/);

  await page.drop({ "typo.cnf": "p cnf 64 2\n1 2 0\n3 x 0\n" });
  await page.click("#report [data-line]");
  assert.equal(await selectedText(), "3 x 0");
});

test("a variant is audited against its rules, or against its puzzle", async () => {
  await page.playground("audit");
  await page.drop({ "x.cnf": formula("4x4-extended-dense-diagonal-left-in") });
  await page.says("#report", /^Too strong\s+x.cnf, compared with the plain rules/);
  await page.click("#findings [data-rule]");
  await page.says("#report", /^Correct\s+x.cnf, compared with Sudoku with diagonal/);
  await page.drop({ "six.txt": "satdoku 1\nsize 6" });
  await page.says("#report", /six.txt, with diagonal.*\s+This is a formula for a 4x4/);

  const killer = "satdoku 1\n1...............\ncage 9 r2c1-r2c3\ncage 3 r4c3 r4c4";
  await page.playground("audit");
  await page.drop({ "killer.cnf": satdoku("encode", killer) });
  assert.notEqual(await page.text("#mark"), "Correct");
  await page.drop({ "mine.txt": killer });
  await page.says("#report", /^Correct\s+killer.cnf, compared with .* mine.txt, with cage \(2\)/);
  assert.match(await page.text(".sheet svg"), /9/);
  await page.inspect("audit-variant");

  await page.playground();
  await page.drop({
    "killer.txt": sample("killer"),
    "ours.cnf": satdoku("encode", "puzzles/killer.txt"),
  });
  await page.says("#report", /^Correct\s+ours.cnf/);
});
