// Puts into words why a literal has its value.
//
// The clause that forces a literal of a variant rule is mostly about auxiliary variables, and says
// little to a person. So those variables are followed back to the rules and the candidates behind
// them.

import { cellName } from "lesson/board.js";
import { mention } from "lesson/vocabulary.js";
import { listed } from "lesson/words.js";

/** @import { Assigned, Assignment } from "lesson/frames.d.ts" */
/** @import { Saying } from "lesson/types.d.ts" */
/** @import { Vocabulary } from "lesson/vocabulary.js" */

const MOST_RULES = 4;
const MOST_FACTS = 6;

/**
 * The literal that made a step's clause unit, if one did so alone.
 * @param {Assigned | undefined} step
 */
export function trigger(step) {
  const others = step?.by?.slice(1).filter((lit) => lit !== step.lit);
  return others?.length === 1 ? -others[0] : null;
}

/**
 * The variant rules that a step rests on, and the true literals that they were applied to.
 * @param {Assigned} step
 * @param {Assignment} assignment
 * @param {Vocabulary} vocabulary
 */
export function grounds(step, assignment, vocabulary) {
  const { sayings } = vocabulary.trace;
  const isByRule = (/** @type {Assigned} */ { by }) => by && sayings[by[0]].kind === "rule";
  /** @type {Set<Saying>} */
  const rules = new Set();
  /** @type {Set<number>} */
  const facts = new Set();
  // A set goes on to the members that are added while it is walked through.
  const steps = new Set(isByRule(step) ? [step] : []);
  for (const { lit, by: [saying, ...lits] = [] } of steps) {
    rules.add(sayings[saying]);
    for (const other of lits.filter((other) => other !== lit)) {
      const cause = assignment.get(Math.abs(other));
      if (cause && isByRule(cause) && !vocabulary.isCandidate(other)) steps.add(cause);
      else facts.add(-other);
    }
  }
  return { rules: [...rules], facts: [...facts] };
}

/**
 * The facts cell by cell, such as "r1c1=5" and "r1c2 is not 3 or 4".
 * @param {number[]} facts
 * @param {Assignment} assignment
 * @param {Vocabulary} vocabulary
 */
function inBrief(facts, assignment, vocabulary) {
  /** @type {Set<number>} */
  const whole = new Set();
  /** @type {Map<number, string[]>} */
  const excluded = new Map();
  for (const fact of facts.toSorted((a, b) => Math.abs(a) - Math.abs(b))) {
    const cell = vocabulary.cell(fact);
    const cause = trigger(assignment.get(Math.abs(fact))) ?? 0;
    if (fact > 0 || !vocabulary.isCandidate(fact)) {
      whole.add(fact);
    } else if (cause > 0 && vocabulary.cell(cause) === cell) {
      whole.add(cause);
    } else {
      const symbol = vocabulary.board.symbols[vocabulary.digit(fact)];
      excluded.set(cell, [...(excluded.get(cell) ?? []), symbol]);
    }
  }
  const phrases = [...whole].map((fact) => vocabulary.say(fact));
  for (const [cell, symbols] of excluded) {
    phrases.push(`${cellName(vocabulary.board, cell)} is not ${listed(symbols, "or")}`);
  }
  const rest = phrases.length > MOST_FACTS ? "; and so on" : "";
  return phrases.slice(0, MOST_FACTS).join("; ") + rest;
}

/**
 * What a step that a variant rule has forced follows from, or null for any other step.
 * @param {Assigned} step
 * @param {Assignment} assignment
 * @param {Vocabulary} vocabulary
 */
export function byRules(step, assignment, vocabulary) {
  const { rules, facts } = grounds(step, assignment, vocabulary);
  if (rules.length === 0) return null;
  const names = rules.map(({ words }) => `“${words}”`);
  const given = facts.length ? `, given that ${inBrief(facts, assignment, vocabulary)}` : "";
  return `follows from ${listed(names, "and", MOST_RULES)}${given}`;
}

/**
 * The rest of a sentence such as "It is true, because".
 * @param {Assigned} step
 * @param {Assignment} assignment
 * @param {Vocabulary} vocabulary
 */
export function because(step, assignment, vocabulary) {
  if (step.conflict) return `supposing it falsifies ${mention(vocabulary.clause(step.conflict))}`;
  if (step.how === "flipped") return "the opposite has failed";
  if (!step.by) return step.how === "decided" ? "that was decided" : "that is supposed";
  const ruled = byRules(step, assignment, vocabulary);
  if (ruled) return `that ${ruled}`;
  const { kind, words } = vocabulary.clause(step.by);
  if (kind === "added") return `${words} has no other literal left`;
  const cause = trigger(step);
  return cause ? `${vocabulary.say(cause)}, and ${words}` : words;
}
