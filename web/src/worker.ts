// Runs the library, away from the page's thread.

import { initSync, run, vocabulary } from "../generated/knightsat_wasm";
import type { FromWorker, Reply, Request, ToWorker, Vocabulary } from "./protocol";

function send(message: FromWorker): void {
  postMessage(message);
}

function answer(request: Request): FromWorker {
  const file = request.task === "read" ? request.file : new Uint8Array();
  const reply = JSON.parse(run(JSON.stringify({ ...request, file: undefined }), file)) as Reply | { error: string };
  return "error" in reply ? reply : { done: reply };
}

Object.assign(globalThis, { reportProgress: (progress: string) => send({ progress }) });

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else if (data === "vocabulary") send({ done: JSON.parse(vocabulary()) as Vocabulary });
    else send(answer(data));
  } catch (error) {
    // A panic throws its own words, so a bare trap is an allocation that failed.
    const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    send({
      crash: isMemory
        ? "the solver ran out of memory; try a smaller board, or the command knightsat"
        : `this is a bug in knightsat; please report it with the page's address: ${String(error)}`,
    });
  }
};
