// What is on screen, what is saved and what is shared are the same document.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { Key, LOOKS, PLAYGROUND, page, piped, sample, satdoku, serve } from "./support/index.js";

const UNIQUE = ".124.43..3121..3";
const AMBIGUOUS = ".....1..1.43.31.";

/** Text that does not pack, as a comment of about this many characters. */
function ballast(length, comment = "#") {
  const line = (_, at) => `${comment} ${createHash("sha512").update(String(at)).digest("hex")}\n`;
  return Array.from({ length: length / 128 }, line).join("");
}

test("an edit keeps the title, the author, the rule text and the warnings", async () => {
  const grid = [0, 4, 8, 12].map((start) =>
    [...UNIQUE.slice(start, start + 4)].map((digit) =>
      digit === "." ? {} : { value: +digit, given: true },
    ),
  );
  const killercage = [{ cells: ["R1C1", "R4C4"] }];
  const ruleset = "Each shaded cell is a liar.";
  await page.playground(
    "solve",
    JSON.stringify({ title: "Liars", author: "A setter", ruleset, size: 4, grid, killercage }),
  );
  await page.cell(0);
  await page.press(Key.DELETE);
  assert.equal(await page.find("#undo").getAttribute("aria-disabled"), "true");
  await page.cell(1);
  await page.press(Key.DELETE);
  await page.says("#title", /^Liars \(edited\), by A setter$/);
  await page.says("#verdict", /by the rules applied$/);
  await page.says("#warnings", /in several pieces/);
  await page.click("#unapplied summary");
  await page.says("#unapplied", /Each shaded cell is a liar/);
  await page.inspect("unapplied");

  await page.openShare();
  await page.click("#save-link");
  await page.says("#saved", /SudokuPad/);
  const linked = piped(await page.find("#saved a").getAttribute("href"), "show", "-f", "rules");
  await page.press(Key.ESCAPE);
  for (const text of [linked, await page.save("file")]) {
    assert.match(text, /title Liars\nauthor A setter\n[^]*\| \. \. \| 2 4 \|[^]*is a liar/);
  }
  await page.click("#lines button");
  await page.says("#warnings", /^$/);
  await page.click("#vouch");
  await page.says("#verdict", /^Unique$/);
});

test("an edit keeps the comments, the columns and the other puzzles of a file", async () => {
  const table = `# Week 3\r\nid,puzzle,tier\r\na,${UNIQUE},easy\r\nb,${AMBIGUOUS},hard\r\n`;
  await page.playground("solve");
  await page.drop({ "week.csv.gz": zlib.gzipSync(table) });
  await page.click("#later-puzzle");
  await page.says("#verdict", /Several/);
  await page.cell(0);
  await page.press("2");
  await page.says("#verdict", /Unique/);
  assert.equal(await page.save("file"), table.replace(AMBIGUOUS, `2${AMBIGUOUS.slice(1)}`));

  await page.choose("#tool", "anti-knight");
  await page.click("#add");
  await page.settle();
  await page.click("#earlier-puzzle");
  await page.says("#verdict-of", /^week.csv.gz$/);
  const text = await page.save("file");
  assert.match(text, /# Week 3\n# "id": "a"\n# "tier": "easy"[^]*"b"[^]*anti-knight\n$/);
  assert.equal(piped(text, "check", "-f", "json").trim().split("\n").length, 2);

  const rules =
    "satdoku 1\n# Draft\nsize 4\n# The break-in\ncage 3 r1c1-r1c2 # too easy?\nodd r4c4\n";
  await page.paste(rules + rules);
  await page.click("[aria-label='odd r4c4']");
  await page.says("#verdict-of", /edited/);
  const saved = await page.save("file");
  assert.match(
    saved,
    /# Draft[^]*# The break-in\ncage 3 r1c1 r1c2 # too easy\?\n# off: odd r4c4\n/,
  );
  assert.ok(saved.endsWith(rules));
  await page.paste(saved);
  assert.equal(await page.count("#lines .off"), 1);
});

test("a shared address opens the same puzzle, or else both sides are told", async () => {
  // Written out, this rule is far longer than an address may be.
  const steps = Array.from({ length: 4000 }, (_, state) => `${state}>${state + 1}:1-4`).join(" ");
  await page.playground("solve");
  await page.paste(`satdoku 1\n${UNIQUE}\nautomaton ${steps} accept:2 r1c1 r1c2`);
  await page.cell(1);
  await page.press(Key.DELETE);
  await page.says("#verdict-of", /edited/);
  await page.choose("#layer", "clues");
  const cells = await page.cells();
  const address = await page.address();
  await page.visit(address);
  await page.says("#verdict-of", /^pasted text \(edited\)$/);
  assert.deepEqual(await page.cells(), cells);

  await page.visit(address.slice(0, -20));
  await page.says("#problem", /cut short or damaged/);
  assert.equal(await page.text("#main .sheet"), "");

  for (const [text, sender, receiver] of [
    [
      `satdoku 1\n${UNIQUE}\n${ballast(60_000)}`,
      /puzzle is too large/,
      /too large for the address/,
    ],
    [
      `satdoku 1\n${UNIQUE}\nsatdoku 1\n${AMBIGUOUS}\n${ballast(60_000)}`,
      /only the puzzle/,
      /Unique/,
    ],
  ]) {
    await page.playground("solve");
    await page.drop({ "big.txt": text });
    await page.openShare();
    await page.says("#link-lacks", sender);
    const link = await page.value("#link");
    await page.driver.navigate().refresh();
    await page.says("#verdict", /Unique/);
    await page.visit(link);
    await page.says("#main", receiver);
  }

  await page.playground("audit");
  await page.drop({ "big.cnf": ballast(60_000, "c") + satdoku("encode", UNIQUE) });
  await page.says("#mark", /^Correct$/);
  await page.visit(await page.address());
  await page.says("#report", /^No verdict\s+big.cnf[^]*too large for the address/);
});

test("the link can be copied", async () => {
  await page.playground("solve", AMBIGUOUS);
  await page.openShare();
  await page.inspect("share");
  await page.click("#copy-link");
  await page.says("#copy-link", /Copied/);
  await page.press(Key.ESCAPE);
  await page.click("#show-open");
  await page.click("#type-text");
  await page.chord(Key.CONTROL, "v");
  await page.visit(await page.value("#text"));
  await page.says("#verdict", /Several/);
});

test("Undo, Redo, reloading and Back lose nothing", async () => {
  await page.playground("solve", AMBIGUOUS);
  await page.cell(0);
  await page.press("22");
  await page.says("#diagnosis", /r1c1=2, r1c2=2/);
  assert.deepEqual(await page.shaded(), [0, 1]);
  await page.chord(Key.CONTROL, "z");
  await page.says("#verdict", /Unique/);
  await page.chord(Key.CONTROL, "y");
  await page.says("#verdict", /No solution/);
  await page.click("#undo");
  await page.driver.navigate().refresh();
  await page.says("#verdict", /Unique/);
  await page.paste(sample("unsolvable"));
  await page.says("#verdict", /No solution/);
  await page.driver.navigate().back();
  await page.says("#verdict", /Unique/);
});

test("a slow reload keeps the digit that was typed just before it", async () => {
  const { address } = await serve(new URL(PLAYGROUND), 600);
  await page.visit(`${address}#${new URLSearchParams({ view: "solve", text: AMBIGUOUS })}`);
  await page.says("#verdict", /Several/);
  await page.cell(0);
  await page.address();
  await page.press("2");
  await page.driver.navigate().refresh();
  await page.settle();
  assert.match(await page.text("#verdict"), /Unique/);
});

test("two files that are saved at once are both saved, and as the command line writes them", async () => {
  await page.playground("play");
  await page.drop({ "killer.txt": sample("killer") });
  await page.openShare();
  await page.click("#save-lesson");
  await page.click("#save-picture");
  await page.click("#save-dimacs");
  await page.press(Key.ESCAPE);
  await page.click("#views [data-view=solve]");
  await page.choose("#layer", "naked");
  assert.match(await page.download("killer.html"), /<title>9x9 variant/);
  assert.ok(
    (await page.download("killer.svg")) === satdoku("show", "puzzles/killer.txt", "-f", "svg"),
  );
  assert.ok((await page.download("killer.cnf")) === satdoku("encode", "puzzles/killer.txt"));
});

test("a saved picture shows what is on screen", async () => {
  const digitsOf = (svg) => [...svg.matchAll(/>(\d)<\/text>/g)].map(([, digit]) => digit).join("");
  await page.playground("solve", AMBIGUOUS);
  const pictures = new Set();
  for (const layer of ["first", "second", "exact", "clues"]) {
    await page.choose("#layer", layer);
    const digits = digitsOf(await page.save("picture"));
    assert.equal(digits, (await page.cells()).join("").replaceAll(" ", ""), layer);
    pictures.add(digits);
  }
  assert.equal(pictures.size, 4);
});

test("a puzzle's number must be one that the file has", async () => {
  await page.playground("solve", `${UNIQUE}\n${AMBIGUOUS}\n`);
  await page.fill("#index", "9999", Key.ENTER);
  await page.says("#count", /from 1 to 2/);
  assert.equal(await page.value("#index"), "1");
  await page.fill("#index", "2", Key.ENTER);
  await page.says("#result", /^Several solutions\s+.*puzzle 2/);
});

test("bad input is explained in place, markup stays text, and nothing typed is lost", async () => {
  await page.playground("solve");
  await page.click("#show-open");
  await page.inspect("open");
  await page.click("#type-text");
  await page.press(".124.43..3Q21..3", Key.ESCAPE);
  await page.says("#problem mark", /^Q$/);
  assert.equal(await page.text("#result"), "");
  await page.inspect("problem");
  await page.click("#mend");
  await page.says("#editor-title", /typed text/);
  assert.equal(await page.value("#text"), ".124.43..3Q21..3");
  await page.inspect("editor");
  await page.fill("#text", "satdoku 1\nsize 4\nthermometr r1c1 r1c2");
  await page.click("#done");
  await page.says("#problem .fault", /did you mean "thermometer"\?$/);

  await page.drop({ "empty.txt": "" });
  await page.says("#problem", /Cannot read empty.txt/);
  const markup = "<img src=x onerror=console.error(1)></script>";
  await page.paste(`satdoku 1\nsize 4\n${markup}`);
  await page.says("#problem", /<img src=x/);
  await page.paste(`satdoku 3\ntitle ${markup}\nsize 4\nunapplied ${markup}`);
  assert.equal(await page.text("#title"), markup);
  await page.drop({ [markup]: `p cnf 1 1\n${markup}` });
  await page.says("#report", /<img/);
  assert.equal(await page.count("img"), 0);
});

test("long work can be stopped, and a server gets no request but for the page", async () => {
  const { address, requests } = await serve(new URL(PLAYGROUND));
  // The pigeonhole formula: each of 24 extra cells differs from all before it, with 23 digits.
  const rule = (_, at) => `count 0 of a.r1c${at + 2} in a.r1c1:r1c${at + 1}`;
  const text = ["satdoku 1", "size 4", "extra a 1x24 1-23", ...Array.from({ length: 23 }, rule)];
  const given = new URLSearchParams({ view: "solve", text: text.join("\n") });
  await page.visit(`${address}#${given}`);
  await page.says("#doing", /Solving/);
  await page.cell(0);
  await page.press(Key.ESCAPE);
  await page.says("#result", /^No verdict yet[^]*Stopped/);

  for (const look of LOOKS) {
    await page.screen(...look);
    await page.click("#result .again");
    await page.says("#doing", /Solving/);
    for (const view of ["play", "solve", "learn", "audit"]) {
      assert.ok(await page.isOnScreen(`#views [data-view=${view}]`), view);
    }
    await page.inspect("progress");
    await page.click("#stop");
    await page.says("#summary", /Stopped/);
    assert.ok(await page.isOnScreen("#summary"));
  }
  await page.paste(sample("4x4"));
  await page.says("#verdict", /Unique/);
  assert.deepEqual(requests, ["/"]);
});

test("the styles need nothing that the oldest browsers lack", async () => {
  assert.doesNotMatch(
    fs.readFileSync(new URL(PLAYGROUND), "utf8"),
    /light-dark\(|:has\(|color-mix\(/,
  );
});
