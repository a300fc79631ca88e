// The Solve view: the verdict, the forced cells and the true candidates of the puzzle as it is typed.

const VERDICTS = { unique: "Unique", multiple: "Several solutions", none: "No solution", unknown: "Unknown" };
// A link has no file name, since it is opened and not downloaded.
const FILE_NAMES = { dimacs: "puzzle.cnf", svg: "puzzle.svg", lesson: "lesson.html" };

class SolveView {
  constructor() {
    [this.engine, this.editor, this.helper] = [new Engine(), new Engine(), new Engine()];
    this.edits = Promise.resolve();
    this.board = new Board(byId("solve-board"), "The grid. Type a digit to give it, and Delete to clear it", () => {});
    byId("solve-board").onkeydown = (event) => {
      const digit = this.board.digitFor(event.key);
      const isErasing = ["Backspace", "Delete", ".", "0"].includes(event.key);
      if (event.ctrlKey || event.metaKey || event.altKey || (digit < 0 && !isErasing)) return;
      event.preventDefault();
      this.enter(Number(event.target.dataset.cell), digit < 0 ? null : digit);
    };
    byId("level").onchange = (event) => change({ level: event.target.value, show: "forced" });
    byId("next-hint").onclick = () => change({ hint: String((parseInt(state.hint) || 0) + 1) });
    for (const button of byId("saving").children) button.onclick = () => this.save(button.dataset.save).catch(complain);
  }

  /** Edits wait for one another, so that quick typing loses none. */
  enter(cell, digit) {
    if (cell === null) return complain(new Error("pick a cell first"));
    const edit = async () => change({ ...FRESH, index: "1", text: (await this.editor.ask("Editing", { ask: "edit", source: source(), cell, digit })).text });
    this.edits = this.edits.then(edit).catch(complain);
  }

  /** What was found belongs to a text that has since been changed into one that cannot be read. */
  forget() {
    this.read = null;
    byId("verdict").textContent = "No verdict, as the text cannot be read";
    for (const id of ["showing", "forced-summary", "candidates-summary", "diagnosis", "warnings"]) byId(id).replaceChildren();
    byId("hint").hidden = byId("saved").hidden = true;
  }

  async update(read) {
    choices("layers", "show");
    byId("level").value = state.level;
    this.showHint().catch(complain);
    if (this.read !== read) {
      [this.read, this.found] = [read, {}];
      byId("saved").hidden = true;
      this.board.setPuzzle(read.board);
      const key = (label, digit) => html("button", { type: "button", "data-key": label, onclick: () => this.enter(this.board.chosen, digit) }, label);
      refill(byId("entry"), ...read.board.symbols.map(key), key("Clear", null));
      byId("warnings").replaceChildren(...read.warnings.map((warning) => html("li", {}, sentence(warning))));
    }
    // Each answer is drawn as it comes, and kept for as long as the puzzle stays.
    const { found } = this;
    const find = async (doing, ask, level) => {
      this.draw();
      const key = level ?? ask;
      found[key] ??= await this.engine.ask(doing, { ask, source: source(), level });
      return found[key];
    };
    await find("Propagating", "forced", state.level);
    const { verdict } = await find("Solving", "check");
    if (verdict !== "none") await find("Finding the true candidates", "forced", "exact");
    if (verdict !== "unique") await find("Finding what to change", "diagnose");
    this.draw();
  }

  draw() {
    const { board, found } = this;
    const { givens, values } = board.data;
    const { check: checked, [state.level]: forced, exact, diagnose: diagnosis } = found;
    const digitsOf = (list, kind) => list.map((value) => ({ digit: values.indexOf(value), kind })).filter(({ digit }) => digit >= 0);
    const cells = range(givens.length).filter((cell) => !givens[cell]);
    const [first, second] = checked?.solutions ?? [];
    const differs = (cell) => Boolean(second) && first[cell] !== second[cell];
    const blamed = new Set(checked?.verdict === "none" ? diagnosis?.cells : []);
    const contents = {
      forced: (cell) => ({ large: digitsOf([forced?.grid?.[cell]], "placed") }),
      candidates: (cell) => {
        const list = exact?.true_candidates?.[cell] ?? [];
        return list.length === 1 ? { large: digitsOf(list, "placed") } : { small: digitsOf(list, "open") };
      },
      solution: (cell) => ({ large: [...digitsOf([first?.[cell]], "placed"), ...(differs(cell) ? digitsOf([second[cell]], "trial") : [])], isShaded: differs(cell) }),
    }[state.show];
    board.draw((cell) => ({ isShaded: blamed.has(cell), ...(givens[cell] ? { large: [{ digit: givens[cell] - 1, kind: "given" }] } : contents?.(cell)) }));

    const proviso = this.read?.unapplied.length ? " by the rules applied" : "";
    byId("verdict").textContent = checked ? VERDICTS[checked.verdict] + proviso : "No verdict yet";
    byId("showing").textContent = blamed.size ? "The shaded cells have the clues that conflict."
      : second && state.show === "solution" ? `Two solutions differ in the ${cells.filter(differs).length} shaded cells: the first is on the left of each, and the second on the right.`
      : second ? "Choose Solution to see where two of them differ." : "";
    const filledIn = cells.filter((cell) => values.includes(forced?.grid?.[cell])).length;
    byId("forced-summary").textContent = !forced ? "" : forced.grid ? `At this level, inference fills ${filledIn} of ${counted(cells.length, "empty cell")}.` : "At this level, inference reaches a contradiction.";
    const lists = cells.map((cell) => exact?.true_candidates?.[cell] ?? []).filter((list) => list.length > 1);
    byId("candidates-summary").textContent = lists.length ? `${counted(lists.length, "cell")} vary, with ${lists.flat().length} true candidates: digits that are in some solution.` : "";
    byId("diagnosis").textContent = diagnosis?.sentences.join("\n") ?? "";
  }

  async showHint() {
    const number = parseInt(state.hint) || 0;
    const key = JSON.stringify([number, source()]);
    byId("hint").hidden = number < 1 || key !== this.hintKey;
    if (number < 1 || key === this.hintKey) return;
    const { step, picture } = await this.helper.ask("Looking for a hint", { ask: "hint", source: source(), number });
    const parts = step ? [
      html("strong", {}, `Hint ${number}${step.technique ? `: ${step.technique}` : ""}`),
      html("p", {}, step.text),
      html("img", { alt: "The grid with this step marked", src: `data:image/svg+xml,${encodeURIComponent(picture)}` }),
    ] : [html("p", {}, "The grid is full, so there are no more steps.")];
    byId("hint").replaceChildren(...parts);
    [this.hintKey, byId("hint").hidden] = [key, false];
  }

  async save(kind) {
    const name = FILE_NAMES[kind];
    const { out, warnings } = await this.helper.ask("Writing", { ask: "save", source: source(), kind });
    const href = name ? URL.createObjectURL(new Blob([out])) : out;
    const link = name ? html("a", { href, download: name }, name) : html("a", { href, target: "_blank", rel: "noreferrer" }, "Play this puzzle in SudokuPad");
    byId("saved").replaceChildren(html("p", {}, link), ...warnings.map((warning) => html("p", { class: "warning" }, sentence(warning))));
    byId("saved").hidden = false;
    if (name) link.click();
    else byId("saved").scrollIntoView({ block: "nearest" });
  }
}

