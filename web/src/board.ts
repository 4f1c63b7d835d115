// The library's picture, the marks over it, and the choice of cells by pointer or keyboard.

import { box, element, imageOf, input, replaceImage, shape } from "./dom";
import { type Cell, isSame, nameOf } from "./protocol";

/** A cell's side in a picture, whose origin is the board's top left corner. */
const SIDE = 100;
/** Past this, a cell is too small for a finger. */
const LONGEST_UNZOOMED = 12;
const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const [board, frame, overlay] = [box("board"), box("frame"), element("overlay", SVGSVGElement)];
const [marks, stroke, cursorMark] = [shape("g", {}), shape("g", {}), shape("g", {})];
overlay.append(marks, stroke, cursorMark);

let size = { rows: 0, cols: 0 };
let cursor: Cell = [1, 1];
/** The cells under the pointer since it went down. */
let swept: Cell[] = [];

function at([row, col]: Cell, kind: string, ...shapes: Element[]): Element {
  return shape("g", { class: kind, transform: `translate(${(col - 0.5) * SIDE} ${(row - 0.5) * SIDE})` }, ...shapes);
}

export function ring(cell: Cell, kind: string, radius: number): Element {
  return at(cell, kind, shape("circle", { r: radius }));
}

function square(cell: Cell, kind: string): Element {
  return at(cell, "", shape("rect", { class: kind, x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE }));
}

export function piece(cell: Cell): Element {
  return at(cell, "piece", shape("circle", { r: 44 }), shape("use", { href: "#horse", transform: "scale(.72)" }));
}

export async function draw(
  svg: string,
  rows: number,
  cols: number,
  over: Element[],
  signal: AbortSignal,
): Promise<void> {
  const image = await imageOf(svg);
  signal.throwIfAborted();
  replaceImage("picture", image);
  overlay.setAttribute("viewBox", /viewBox="([^"]*)"/.exec(svg)?.[1] ?? "");
  const { width, height } = overlay.viewBox.baseVal;
  frame.style.setProperty("--ratio", String(width / height));
  frame.style.setProperty("--units", String(width));
  marks.replaceChildren(...over);
  stroke.replaceChildren();
  size = { rows, cols };
  board.ariaLabel = `The board, ${rows} rows by ${cols} columns`;
  box("zoom-label").hidden = Math.max(rows, cols) <= LONGEST_UNZOOMED;
  zoom();
  placeCursor(cursor);
}

function zoom(): void {
  board.classList.toggle("zoomed", input("zoom").checked && !box("zoom-label").hidden);
}

/** Whether dragging chooses every cell on its way. */
export function setPainting(isPainting: boolean): void {
  board.classList.toggle("painting", isPainting);
}

function placeCursor([row, col]: Cell): void {
  cursor = [Math.max(1, Math.min(row, size.rows)), Math.max(1, Math.min(col, size.cols))];
  cursorMark.replaceChildren(square(cursor, "cursor"));
}

function moveCursor(cell: Cell, meaning: string): void {
  placeCursor(cell);
  cursorMark.scrollIntoView({ block: "nearest", inline: "nearest" });
  box("cursor-name").textContent = `Row ${cursor[0]}, column ${cursor[1]}${meaning}`;
}

/** Takes the cursor to each of these cells in turn. */
export function cycleCursor(cells: Cell[]): void {
  const next = cells[cells.findIndex((cell) => isSame(cell, cursor)) + 1] ?? cells[0];
  if (next) moveCursor(next, ", a legal move");
}

function cellUnder(event: MouseEvent): Cell | undefined {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM()?.inverse());
  const [row, col] = [Math.ceil(y / SIDE), Math.ceil(x / SIDE)];
  return row >= 1 && row <= size.rows && col >= 1 && col <= size.cols ? [row, col] : undefined;
}

/** A fast pointer jumps cells, so those between are filled in. */
function sweepTo(to: Cell): void {
  const from = swept.at(-1) ?? to;
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  for (let step = 1; step <= steps; step++) {
    const along = (axis: 0 | 1) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    const cell: Cell = [along(0), along(1)];
    swept.push(cell);
    stroke.append(square(cell, "stroke"));
  }
}

export function listen(choose: (cells: [Cell, ...Cell[]]) => void, onKey: (key: string) => void): void {
  const isPainting = () => board.classList.contains("painting");
  input("zoom").onchange = zoom;
  frame.onpointerdown = (event) => {
    const cell = cellUnder(event);
    if (!cell || !isPainting() || event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    sweepTo(cell);
  };
  frame.onpointermove = (event) => {
    const [cell, last] = [cellUnder(event), swept.at(-1)];
    if (cell && last && !isSame(cell, last)) sweepTo(cell);
  };
  frame.onpointercancel = () => {
    swept = [];
    stroke.replaceChildren();
  };
  frame.onpointerup = () => {
    const [first, ...rest] = new Map(swept.map((cell) => [nameOf(cell), cell])).values();
    swept = [];
    if (first) choose([first, ...rest]);
  };
  frame.onclick = (event) => {
    const cell = cellUnder(event);
    if (!cell) return;
    placeCursor(cell);
    if (!isPainting()) choose([cell]);
  };
  board.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow || event.key === " ") event.preventDefault();
    if (arrow) moveCursor([cursor[0] + arrow[0], cursor[1] + arrow[1]], "");
    else if (event.key === "Enter" || event.key === " ") choose([cursor]);
    else onKey(event.key);
  };
}
