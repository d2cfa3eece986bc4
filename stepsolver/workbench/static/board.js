// The board. The server draws the puzzle; this writes on it with the walkthrough's pen, and says where a pointer is.

import { $, drawing, fill } from "./dom.js";

const SHADE_MARK = [23.5, -23.5];
const MARGIN = 22;
const SIDES = ["top", "right", "bottom", "left"];

class Board {
  picture = $("#picture");

  mount(view, withMargin) {
    const markup = withMargin ? view.boardWithMargin : view.board;
    if (markup !== this.markup) fill(this.picture, drawing(markup));
    const cramped = Boolean(this.picture.querySelector(".corner"));
    Object.assign(this, { markup, view, size: view.size, geometry: new Geometry(view.size, cramped) });
    this.svg = this.picture.firstElementChild;
  }

  layer(name, shapes) {
    this.svg.querySelector(`[data-layer=${name}]`).replaceChildren(...shapes);
  }

  /** Pick out some clues, by their positions. */
  cite(positions) {
    for (const clue of this.svg.querySelectorAll(".clue")) clue.classList.toggle("cited", positions.includes(Number(clue.dataset.clue)));
  }

  // Cells and places

  name(cell) {
    return `r${Math.floor(cell / this.size) + 1}c${(cell % this.size) + 1}`;
  }

  cellsNamed(names = "") {
    return [...String(names).matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (row - 1) * this.size + (column - 1));
  }

  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  cellAt(point) {
    return this.geometry.cellAt(...point);
  }

  /** The `side` and `index` of a point in the margin. */
  beside([x, y]) {
    const [column, row] = [x, y].map((along) => Math.floor(along / CELL) + 1);
    const within = (index) => index >= 1 && index <= this.size;
    if (within(column) && !within(row)) return { side: y < 0 ? "top" : "bottom", index: column };
    if (within(row) && !within(column)) return { side: x < 0 ? "left" : "right", index: row };
    return undefined;
  }

  /** The two cells of the nearest edge, or the four of the nearest corner. */
  around([x, y], placing) {
    const lines = [x, y].map((along) => Math.min(Math.max(Math.round(along / CELL), 1), this.size - 1) * CELL);
    const [xs, ys] = lines.map((line) => [line - 1, line + 1]);
    const upright = Math.abs(x - lines[0]) < Math.abs(y - lines[1]);
    const [columns, rows] = placing === "corner" ? [xs, ys] : upright ? [xs, [y]] : [[x], ys];
    return rows.flatMap((down) => columns.map((across) => this.cellAt([across, down])));
  }

  /** The points at which a clue with these fields lies. */
  pointsOf(fields) {
    if (!fields.side) return this.cellsNamed(fields.cells).map((cell) => this.geometry.centre(cell));
    const [along, far] = [(fields.index - 0.5) * CELL, this.size * CELL + MARGIN];
    return [{ top: [along, -MARGIN], right: [far, along], bottom: [along, far], left: [-MARGIN, along] }[fields.side]];
  }

  // Shapes

  *shade(cell, shaded, style = "") {
    const at = this.geometry.centre(cell);
    const corner = shifted(at, ...SHADE_MARK);
    yield square(`${shaded ? "shaded" : "unshaded"} ${style}`, at, CELL);
    if (!style) yield shaded ? square("shaded-mark", corner, 5) : disc("unshaded-mark", corner, 2.5);
  }

  digit(cell, digit, style = "") {
    return writing(`digit ${style}`, this.geometry.centre(cell), digit);
  }

  mark(cell, digit, style = "") {
    const at = this.geometry.candidate(cell, digit - this.view.low);
    return writing(`pencil-mark ${style}${this.size > 9 ? " small" : ""}`, at, digit);
  }

  frame(cell, style) {
    return square(style, this.geometry.centre(cell), CELL - 6, 4);
  }

  trail(style, points) {
    return polyline(style, points.length > 1 ? points : [...points, ...points]);
  }

  slots() {
    const places = SIDES.flatMap((side) => Array.from({ length: this.size }, (_, at) => ({ side, index: at + 1 })));
    return places.map((place) => disc("slot", this.pointsOf(place)[0], 17));
  }
}

export const board = new Board();

/** An object's entries, with its keys as cells. */
export const byCell = (entries) => Object.entries(entries).map(([cell, value]) => [Number(cell), value]);

/** Calls `moved(cells)` during a drag, and `ended(cells, point)` after it. Going back takes a cell off again. */
export function followDrag(event, moved, ended) {
  const start = board.pointOf(event);
  const cells = [board.cellAt(start)].filter((cell) => cell !== undefined);
  const listening = new AbortController();
  let last = start;

  // Only the middle of a cell counts, so that a line can pass through a corner.
  function visit(point) {
    const cell = board.cellAt(point);
    if (cell === undefined || cell === cells.at(-1)) return;
    const [x, y] = board.geometry.centre(cell);
    if (Math.hypot(point[0] - x, point[1] - y) > 0.42 * CELL) return;
    if (cell === cells.at(-2)) cells.pop();
    else cells.push(cell);
  }

  function move(next) {
    const point = board.pointOf(next);
    const length = Math.hypot(point[0] - last[0], point[1] - last[1]);
    for (let along = 0; along < length; along += CELL / 6) visit(towards(last, point, along));
    visit((last = point));
    moved(cells);
  }

  function stop(finished) {
    listening.abort();
    moved([]);
    if (finished) ended(cells, start);
  }

  const listeners = { pointermove: move, pointerup: () => stop(true), pointercancel: () => stop(false) };
  for (const [name, listener] of Object.entries(listeners)) addEventListener(name, listener, { signal: listening.signal });
  moved(cells);
}
