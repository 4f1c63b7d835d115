// Check: read what is pasted or dropped, and show its faults.

import { box, element, input, select } from "./dom";
import { type Mode, fetchShown, forgetShown, present, showCommand, state, update } from "./page";
import { type Reply, resultOf } from "./protocol";
import type { State } from "./state";
import { type Message, messageOf, warn } from "./status";
import { split } from "./words";
import type { Job } from "./work";

const LARGEST_FILE_MB = 100;

const pasted = element("pasted", HTMLTextAreaElement);

async function show(job: Job): Promise<void> {
  const { text, file, kind, format, mark, against } = state;
  if (pasted.value !== text) pasted.value = text;
  select("kind").value = kind;
  select("format").value = format;
  input("mark").value = mark;
  input("against").value = against;
  const [name, words] = [file ? `./${file.name}` : "FILE", split(against)];
  const flags = [...words, ...(format ? ["--input-format", format] : [])];
  showCommand(["verify", name, ...flags]);

  const blank = async (message: Message) => {
    await present(job, await fetchShown(job, { task: "board", words: ["8x8"] }), message);
    forgetShown();
  };
  if (!file && text.trim() === "") {
    return blank({
      headline: "Is it a tour?",
      lines: ["Paste a numbered board, a list of moves or a saved answer. Its faults will be marked on the board."],
    });
  }
  const bytes = file?.bytes ?? new TextEncoder().encode(text);
  const read = await fetchShown(job, { task: "read", words, kind, format, mark, file: bytes }).catch(
    async (error: unknown) => {
      await blank({ headline: "" });
      throw error;
    },
  );
  if (resultOf(read.reply).valid === undefined)
    showCommand(["solve", "--board", name, ...flags, ...(mark ? ["--cell-char", mark] : [])]);
  await present(job, read, describe(read.reply));
}

function describe(reply: Reply): Message {
  const {
    valid,
    unfinished,
    question: { rows, cols },
  } = resultOf(reply);
  const question = split(reply.question);
  const lines = reply.lines.map((line) => line.replace(/^(valid|fault|unfinished): /, ""));
  if (valid === undefined) {
    const offers = {
      "Solve it": () => update({ mode: "ask", view: "solve", question, path: [] }),
      "Play on it": () => update({ mode: "play", question, path: [] }),
    };
    return { headline: `A board of ${rows}×${cols}`, lines, offers };
  }
  if (valid) return { headline: "Valid", tone: "good", lines };
  if (!unfinished) return { headline: "Not valid", tone: "bad", lines };
  return {
    headline: "Unfinished",
    lines,
    offers: { "Play on from here": () => update({ mode: "play", question, path: reply.cells }) },
  };
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE_MB * 1e6)
      throw new Error(`it is past the page's limit of ${LARGEST_FILE_MB} MB; use the command knightsat`);
    update({ mode: "check", text: "", file: { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) } });
  } catch (error) {
    warn(`The file ${file.name} cannot be opened: ${messageOf(error)}`);
  }
}

pasted.oninput = () => {
  input("file").value = "";
  update({ text: pasted.value, file: undefined });
};
input("file").onchange = () => void open(input("file").files?.[0]);
box("reading").onchange = () => {
  const kind = select("kind").value as State["kind"];
  update({ kind, format: select("format").value, mark: input("mark").value, against: input("against").value });
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length) return;
  event.preventDefault();
  if (files.length > 1) {
    warn("Drop one file at a time.");
    return;
  }
  input("file").files = files;
  void open(files[0]);
};

export const check: Mode = { show };
