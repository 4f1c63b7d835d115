// Puzzles: make one, write in its missing numbers, and print it.

import { ring } from "./board";
import { box, button, imageOf, input, replaceImage, select } from "./dom";
import {
  type Mode,
  type Shown,
  fetchShown,
  present,
  questionBoard,
  remember,
  run,
  showCommand,
  state,
  update,
} from "./page";
import { type Cell, isSame, nameOf, resultOf } from "./protocol";
import type { State } from "./state";
import { counted, say, warn } from "./status";
import { split } from "./words";
import type { Job } from "./work";

/** The puzzle on the board: its size, its holes and its given numbers. */
let given = { cellCount: 0, holes: [] as Cell[], numbers: [] as State["written"] };
/** The cell that the next number follows, and whether numbers then rise or fall. */
let anchor: Cell | undefined;
let step = 1;

const numbers = () => [...given.numbers, ...state.written];
const isMissing = (wanted: number) =>
  wanted >= 1 && wanted <= given.cellCount && !numbers().some(({ number }) => number === wanted);
const filled = () => [
  ...state.puzzle,
  ...state.written.flatMap(({ cell, number }) => ["--clue", `${nameOf(cell)}=${number}`]),
];

/** The new puzzle replaces the old one only once it is made. */
async function make(job: Job): Promise<void> {
  await present(job, await questionBoard(job), { headline: "Making a puzzle…" });
  const seed = Math.floor(Math.random() * 1e9);
  const made = await fetchShown(job, { task: "puzzle", words: state.question, level: state.level, seed });
  if (resultOf(made.reply).verdict)
    return present(job, made, { headline: "No puzzle", tone: "bad", lines: made.reply.lines });
  anchor = undefined;
  remember({ puzzle: split(made.reply.question), written: [] });
  await show(job);
}

async function show(job: Job): Promise<void> {
  select("level").value = state.level;
  button("erase").disabled = state.written.length === 0;
  button("judge").disabled = button("print").disabled = state.puzzle.length === 0;
  if (state.puzzle.length === 0) return make(job);
  showCommand(["solve", ...state.puzzle]);

  const puzzle = await job.ask({ task: "board", words: state.puzzle });
  const { clues = [], start, end, holes } = resultOf(puzzle).question;
  const pins = [start && { cell: start, number: 1 }, end && { cell: end, number: puzzle.cellCount }];
  given = { cellCount: puzzle.cellCount, holes, numbers: [...clues, ...pins.filter((pin) => pin !== null)] };
  const left = given.cellCount - new Set(numbers().map(({ number }) => number)).size;
  if (!isMissing(input("number").valueAsNumber)) suggest(0);

  const marks = state.written.map(({ cell }) => ring(cell, "written", 38));
  const now = await fetchShown(job, { task: "board", words: filled() });
  const lines = [
    "Number every cell, so that each number is a move from the one before. Choose a number to go on from it, and an empty cell to write the next.",
  ];
  await present(
    job,
    now,
    { headline: `${counted(left, "number")} to go`, lines },
    anchor ? [...marks, ring(anchor, "chosen", 42)] : marks,
  );
  if (left === 0) await judge(job);
}

async function judge(job: Job): Promise<void> {
  const answer: Shown = await fetchShown(job, { task: "solve", words: filled() });
  const { verdict } = resultOf(answer.reply);
  const isFull = new Set(numbers().map(({ number }) => number)).size === given.cellCount;
  if (verdict === "tour" && isFull)
    await present(job, answer, { headline: "Solved!", tone: "good", lines: ["That is the only solution."] });
  else if (verdict === "tour")
    say({ headline: "Right so far", tone: "good", lines: ["Every number is in its place."] });
  else if (verdict === "none") say({ headline: "Something is wrong", tone: "bad", lines: answer.reply.lines });
  else say({ headline: "Not known", lines: answer.reply.lines });
}

/** Offers a missing number beside this one, or else the next that is missing. */
function suggest(from: number): void {
  if (!isMissing(from + step)) step = isMissing(from - step) ? -step : 1;
  let next = from + step;
  for (let tries = 0; tries < given.cellCount && !isMissing(next); tries++) next = (next % given.cellCount) + 1;
  input("number").value = isMissing(next) ? String(next) : "";
  anchor = numbers().find(({ number }) => number === next - step)?.cell;
}

/** An empty cell takes the next number. A number is gone on from, and one's own is rubbed out if chosen again. */
function choose([cell]: [Cell, ...Cell[]]): void {
  if (state.puzzle.length === 0 || given.holes.some((hole) => isSame(hole, cell))) return;
  const there = numbers().find((other) => isSame(other.cell, cell));
  const number = input("number").valueAsNumber;
  if (there && anchor && isSame(anchor, cell) && state.written.includes(there)) {
    erase(there);
  } else if (there) {
    step = anchor && isSame(anchor, cell) ? -step : 1;
    suggest(there.number);
    anchor = cell;
    update({});
  } else if (Number.isInteger(number) && isMissing(number)) {
    remember({ written: [...state.written, { cell, number }] });
    suggest(number);
    update({});
  } else {
    warn("The next number must be one that the board still lacks.");
  }
}

function erase(entry = state.written.at(-1)): void {
  if (!entry) return;
  remember({ written: state.written.filter((other) => other !== entry) });
  suggest(entry.number - step);
  update({});
}

async function printPuzzle(job: Job): Promise<void> {
  const { svg } = await job.ask({ task: "board", words: state.puzzle, captioned: true, style: "numbers" });
  replaceImage("sheet", await imageOf(svg));
  // The dialog holds the page, and that is no work to show progress for.
  setTimeout(() => print());
}

onafterprint = () => (box("sheet").hidden = true);
button("print").onclick = () => run(printPuzzle);
button("erase").onclick = () => erase();
button("judge").onclick = () => run(judge);
button("make").onclick = () => {
  input("number").value = "";
  run(make);
};
select("level").onchange = () => remember({ level: select("level").value as State["level"] });

export const puzzle: Mode = {
  show,
  choose,
  onKey(key) {
    if (key === "Backspace") erase();
  },
};
