// What a person does with a page, and what they can see of it.
//
// With SCREENSHOTS set to a folder, each view that is inspected is saved there. PATIENCE is how many
// milliseconds to wait for anything.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { By, Key, logging } from "selenium-webdriver";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { isFirefox, start } from "./browser.js";
import { root, satdoku, scratch } from "./files.js";

const SCREENS = { laptop: [1280, 800], phone: [390, 720], landscape: [667, 375] };
const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

export const PLAYGROUND = `file://${root}/target/playground/index.html`;

class Page {
  #screen = "laptop";
  #scheme = "light";

  async start() {
    this.driver = await start(`${scratch}/downloads`);
  }

  async screen(name, scheme = "light") {
    if (isFirefox) return;
    const [width, height] = SCREENS[name];
    this.#screen = name;
    this.#scheme = scheme;
    const metrics = { width, height, deviceScaleFactor: 1, mobile: name !== "laptop" };
    await this.driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", metrics);
    const features = [{ name: "prefers-color-scheme", value: scheme }];
    await this.driver.sendDevToolsCommand("Emulation.setEmulatedMedia", { features });
  }

  /** Opens an address as somebody else would, without this page's history. */
  async visit(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
  }

  async playground(view, text) {
    const given = Object.entries({ view, text }).filter(([, value]) => value !== undefined);
    await this.visit(`${PLAYGROUND}#${new URLSearchParams(given)}`);
    await this.settle();
  }

  /** Opens the lesson on a sample, or on any other input of the command line. */
  async lesson(puzzle, ...options) {
    const input = /^[\w-]+$/.test(puzzle) ? `puzzles/${puzzle}.txt` : puzzle;
    satdoku("explain", input, "--html", `${scratch}/lesson.html`, ...options);
    await this.visit(`file://${scratch}/lesson.html`);
    await this.says("#headline", /encoding/);
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  find(selector) {
    return this.driver.findElement(By.css(selector));
  }

  /** The text of an element, or nothing if it is hidden. */
  text(selector) {
    return this.run((selector) => {
      const element = document.querySelector(selector);
      return element?.checkVisibility() ? (element.innerText ?? element.textContent) : "";
    }, selector);
  }

  value(selector) {
    return this.run((selector) => document.querySelector(selector).value, selector);
  }

  count(selector) {
    return this.run((selector) => document.querySelectorAll(selector).length, selector);
  }

  hasFocus(selector) {
    return this.run((selector) => document.activeElement.matches(selector), selector);
  }

  /** What a screen reader hears for each cell, without its name. */
  cells() {
    return this.run(() =>
      [...document.querySelectorAll(".cells button")].map((button) =>
        button
          .getAttribute("aria-label")
          .split(": ")[1]
          .replace(/may be |empty/, ""),
      ),
    );
  }

  /** The cells, by number, that are shaded. */
  shaded() {
    return this.run(() => {
      const middles = [...document.querySelectorAll(".sheet .shaded")].map((shade) => {
        const { x, y, width, height } = shade.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2);
      });
      return middles.map((button) => Number(button.dataset.cell));
    });
  }

  async until(condition, what = String(condition)) {
    const deadline = Date.now() + PATIENCE;
    while (!(await condition())) {
      assert.ok(Date.now() < deadline, `waited in vain for ${what}`);
      await sleep(15);
    }
  }

  /** Waits until an element's text matches. */
  async says(selector, pattern) {
    const matches = async () => pattern.test(await this.text(selector));
    await this.until(matches).catch(async () => assert.match(await this.text(selector), pattern));
  }

  /** Waits until the playground has no work left. */
  async settle() {
    const isIdle = () => this.run(() => (document.body.dataset.working ?? "true") === "false");
    await this.until(async () => (await isIdle()) && (await sleep(110), isIdle()), "the work");
  }

  /** The page's address, once it has caught up. */
  async address() {
    await this.settle();
    await this.until(() => this.run(() => document.body.dataset.address === "ready"));
    return this.driver.getCurrentUrl();
  }

  async click(selector) {
    await this.until(async () => (await this.count(selector)) > 0, selector);
    await this.find(selector).click();
  }

  cell(number) {
    return this.click(`[data-cell='${number}']`);
  }

  async choose(selector, value) {
    const option = `.//option[@value="${value}" or (not(@value) and .="${value}")]`;
    await this.find(selector).findElement(By.xpath(option)).click();
  }

  press(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  chord(modifier, ...keys) {
    const actions = this.driver.actions().keyDown(modifier);
    return actions
      .sendKeys(...keys)
      .keyUp(modifier)
      .perform();
  }

  /** Types over all that a field holds. */
  async fill(selector, ...keys) {
    await this.click(selector);
    await this.chord(Key.CONTROL, "a");
    await this.press(Key.DELETE, ...keys);
  }

  /** Draws through the middles of some cells, with the mouse or on a phone with a finger. */
  async drag(...cells) {
    const type = this.#screen === "laptop" ? Pointer.Type.MOUSE : Pointer.Type.TOUCH;
    const pointer = new Pointer(type, type);
    const moves = [];
    for (const cell of cells) {
      moves.push(pointer.move({ origin: await this.find(`[data-cell='${cell}']`), duration: 0 }));
    }
    const steps = [moves[0], pointer.press(), ...moves.slice(1), pointer.release()];
    await this.driver
      .actions({ async: true })
      .insert(pointer, ...steps)
      .perform();
  }

  /** Clicks the board where it shows a digit in a cell. */
  async clickDigit(cell, symbol) {
    const point = await this.run(
      (cell, symbol) => {
        const area = document.querySelector(`[data-cell='${cell}']`).getBoundingClientRect();
        const middles = [...document.querySelectorAll(".sheet g:last-child text")]
          .filter((text) => text.textContent === symbol)
          .map((text) => text.getBoundingClientRect())
          .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
        const isInside = ({ x, y }) =>
          x > area.left && x < area.right && y > area.top && y < area.bottom;
        return middles.find(isInside);
      },
      cell,
      symbol,
    );
    const place = { x: Math.round(point.x), y: Math.round(point.y), duration: 0 };
    await this.driver.actions().move(place).click().perform();
  }

  /** Presses Tab until an element has the focus, and returns how often that took. */
  async tabTo(selector) {
    for (let presses = 0; presses < 80; presses++) {
      if (await this.hasFocus(selector)) return presses;
      await this.press(Key.TAB);
    }
    assert.fail(`the keyboard does not reach ${selector}`);
  }

  /** Copies a text from a field of its own, and pastes it on the page with Ctrl+V. */
  async paste(text) {
    await this.run((text) => {
      const field = document.body.appendChild(document.createElement("textarea"));
      field.id = "clipboard";
      field.value = text;
      field.select();
    }, text);
    await this.chord(Key.CONTROL, "c");
    await this.run(() => document.getElementById("clipboard").remove());
    await this.chord(Key.CONTROL, "v");
    await this.settle();
  }

  /** Drops files, each a name and its contents. WebDriver cannot drag from outside the page. */
  async drop(files) {
    const packed = Object.entries(files).map(([name, contents]) => {
      return [name, Buffer.from(contents).toString("base64")];
    });
    await this.run((packed) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of packed) {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      const options = { dataTransfer, bubbles: true, cancelable: true };
      document.body.dispatchEvent(new DragEvent("drop", options));
    }, packed);
    await this.settle();
  }

  /** Saves through the Share dialog, and returns the text of the file. */
  async save(kind) {
    await this.openShare();
    await this.click(`#save-${kind}`);
    await this.says("#saved", /^Saved/);
    const text = await this.download(await this.text("#saved a"));
    await this.press(Key.ESCAPE);
    return text;
  }

  async openShare() {
    await this.settle();
    await this.click("#show-share");
    await this.says("#share-title", /Share/);
  }

  /** The text of a file that the browser saves. It is then deleted, so that its name is free. */
  async download(name) {
    const path = `${scratch}/downloads/${name}`;
    await this.until(() => fs.existsSync(path) && fs.statSync(path).size > 0, name);
    const text = fs.readFileSync(path, "utf8");
    fs.rmSync(path);
    return text;
  }

  /** Whether the start of an element can be seen, without scrolling. */
  isOnScreen(selector) {
    return this.run((selector) => {
      const element = document.querySelector(selector);
      const { x, y, width, height } = element.getBoundingClientRect();
      const seen = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 16));
      return element.contains(seen);
    }, selector);
  }

  async screenshot(name, folder = process.env.SCREENSHOTS) {
    if (!folder) return;
    const browser = isFirefox ? "firefox" : `${this.#screen}-${this.#scheme}`;
    fs.writeFileSync(
      `${folder}/${name}-${browser}.png`,
      await this.driver.takeScreenshot(),
      "base64",
    );
  }

  /** Fails on a serious fault of accessibility, a small target, or a page larger than the screen. */
  async inspect(name) {
    await this.screenshot(name);
    await this.run(axe.source);
    const faults = await this.run(async () => {
      // The digits in the picture are hidden from readers. The cells are many, and can be zoomed.
      const { violations } = await window.axe.run({ exclude: [".sheet svg", ".cells"] });
      const faults = violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      for (const control of document.querySelectorAll(":not(.cells) > button, select, input")) {
        const isSmall = Math.min(control.offsetWidth, control.offsetHeight) < 24;
        if (control.checkVisibility() && isSmall) faults.push(`small: ${control.outerHTML}`);
      }
      const { scrollWidth, scrollHeight } = document.documentElement;
      if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
      faults.push(...(document.body.innerText.match(/undefined|NaN|\[object|null/g) ?? []));
      return faults;
    });
    assert.deepEqual(faults, [], `${name} on ${this.#screen}, ${this.#scheme}`);
    if (!isFirefox) assert.equal(await this.run(() => innerWidth), SCREENS[this.#screen][0]);
  }

  /** What the browser has logged since this was last asked. Firefox's driver does not tell. */
  async console() {
    if (isFirefox) return [];
    const entries = await this.driver.manage().logs().get(logging.Type.BROWSER);
    return entries.map(({ message }) => message.slice(-400));
  }
}

export const page = new Page();
