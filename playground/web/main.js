// Joins the views to the address, and takes in text by typing, pasting, dropping and opening.

/** A text area with more characters than this makes the page slow. */
const LONGEST_TEXT = 4_000_000;
/** Typing is taken in once it pauses for so many milliseconds. */
const TYPING_PAUSE = 150;

const views = { solve: new SolveView(), learn: new LearnView(), audit: new AuditView() };
const [reader, fileReader] = [new Engine(), new Engine()];
let latest = {};

function showText(isShown) {
  byId("text-box").hidden = !isShown;
  byId("show-text").setAttribute("aria-expanded", isShown);
}

/** Lists what could be a rule and was not applied, above every view of the puzzle. */
function showUnapplied(parts) {
  const list = html("ul", {}, ...parts.map((part) => html("li", {}, part)));
  byId("unapplied").replaceChildren(html("p", {}, "Everything here goes by the rules applied. Not applied:"), list);
  byId("unapplied").hidden = parts.length === 0;
}

/** The puzzle that the state names. The same object comes back until that changes. */
async function readPuzzle() {
  const key = JSON.stringify(source());
  if (latest.key !== key) {
    const read = await reader.ask("Reading", { ask: "read", ...source() }).catch((error) => {
      if (error instanceof Superseded || error.isStop) throw error;
      return error;
    });
    latest = { key, read };
  }
  const { read } = latest;
  byId("which").hidden = !(read.count > 1);
  byId("index").max = read.count ?? 1;
  byId("count").textContent = `of ${read.count}`;
  byId("title").textContent = read.title ?? "";
  showUnapplied(read.unapplied ?? []);
  document.body.classList.toggle("stale", read instanceof Error);
  if (!(read instanceof Error)) return read;
  showText(true);
  views.solve.forget();
  throw read;
}

async function update() {
  if (!Object.hasOwn(views, state.view)) state.view = DEFAULTS.view;
  for (const engine of Engine.all) if (![views.solve.editor, fileReader].includes(engine)) engine.stop(new Superseded());
  for (const name of Object.keys(views)) byId(name).hidden = name !== state.view;
  choices("views", "view");
  byId("problem").hidden = true;
  byId("source").hidden = state.view === "audit";
  // A text area turns each line end into \n.
  if (byId("text").value !== state.text.replace(/\r\n?/g, "\n")) byId("text").value = state.text;
  byId("index").value = state.index;
  byId("ignore").checked = Boolean(state.ignore);
  await views[state.view].update(state.view === "audit" ? null : await readPuzzle());
}

/** Takes a whole new text: a formula if it looks like one, and otherwise a puzzle. */
function take(text) {
  if (text.length > LONGEST_TEXT) return complain(new Error("this page takes up to 4 million characters; the command line takes more"));
  if (state.view === "audit" || /^p cnf /m.test(text)) change({ view: "audit", formula: text });
  else change({ ...FRESH, text, index: "1", off: "" });
}

async function openFile(file) {
  if (file.size > 4 * LONGEST_TEXT) throw new Error("this file is too large for the page; the command line takes it");
  take((await fileReader.ask("Opening", { ask: "text" }, new Uint8Array(await file.arrayBuffer()))).text);
}

/** One visit to a text area makes one entry in the history. */
function follow(name, alsoChanging) {
  const area = byId(name);
  let [pause, hasEntry] = [null, false];
  const takeIn = () => {
    if (pause === null) return;
    clearTimeout(pause);
    pause = null;
    change({ ...alsoChanging, [name]: area.value }, !hasEntry);
    hasEntry = true;
  };
  area.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(takeIn, TYPING_PAUSE);
  };
  area.onblur = () => {
    takeIn();
    hasEntry = false;
  };
}

follow("text", FRESH);
follow("formula", {});
const samples = { ...data.samples, "empty 4x4": ".".repeat(16), "empty 9x9": ".".repeat(81) };
byId("samples").append(...Object.keys(samples).map((name) => html("option", {}, name)));
byId("samples").onchange = (event) => event.target.value && take(samples[event.target.value]);
byId("show-text").onclick = () => showText(byId("text-box").hidden);
byId("index").onchange = (event) => change({ ...FRESH, index: event.target.value });
byId("ignore").onchange = (event) => change({ ...FRESH, ignore: event.target.checked ? "1" : "" });
for (const button of document.querySelectorAll(".open-file")) button.onclick = () => byId("file").click();
byId("file").onchange = (event) => {
  if (event.target.files.length) openFile(event.target.files[0]).catch(complain);
  event.target.value = "";
};
document.onpaste = (event) => event.target.matches("textarea, input[type=number]") || take(event.clipboardData.getData("text"));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file) openFile(file).catch(complain);
  else take(event.dataTransfer.getData("text"));
};

function refresh() {
  byId("samples").value = Object.keys(samples).find((name) => samples[name] === state.text) ?? "";
  update().catch(complain);
}

for (const name of ["statechange", "again"]) addEventListener(name, refresh);
addEventListener("popstate", () => {
  readAddress();
  refresh();
});
readAddress();
refresh();
