// Work that may take long: it shows its progress, can be stopped, and gives way to later work of its kind.

import { box, button } from "./dom";
import { Engine } from "./engine";
import type { Reply, Request } from "./protocol";

/** Shorter work shows no sign, which would only flicker. */
const PATIENCE_MS = 300;

const stoppable = new Set<AbortController>();
const STOPPED = new Error("it was stopped before it had an answer");
button("stop").onclick = () => {
  for (const controller of stoppable) controller.abort(STOPPED);
};

export interface Job {
  signal: AbortSignal;
  ask: (request: Request) => Promise<Reply>;
}

export class Lane {
  readonly engine = new Engine((message) => (box("progress").textContent = message));
  private controller = new AbortController();

  async start(
    work: (job: Job) => Promise<void>,
    onFailure: (error: unknown, wasStopped: boolean) => void,
  ): Promise<void> {
    this.controller.abort();
    const controller = (this.controller = new AbortController());
    const { signal } = controller;
    box("progress").textContent = "working";
    const timer = setTimeout(() => {
      stoppable.add(controller);
      box("work").hidden = false;
    }, PATIENCE_MS);
    try {
      await work({ signal, ask: (request) => this.engine.ask(request, signal) });
    } catch (error) {
      if (controller === this.controller) onFailure(error, error === STOPPED);
    } finally {
      clearTimeout(timer);
      stoppable.delete(controller);
      box("work").hidden = stoppable.size === 0;
    }
  }
}
