// The page's one loop: a change of state goes to the address, and its mode shows it.

import * as board from "./board";
import { box, element } from "./dom";
import { type Cell, type Reply, type Request, resultOf } from "./protocol";
import { type State, parse, toAddress } from "./state";
import { type Message, messageOf, say, warn } from "./status";
import { commandLine, keeping, split } from "./words";
import { type Job, Lane } from "./work";

export interface Mode {
  show(job: Job): Promise<void>;
  choose?(cells: [Cell, ...Cell[]]): void;
  onKey?(key: string): void;
}

/** What is on the board, and how it was asked for. */
export interface Shown {
  request: Request;
  reply: Reply;
}

export const state = parse("");
export const lane = new Lane();
export let shown: Shown | undefined;

/** Fires "state" after any change, and "change" after one that must be shown. */
export const changes = new EventTarget();

/** A change that the board already shows, or is about to. */
export function remember(change: Partial<State>): void {
  Object.assign(state, change);
  toAddress(state);
  changes.dispatchEvent(new Event("state"));
}

export function update(change: Partial<State>): void {
  remember(change);
  changes.dispatchEvent(new Event("change"));
}

/** Does work for the board, in place of any that goes on. */
export function run(work: (job: Job) => Promise<void>): void {
  warn("");
  box("board").ariaBusy = "true";
  let latest: Job | undefined;
  const failed = (error: unknown, wasStopped: boolean) => {
    const lines = messageOf(error).split("\n");
    if (wasStopped) say({ headline: "Stopped", lines, offers: { "Try again": () => run(work) } });
    else
      say({
        headline: state.mode === "check" ? "This cannot be read" : "No answer",
        tone: "bad",
        lines,
        offers: cures(),
      });
    latest = undefined;
  };
  void lane
    .start((job) => work((latest = job)), failed)
    .then(() => {
      if (!latest?.signal.aborted) box("board").ariaBusy = "false";
    });
}

function cures(): Message["offers"] {
  if (state.mode === "check") return {};
  return {
    "Back to the chessboard": () => update({ question: ["8x8"], path: [], view: "solve", puzzle: [], written: [] }),
  };
}

export async function fetchShown(job: Job, request: Request): Promise<Shown> {
  return { request, reply: await job.ask(request) };
}

export async function present(job: Job, next: Shown, message: Message, marks: Element[] = []): Promise<void> {
  const { rows, cols } = resultOf(next.reply).question;
  await board.draw(next.reply.svg, rows, cols, marks, job.signal);
  shown = next;
  say(message);
}

/**
 * The question's board, which also brings its words into the library's spelling. If the question is malformed, its
 * cells are still drawn, so that the next edit can mend it.
 */
export async function questionBoard(job: Job): Promise<Shown> {
  try {
    const asked = await fetchShown(job, { task: "board", words: state.question });
    remember({ question: split(asked.reply.question) });
    return asked;
  } catch (error) {
    const words = keeping(state.question, ({ name }) => name === "hole");
    const bare = await fetchShown(job, { task: "board", words }).catch(() =>
      fetchShown(job, { task: "board", words: ["8x8"] }),
    );
    await present(job, bare, { headline: "" });
    shown = undefined;
    throw error;
  }
}

export function forgetShown(): void {
  shown = undefined;
}

export function showCommand(words: string[]): void {
  element("command", HTMLTextAreaElement).value = commandLine(words);
}
