// Ask: edit the question on the board, and see its answer.

import { setPainting } from "./board";
import { setQuestion } from "./controls";
import { box, input } from "./dom";
import { type Mode, type Shown, fetchShown, present, questionBoard, showCommand, state, update } from "./page";
import { type Cell, nameOf, resultOf } from "./protocol";
import type { State } from "./state";
import { type Message, counted } from "./status";
import { cleared, keeping, valuesOf, without } from "./words";
import type { Job } from "./work";

const COMMANDS = { solve: ["solve"], count: ["count"], starts: ["survey", "starts"], longest: ["best", "longest"] };
/** The old answer stands this long before the bare board replaces it, so that quick answers do not flicker. */
const LINGER_MS = 250;

const radios = (id: string) => [...box(id).querySelectorAll("input")];
const tool = () => radios("tools").find((radio) => radio.checked)?.value ?? "hole";

async function show(job: Job): Promise<void> {
  for (const radio of radios("views")) radio.checked = radio.value === state.view;
  showTool();
  const asked = await questionBoard(job);
  const words = state.view === "starts" ? without(state.question, "start") : state.question;
  showCommand([...COMMANDS[state.view], ...words]);
  const answer = fetchShown(job, { task: state.view, words });
  const quick = await Promise.race([
    answer.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, LINGER_MS)),
  ]);
  if (!quick) await present(job, asked, { headline: "Thinking…" });
  await present(job, await answer, describe(await answer));
}

function describe({ request, reply }: Shown): Message {
  const { question, verdict, count, value, tour = [] } = resultOf(reply);
  const { lines, cells, cellCount } = reply;
  const noun = question.closed ? "closed tour" : "tour";
  if (count !== undefined) {
    const also = question.closed ? "wherever it starts" : "and those that could be closed are among them";
    return { headline: counted(BigInt(count), noun), lines: [`A tour and its reverse count as one, ${also}.`] };
  }
  if (request.task === "starts") {
    return {
      headline: `${cells.length} of ${counted(cellCount, "cell")}`,
      lines: [`A ${noun} starts on each cell with a tick, and on none with a cross.`],
    };
  }
  if (value !== undefined) return { headline: `${value} of ${counted(cellCount, "cell")}`, lines };
  if (verdict === "tour") {
    const [first, last] = [...tour.slice(0, 1), ...tour.slice(-1)].map(nameOf);
    return {
      headline: `A ${noun}`,
      tone: "good",
      lines: [`${counted(cellCount, "cell")}, from ${first ?? ""} to ${last ?? ""}. Every move has been checked.`],
    };
  }
  if (verdict !== "none") return { headline: "Not known", lines };
  const offers = request.task === "solve" ? { "Show the longest path": () => update({ view: "longest" }) } : undefined;
  return { headline: `No ${noun}`, tone: "bad", lines, offers };
}

/** A cell holds one thing at a time. Choosing it again takes that away. */
function choose(cells: [Cell, ...Cell[]]): void {
  const [name, cell] = [tool(), nameOf(cells[0])];
  const rest = cleared(state.question, cells);
  if (valuesOf(state.question, name).some((value) => value.split("=")[0] === cell)) {
    const names = new Set(cells.map(nameOf));
    setQuestion(
      keeping(state.question, (other) => other.name !== name || !names.has(other.values[0]?.split("=")[0] ?? "")),
    );
  } else if (name === "hole") {
    setQuestion([...rest, ...cells.flatMap((hole) => ["--hole", nameOf(hole)])]);
  } else if (name !== "clue") {
    setQuestion([...without(rest, name), `--${name}`, cell]);
  } else if (input("clue").reportValidity()) {
    const number = input("clue").valueAsNumber;
    const others = keeping(rest, (other) => other.name !== "clue" || !other.values[0]?.endsWith(`=${number}`));
    setQuestion([...others, "--clue", `${cell}=${number}`]);
  }
}

function showTool(): void {
  box("clue-label").hidden = tool() !== "clue";
  setPainting(tool() === "hole");
}

box("tools").onchange = showTool;
for (const radio of radios("views")) radio.onchange = () => update({ view: radio.value as State["view"] });

export const ask: Mode = { show, choose };
