// Play: take the piece round the board by hand.

import { cycleCursor, piece, ring } from "./board";
import { button, input } from "./dom";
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
import { type Message, counted, say, warn } from "./status";
import type { Job } from "./work";

/** However long the rest of a tour is, it is walked in so many steps at most. */
const MOST_FRAMES = 64;
const FRAME_MS = 110;

/** The legal moves, once they are known for the path as it is now. */
let legal: Cell[] | undefined;
/** Cells that were chosen before then. */
let pending: Cell[] = [];

function pieceOn(path: Cell[]): Element[] {
  return path.slice(-1).map(piece);
}

const position = (job: Job, path: Cell[]) => fetchShown(job, { task: "position", words: state.question, path });

async function show(job: Job): Promise<void> {
  const { path } = state;
  legal = undefined;
  input("hints").checked = state.hints;
  button("undo").disabled = button("restart").disabled = path.length === 0;
  showCommand(
    path.length > 0 ? ["hint", ...state.question, "--begin", path.map(nameOf).join(":")] : ["solve", ...state.question],
  );

  await questionBoard(job).catch((error: unknown) => {
    if (!job.signal.aborted) legal = pending = [];
    throw error;
  });
  const now = await position(job, path);
  const { verdict, unfinished, faults = [] } = resultOf(now.reply);
  const { cells, cellCount } = now.reply;
  button("finish").disabled = verdict === "tour";
  if (verdict === "tour") {
    legal = pending = [];
    return present(job, now, { headline: "A tour!", tone: "good", lines: [`All ${cellCount} cells, each once.`] });
  }
  if (path.length > 0 && !unfinished) {
    legal = pending = [];
    return present(job, now, {
      headline: "This breaks a rule",
      tone: "bad",
      lines: faults.map(({ message }) => message),
    });
  }

  const rings = cells.length === cellCount ? [] : cells.map((cell) => ring(cell, "legal", 24));
  await present(job, now, standing(now), [...rings, ...pieceOn(path)]);
  legal = cells;
  const early = pending.shift();
  if (early) choose([early]);
  if (state.path !== path) return;
  if (state.hints || cells.length === 0) await hint(job);
}

function standing({ reply: { cells, cellCount } }: Shown): Message {
  const visited = state.path.length;
  if (visited === 0) {
    const where = cells.length === cellCount ? "any cell" : "a cell with a ring";
    return {
      headline: "Visit every cell once",
      lines: [`Choose ${where} to begin. The rings then show where you can move.`],
    };
  }
  const headline = `${visited} of ${counted(cellCount, "cell")}`;
  return {
    headline,
    lines: [cells.length > 0 ? `You have ${counted(cells.length, "legal move")}.` : "There is no move left."],
  };
}

async function hint(job: Job): Promise<void> {
  const { path, question: words } = state;
  if (path.length === 0) {
    if (words.includes("--start")) return;
    const starts = await fetchShown(job, { task: "starts", words });
    return present(job, starts, {
      headline: "Visit every cell once",
      lines: ["A tour can begin on any cell with a tick."],
    });
  }
  const help = await fetchShown(job, { task: "hint", words, path });
  const { verdict, lost_at: lostAt } = resultOf(help.reply);
  const { lines, cellCount } = help.reply;
  if (verdict !== "none") {
    const headline = `${path.length} of ${counted(cellCount, "cell")}`;
    return present(
      job,
      help,
      { headline, lines: [...lines, "A tick leads to a tour, and a cross does not."] },
      pieceOn(path),
    );
  }
  if (!lostAt) return present(job, help, { headline: "No tour begins like this", tone: "bad", lines }, pieceOn(path));
  const offers = { [`Go back to before ${lostAt}`]: () => update({ path: path.slice(0, lostAt - 1) }) };
  return present(job, help, { headline: `The tour was lost at ${lostAt}`, tone: "bad", lines, offers }, pieceOn(path));
}

function choose([cell]: [Cell, ...Cell[]]): void {
  if (!legal) {
    pending.push(cell);
  } else if (legal.some((other) => isSame(other, cell))) {
    update({ path: [...state.path, cell] });
  } else {
    pending = [];
    if (legal.length > 0) warn(`The piece cannot go to ${nameOf(cell)} now. Choose a marked cell.`);
  }
}

/** If the tour is lost, this keeps as much of it as can be kept. */
async function finish(job: Job): Promise<void> {
  const { path, question: words } = state;
  const found = await fetchShown(job, path.length > 0 ? { task: "hint", words, path } : { task: "solve", words });
  const tour = resultOf(found.reply).tour ?? found.reply.cells;
  if (tour.length === 0)
    return present(job, found, { headline: "It cannot be finished", tone: "bad", lines: found.reply.lines });

  const kept = tour.findIndex((cell, place) => !path[place] || !isSame(cell, path[place]));
  const isLost = kept >= 0 && kept < path.length;
  const lines = isLost ? [`Yours was lost at ${kept + 1}, so this one goes another way from there.`] : [];
  if (kept >= 0 && !matchMedia("(prefers-reduced-motion)").matches) await walk(job, tour, kept, lines);
  remember({ path: tour });
  await show(job);
  if (isLost) say({ headline: "A tour!", tone: "good", lines });
}

/** It keeps to the clock, and skips moves where drawing is slow. If it is stopped, play goes on from there. */
async function walk(job: Job, tour: Cell[], from: number, lines: string[]): Promise<void> {
  const [began, left] = [performance.now(), tour.length - from];
  const duration = Math.min(left, MOST_FRAMES) * FRAME_MS;
  for (let share = 0; share < 1; share = (performance.now() - began) / duration) {
    const path = tour.slice(0, from + 1 + Math.floor(share * left));
    const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    const frame = await position(job, path);
    await present(job, frame, { headline: "Finishing the tour…", lines }, pieceOn(path));
    remember({ path });
    legal = frame.reply.cells;
    await pause;
    job.signal.throwIfAborted();
  }
}

function rewind(length: number): void {
  pending = [];
  update({ path: state.path.slice(0, length) });
}

button("undo").onclick = () => rewind(-1);
button("restart").onclick = () => rewind(0);
button("finish").onclick = () => run(finish);
input("hints").onchange = () => update({ hints: input("hints").checked });

export const play: Mode = {
  show,
  choose,
  onKey(key) {
    if (key === "Backspace") rewind(-1);
    if (key.toLowerCase() === "n") cycleCursor(legal ?? []);
  },
};
