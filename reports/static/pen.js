// SVG elements, and where cells and candidates lie. CELL matches drawing/shapes.py.

const CELL = 60;

function svg(tag, style, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: style, ...attributes })) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

const square = (style, [x, y], side, rx = 0) =>
  svg("rect", style, { x: x - side / 2, y: y - side / 2, width: side, height: side, rx });
const disc = (style, [cx, cy], r) => svg("circle", style, { cx, cy, r });
const writing = (style, [x, y], text) => svg("text", style, { x, y }, text);
const polyline = (style, ...runs) => svg("path", style, { d: runs.map((run) => `M${run.join(" ")}`).join("") });
const shifted = ([x, y], right, down) => [x + right, y + down];
const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The point that far from `from` on the way to `to`, and that far to one side. */
function towards(from, to, distance, aside = 0) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  return shifted(from, x * distance - y * aside, y * distance + x * aside);
}

const arrowhead = (tip, tail, length) =>
  [towards(tip, tail, length, length * 0.6), tip, towards(tip, tail, length, -length * 0.6)];

class Geometry {
  /** On a `cramped` board the candidates sit lower, clear of the writing in the corners. */
  constructor(size, cramped) {
    this.size = size;
    this.columns = Math.ceil(Math.sqrt(size));
    this.rows = Math.ceil(size / this.columns);
    this.pitch = Math.min(((size > 9 ? 54 : 46) - (cramped ? 6 : 0)) / this.columns, 18);
    this.drop = cramped ? 5 : 1;
  }

  centre(cell) {
    return [((cell % this.size) + 0.5) * CELL, (Math.floor(cell / this.size) + 0.5) * CELL];
  }

  candidate(cell, rank) {
    const right = (rank % this.columns) - (this.columns - 1) / 2;
    const down = Math.floor(rank / this.columns) - (this.rows - 1) / 2;
    return shifted(this.centre(cell), right * this.pitch, down * this.pitch + this.drop);
  }

  cellAt(x, y) {
    const [column, row] = [x, y].map((along) => Math.floor(along / CELL));
    return Math.min(column, row) >= 0 && Math.max(column, row) < this.size ? row * this.size + column : undefined;
  }

  /** The edges between these cells and the rest. */
  border(cells) {
    const inside = new Set(cells);
    return cells.flatMap((cell) => {
      const at = this.centre(cell);
      return [[0, -1], [1, 0], [0, 1], [-1, 0]]
        .filter(([x, y]) => !inside.has(this.cellAt(...shifted(at, x * CELL, y * CELL))))
        .map(([x, y]) => [1, -1].map((turn) => shifted(at, ((x + y * turn) * CELL) / 2, ((y + x * turn) * CELL) / 2)));
    });
  }
}
