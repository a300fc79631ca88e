// Small tools for writing English.

/** @param {number} count */
export const numeral = (count) => count.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${numeral(count)} ${thing}${count === 1 ? "" : "s"}`;

/**
 * Such as "a, b and c". A list of more than `most` items ends with a count of the others.
 * @param {string[]} items
 */
export function listed(items, joint = "and", most = Infinity) {
  const shown = items.length > most ? items.slice(0, most - 1) : [...items];
  if (shown.length < items.length) shown.push(`${numeral(items.length - shown.length)} more`);
  const last = shown.pop() ?? "";
  return shown.length ? `${shown.join(", ")} ${joint} ${last}` : last;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * One of the library's messages as a sentence. A name such as r1c1 keeps its small letter.
 * @param {string} text
 */
export function sentence(text) {
  const opened = /^[a-z]+[ :,]/.test(text) ? capitalised(text) : text;
  return /[.?!]$/.test(text) ? opened : `${opened}.`;
}
