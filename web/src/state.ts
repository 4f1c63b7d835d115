// All that a link shares and a reload keeps, and its form in the address.

import { type Cell, nameOf } from "./protocol";
import { split } from "./words";

const MODES = ["play", "ask", "check", "puzzle"] as const;
const VIEWS = ["solve", "count", "starts", "longest"] as const;
const LEVELS = ["easy", "medium", "hard"] as const;
const KINDS = ["either", "tour", "board"] as const;

/** A longer pasted text would make the address too long to send, so it is kept as a file is. */
const LONGEST_TEXT = 100_000;
/** What browsers keep with an entry of their history. */
const LARGEST_KEPT = 8_000_000;

export interface State {
  mode: (typeof MODES)[number];
  question: string[];
  path: Cell[];
  hints: boolean;
  view: (typeof VIEWS)[number];
  level: (typeof LEVELS)[number];
  /** The puzzle's own question, with its clues. */
  puzzle: string[];
  /** The numbers written in the puzzle, oldest first. */
  written: { cell: Cell; number: number }[];
  text: string;
  file?: { name: string; bytes: Uint8Array };
  kind: (typeof KINDS)[number];
  format: string;
  mark: string;
  against: string;
}

/** The keys that are missing have their defaults. */
export function parse(hash: string): State {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  const text = (key: string) => given.get(key) ?? "";
  const oneOf = <T extends string>(key: string, choices: readonly [T, ...T[]]): T => {
    const found = given.has(key) ? choices.find((choice) => choice === text(key)) : choices[0];
    if (found === undefined) throw new Error(`its ${key} is none of ${choices.join(", ")}`);
    return found;
  };
  const numbered = (key: string, form: RegExp, example: string) =>
    split(text(key)).map((word) => {
      const [, row, col, number] = form.exec(word) ?? [];
      if (row === undefined) throw new Error(`"${word.slice(0, 40)}" in "${key}" is not written as ${example} is`);
      return { cell: [Number(row), Number(col)] as const, number: Number(number) };
    });
  const state: State = {
    mode: oneOf("mode", MODES),
    question: split(given.get("question") ?? "8x8 --open"),
    path: numbered("path", /^(\d{1,4}),(\d{1,4})$/, "2,3").map(({ cell }) => cell),
    hints: oneOf("hints", ["off", "on"]) === "on",
    view: oneOf("view", VIEWS),
    level: oneOf("level", LEVELS),
    puzzle: split(text("puzzle")),
    written: numbered("written", /^(\d{1,4}),(\d{1,4})=(\d{1,6})$/, "2,3=17"),
    text: text("text"),
    kind: oneOf("kind", KINDS),
    format: text("format"),
    mark: text("mark"),
    against: text("against"),
  };
  const stray = [...given.keys()].find((key) => !Object.hasOwn(state, key));
  if (stray !== undefined) throw new Error(`"${stray.slice(0, 40)}" is no part of one`);
  return state;
}

function spelled(state: State): Record<string, string> {
  const { mode, view, level, kind, format, mark, against } = state;
  return {
    mode,
    question: state.question.join(" "),
    path: state.path.map(nameOf).join(" "),
    hints: state.hints ? "on" : "off",
    puzzle: state.puzzle.join(" "),
    written: state.written.map(({ cell, number }) => `${nameOf(cell)}=${number}`).join(" "),
    text: state.text.length > LONGEST_TEXT ? "" : state.text,
    ...{ view, level, kind, format, mark, against },
  };
}

export function fromAddress(): State {
  return { ...parse(location.hash), ...(history.state as Partial<State> | null) };
}

export function toAddress(state: State): void {
  const defaults = spelled(parse(""));
  const changed = Object.entries(spelled(state)).filter(([key, value]) => value !== defaults[key]);
  const hash = new URLSearchParams(changed).toString().replaceAll("%2C", ",").replaceAll("%3D", "=");
  const { text, file } = state;
  const fits = text.length + (file?.bytes.length ?? 0) <= LARGEST_KEPT;
  try {
    history.replaceState(fits ? { text, file } : null, "", `#${hash}`);
  } catch {
    // Some browsers refuse changes that come too fast. The next one writes all.
  }
}
