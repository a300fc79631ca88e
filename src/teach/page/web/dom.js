// Small tools for building a page. Text always goes in as text, never as markup.

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number | boolean | undefined | (() => void)>} Attributes */

/**
 * The element with this id, which the page must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a listener, under a name such as `onclick`.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {string} text */
export const paragraph = (text) => html("p", {}, text);

/** @param {string} text */
export const listItem = (text) => html("li", {}, text);

/**
 * Replaces an element's children. If one of them had the focus, the new one with the same
 * `data-key` gets it.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, children) {
  const key = element.contains(document.activeElement)
    ? document.activeElement?.getAttribute("data-key")
    : null;
  element.replaceChildren(...children);
  const heir = key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, unknown[]>} */
const lastInputs = new WeakMap();

/**
 * Like `refill`, unless the children were last built from the same inputs. Building them again
 * would close what the user has opened, and lose a click that has begun.
 * @param {Element} element
 * @param {unknown[]} inputs
 * @param {() => Child[]} build
 */
export function refillFrom(element, inputs, build) {
  const last = lastInputs.get(element);
  if (last?.length === inputs.length && last.every((input, at) => input === inputs[at])) return;
  lastInputs.set(element, inputs);
  refill(element, build());
}

/**
 * Greys a button out. Unlike `disabled`, this lets it keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Whether a key press belongs to a field, a dialog or the browser, and so is no shortcut of ours.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor(event) {
  const fields = "dialog, textarea, select, input:not([type=checkbox], [type=range])";
  const isInField = event.target instanceof Element && event.target.closest(fields) !== null;
  return isInField || event.defaultPrevented || event.altKey;
}

/** The JSON that the page was built with. */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}
