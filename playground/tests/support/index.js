// Gives a file of tests its browser. Each test starts on a laptop, and must log no error.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, beforeEach } from "node:test";
import { scratch } from "./files.js";
import { page } from "./page.js";

export { Key } from "selenium-webdriver";
export * from "./files.js";
export * from "./page.js";
export * from "./server.js";

/** Each a screen and a colour scheme. */
export const LOOKS = [
  ["laptop", "light"],
  ["phone", "dark"],
  ["landscape", "light"],
];

before(() => page.start());
beforeEach(() => page.screen("laptop"));
afterEach(async () => assert.deepEqual(await page.console(), []));
after(async () => {
  await page.driver.quit();
  fs.rmSync(scratch, { recursive: true });
});
