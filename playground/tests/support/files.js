// The repository's files, and the command line to compare the pages with.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../../..");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "satdoku-"));
fs.mkdirSync(`${scratch}/downloads`);

export const read = (name) => fs.readFileSync(`${root}/${name}`, "utf8");
export const sample = (name) => read(`puzzles/${name}.txt`);

function run(words, input) {
  const program = process.env.SATDOKU ?? `${root}/target/debug/satdoku`;
  return spawnSync(program, words, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 28 })
    .stdout;
}

export const satdoku = (...words) => run(words);
export const piped = (input, ...words) => run(words, input);
export const json = (...words) => JSON.parse(satdoku(...words, "-f", "json"));
