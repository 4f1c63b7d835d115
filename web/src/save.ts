// Saves what is on the board. The files are the library's, but for PNG, which the browser makes from its SVG.

import { box, imageOf } from "./dom";
import { type Shown, shown } from "./page";
import { resultOf } from "./protocol";
import { messageOf, warn } from "./status";
import { split } from "./words";
import { type Job, Lane } from "./work";

/** Saving must not stop the work for the board. */
const lane = new Lane();

async function png(svg: string): Promise<Blob> {
  const image = await imageOf(svg);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

async function contents(job: Job, { request, reply }: Shown, extension: string): Promise<BlobPart> {
  if (extension === "cnf") return (await job.ask({ task: "dimacs", words: split(reply.question) })).file;
  if (extension === "json") {
    // Of the results for an unfinished play, only a hint holds its cells.
    const isUnfinished = request.task === "position" && resultOf(reply).unfinished;
    return isUnfinished ? (await job.ask({ ...request, task: "hint" })).file : reply.file;
  }
  const { svg } = await job.ask({ ...request, captioned: true });
  return extension === "svg" ? svg : png(svg);
}

async function save(job: Job, extension: string): Promise<void> {
  if (!shown) throw new Error("there is nothing on the board");
  const download = `knightsat-${split(shown.reply.question)[0] ?? ""}.${extension}`;
  const href = URL.createObjectURL(new Blob([await contents(job, shown, extension)]));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

for (const button of box("saves").querySelectorAll("button")) {
  button.onclick = () => {
    warn("");
    void lane.start(
      (job) => save(job, button.value),
      (error) => warn(`Nothing was saved: ${messageOf(error)}`),
    );
  };
}
