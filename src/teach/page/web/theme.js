// Light or dark: as the system has it, until the user chooses.

import { byId } from "lesson/dom.js";

const KEY = "satdoku-theme";

/** @returns {Storage | null} Nothing, if the browser lets pages store nothing. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function followTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen = storage()?.getItem(KEY);
  const apply = () => {
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", apply);
  byId("theme").onclick = () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    storage()?.setItem(KEY, chosen);
    apply();
  };
  apply();
}
