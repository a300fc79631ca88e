// The page that `cargo playground` builds.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const zlib = require("node:zlib");
const { test } = require("node:test");
const { Key, LOOKS, page, root, sample, satdoku, scratch } = require("./support");

const file = `${root}/target/playground/index.html`;
const open = (state = {}) => page.open(`file://${file}#${new URLSearchParams(state)}`);
const json = (...words) => JSON.parse(satdoku(...words, "-f", "json"));
const paste = (text) => page.run((text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}, text);
const drop = (bytes) => page.run((bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}, [...bytes]);
/** The digits that a screen reader hears for each cell. */
const digits = () => page.run(() => [...document.querySelectorAll("#solve .cells button")].map((button) => button.ariaLabel.split(": ")[1].replace(/may be |empty/, "")));

test("its answers are those of the command line", async () => {
  await page.screen("desktop");
  await open();
  for (const name of fs.readdirSync(`${root}/puzzles`).filter((name) => /^(?!graded).*txt$/.test(name))) {
    const [path, verdicts] = [`puzzles/${name}`, { unique: /^Unique/, multiple: /^Several/, none: /^No solution/ }];
    const { verdict, solutions, puzzle, size } = json("check", path);
    const spelt = (grid) => grid.map((cell) => [cell].flat().filter(Boolean).map((digit) => digit.toString(36).toUpperCase()).join(" "));
    await paste("");
    await page.says("#verdict", /cannot be read/);
    await paste(sample(name.slice(0, -4)));
    await page.says("#verdict", verdicts[verdict]);
    await page.click("[data-show=forced]");
    assert.deepEqual(await digits(), spelt(json("forced", path, "--by", "locked").grid ?? puzzle), `${name} ${size}`);
    if (verdict === "none") {
      await page.says("#diagnosis", new RegExp(json("diagnose", path).conflict.join(", ")));
      continue;
    }
    const expected = spelt(json("forced", path, "--by", "exact").true_candidates);
    await page.click("[data-show=candidates]");
    await page.driver.wait(async () => (await digits()).join() === expected.join(), 30_000, name);
    await page.click("[data-show=solution]");
    assert.deepEqual(await digits(), spelt(solutions[0].map((_, cell) => [...new Set(solutions.map((grid) => grid[cell]))])), name);
  }
});

test("hints and saved files are those of the command line", async () => {
  await open({ text: sample("killer") });
  await page.says("#verdict", /Unique/);
  for (const [number, step] of json("hint", "--all", "puzzles/killer.txt").steps.slice(0, 2).entries()) {
    await page.click("#next-hint");
    await page.says("#hint strong", new RegExp(`^Hint ${number + 1}`));
    assert.equal(await page.text("#hint p"), step.text);
  }
  await page.inspect("solve-hint");
  for (const [button, name, command] of [["dimacs", "puzzle.cnf", ["encode"]], ["svg", "puzzle.svg", ["show", "-f", "svg"]]]) {
    await page.click(`[data-save=${button}]`);
    await page.driver.wait(() => fs.existsSync(`${scratch}/${name}`) && fs.statSync(`${scratch}/${name}`).size > 0, 30_000);
    assert.ok(fs.readFileSync(`${scratch}/${name}`, "utf8") === satdoku(...command, "puzzles/killer.txt"), name);
  }
  await page.click("[data-save=link]");
  await page.says("#saved", /SudokuPad/);
  assert.equal(await page.find("#saved a").getAttribute("href"), satdoku("show", "puzzles/killer.txt", "-f", "link").trim());
});

test("typing into the grid changes the verdict, and the address keeps it", async () => {
  await open({ text: ".....1..1.43.31." });
  await page.says("#verdict", /Several/);
  await page.tabTo("#solve .cells button");
  await page.press("2");
  await page.says("#verdict", /Unique/);
  await page.press(Key.RIGHT, "2", Key.DOWN, Key.DELETE);
  await page.says("#diagnosis", /r1c1=2, r1c2=2/);
  await page.driver.navigate().refresh();
  await page.says("#verdict", /No solution/);
  assert.deepEqual((await digits()).slice(0, 6), ["2", "2", "", "", "", ""]);
  await page.driver.navigate().back();
  await page.driver.navigate().back();
  await page.says("#verdict", /Unique/);
  await page.click("#solve [data-cell='0']");
  await page.click("#entry [data-key=Clear]");
  await page.says("#verdict", /Several/);
});

test("bad input is explained in place, markup stays text, and nothing typed is lost", async () => {
  await open();
  await page.click("#show-text");
  await page.find("#text").sendKeys(Key.chord(Key.CONTROL, "a"), ".124.43..3Q21..3");
  await page.says("#problem mark", /^Q$/);
  assert.equal(await page.find("#text").getAttribute("value"), ".124.43..3Q21..3");
  await page.inspect("solve-error");

  const markup = "<img src=x onerror=console.error(1)></script>";
  await paste(`satdoku 1\nsize 4\n${markup}`);
  await page.says("#problem", /<img src=x/);
  await paste(JSON.stringify({ title: markup, ruleset: markup, size: 4, grid: Array(4).fill(Array(4).fill({})) }));
  await page.says("#unapplied", /<img src=x/);
  assert.equal(await page.text("#title"), markup);
  await paste(`p cnf 1 1\n${markup}`);
  await page.says("#report", /<img/);
  assert.equal(await page.count("img"), 0);
  await open({ view: "learn", encoding: markup, moves: "x", index: "-3" });
  await page.says("#problem", /not a move/);
});

test("a puzzle that was read in part says so, also after an edit", async () => {
  await open({ text: "Sudoku X\n.124.43..3121..3" });
  await page.says("#verdict", /^Unique by the rules applied$/);
  await page.says("#unapplied", /Sudoku X/);
  await page.inspect("solve-unapplied");
  await page.click("#solve .cells button");
  await page.click("[data-key='1']");
  await page.says("#verdict", /^No solution by the rules applied$/);
  await page.click("#show-text");
  await page.click("#ignore");
  await page.says("#verdict", /^No solution$/);
});

test("a dropped file may be packed, and hold several puzzles", async () => {
  await open();
  await drop(zlib.gzipSync("id,puzzle\na,.124.43..3121..3\nb,.....1..1.43.31.\n"));
  await page.says("#count", /of 2/);
  await page.says("#verdict", /Unique/);
  await page.find("#index").sendKeys(Key.UP);
  await page.says("#verdict", /Several/);
});

test("long work shows progress and can be stopped, and a server gets no request but for the page", async () => {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("Content-Type", "text/html").end(fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  // Each of 24 extra cells must differ from all before it, with only 23 digits: the pigeonhole formula.
  const rules = Array.from({ length: 23 }, (_, k) => `count 0 of a.r1c${k + 2} in a.r1c1:r1c${k + 1}`);
  const text = ["satdoku 1", "size 4", "extra a 1x24 1-23", ...rules].join("\n");
  await page.open(`http://127.0.0.1:${server.address().port}/#${new URLSearchParams({ text })}`);
  await page.says("#doing", /Solving: 1 s/);
  await page.click("#stop");
  await page.says("#problem", /Stopped/);
  assert.equal(await page.text("#verdict"), "No verdict yet");
  await paste(sample("4x4"));
  await page.says("#verdict", /Unique/);
  assert.deepEqual(requests, ["/"]);
});

test("switching a family off changes the count and the reach, and shows a wrong grid", async () => {
  await open({ view: "learn", text: sample("simple"), encoding: "minimal" });
  const { clauses, families } = json("explain", "puzzles/simple.txt", "--encoding", "minimal");
  await page.says("#reach", new RegExp(`With ${clauses.toLocaleString("en")} clauses, propagation fills the grid`));
  await page.tabTo("[value='each cell has a digit']");
  await page.press(Key.SPACE);
  await page.says("#wrong-words", /accept this wrong grid: r\dc\d holds no digit/);
  assert.match(await page.text("#reach"), new RegExp(`With ${(clauses - families[0].count).toLocaleString("en")} clauses, propagation leaves \\d+ cells open`));
  await page.inspect("learn-wrong");
  await page.click("[data-encoding=extended]");
  await page.says("#switches", /each box has each digit/);
  await page.click("[value='each cell has a digit']");
  await page.says("#wrong-words", /still accept no wrong grid/);
  await open({ view: "learn", text: sample("killer"), off: "cage rules" });
  await page.says("#wrong-words", /breaks cage/);
});

test("a student decides, meets a conflict, sees the learned clause, and undoes it", async () => {
  await open({ view: "learn" });
  await page.says("#headline", /stalls/);
  const events = json("explain", "puzzles/hard.txt", "--search", "cdcl").steps;
  const firstConflict = events.findIndex(({ event }) => event === "conflict");
  for (const { literal } of events.slice(0, firstConflict).filter(({ event }) => event === "decide")) {
    await page.says("#headline", /stalls|Your move/);
    await page.click(`#learn [data-cell='${Math.floor((literal - 1) / 9)}']`);
    await page.press(String(((literal - 1) % 9) + 1));
    await page.says("#variable-clauses", /8 clauses: no cell has two digits/);
    await page.tabTo("#detail [data-key=true]");
    await page.press(Key.ENTER);
    await page.says("#fate", /that was decided/);
  }
  await page.says("#headline", /Conflict 1/);
  assert.ok((await page.text("#words")).endsWith(`${events[firstConflict + 1].says}.`));
  assert.equal(await page.count("#graph rect"), events[firstConflict].graph.length + 1);
  await page.inspect("learn-conflict");
  await page.driver.navigate().refresh();
  await page.says("#headline", /Conflict 1/);
  await page.click("#undo");
  await page.says("#headline", /Your move/);
  assert.match(await page.text("#phase"), /0 conflicts/);
  await page.click("#solver-run");
  await page.says("#words", /That is model 1/);
  await page.click("#solver-run");
  await page.says("#headline", /^Unique$/);
});

test("audits have the verdicts of the command line, and draw their witnesses", async () => {
  await open({ view: "audit" });
  await page.says("#mark", /^Too weak$/);
  for (const name of ["4x4-minimal-dense", "4x4-minimal-dense-lost-newline", "4x4-extended-dense-diagonal-left-in", "eight-queens"]) {
    const audit = json("audit", `tests/data/cnf/${name}.cnf`);
    await page.find("#file").sendKeys(`${root}/tests/data/cnf/${name}.cnf`);
    await page.says("#mark", { correct: /^Correct/, "too-weak": /^Too weak$/, "too-strong": /^Too strong/, both: /and/, invalid: /^Not/ }[audit.verdict]);
    for (const { message, rule } of audit.findings) {
      // Only the command line has flags to name.
      const shared = message.replace(` That takes --rule '${rule}'.`, "");
      assert.ok((await page.text("#report")).includes(shared), name);
    }
    assert.equal(await page.count("#report .sheet"), [audit.accepts, audit.rejects].filter(Boolean).length, name);
  }
});

test("on each screen, every view is within reach", async () => {
  for (const name of ["4x4", "killer", "16x16"]) {
    for (const [view, selector, pattern] of [["solve", "#verdict", /Unique/], ["learn", "#reach", /With/], ["audit", "#mark", /Too weak/]]) {
      if (view === "audit" && name !== "4x4") continue;
      await open({ text: sample(name) });
      await page.click(`[data-view=${view}]`);
      await page.says(selector, pattern);
      for (const look of LOOKS) {
        await page.screen(...look);
        await page.inspect(`${view}-${name}`);
      }
    }
  }
});
