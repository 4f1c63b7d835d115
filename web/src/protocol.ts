// What crosses to the library and back. `../wasm/src` has the same in Rust.

export type Cell = readonly [row: number, col: number];
export type Verdict = "tour" | "none" | "unknown";

export type Request = { words: string[]; captioned?: boolean; style?: string } & (
  | { task: "board" | "solve" | "count" | "starts" | "longest" | "dimacs" }
  | { task: "position" | "hint"; path: Cell[] }
  | { task: "puzzle"; level: string; seed: number }
  | { task: "read"; kind: string; format: string; mark: string; file: Uint8Array }
);

export interface Reply {
  question: string;
  cellCount: number;
  svg: string;
  file: string;
  lines: string[];
  cells: Cell[];
}

/** The keys that the page reads from the library's JSON, which docs/formats.md describes. */
export interface Result {
  question: {
    rows: number;
    cols: number;
    closed: boolean;
    clues?: { cell: Cell; number: number }[];
    start: Cell | null;
    end: Cell | null;
    holes: Cell[];
  };
  verdict?: Verdict;
  tour?: Cell[];
  lost_at?: number | null;
  count?: string;
  value?: number;
  valid?: boolean;
  unfinished?: boolean;
  faults?: { message: string }[];
}

export interface Vocabulary {
  arguments: { name: string; value: string | null; help: string }[];
  pieces: { name: string; leaps: number[][] }[];
}

export type ToWorker = WebAssembly.Module | Request | "vocabulary";
export type FromWorker = { progress: string } | { error: string } | { crash: string } | { done: Reply | Vocabulary };

export const resultOf = (reply: Reply): Result => JSON.parse(reply.file) as Result;
export const nameOf = (cell: Cell): string => cell.join(",");
export const isSame = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];
