// Play: the player's digits, pencil marks and shades, and their hints.

import { board, byCell } from "./board.js";
import { Cursor } from "./cursor.js";
import { $, $$, button, drawing, element, fill, pageAddress, paragraph, row } from "./dom.js";
import { Lane } from "./server.js";
import { noEntries, work } from "./work.js";

/** The entries that make sense in the puzzle as it now is, which may have been edited since. */
function entries() {
  const { size, low, givens, shades, shadeNames } = work.view;
  const isDigit = (digit) => digit >= low && digit < low + size;
  const kept = (all, fixed, fits) => Object.fromEntries(byCell(all).filter(([cell, value]) => cell < size * size && !(cell in fixed) && fits(value)));
  const own = work.now.entries;
  return {
    digits: kept(own.digits, givens, isDigit),
    marks: kept(own.marks, givens, (marks) => marks.length && marks.every(isDigit)),
    shades: kept(own.shades, shades, () => shadeNames),
  };
}

/** Give some cells new values of one kind. Undefined takes an entry away. */
function write(kind, cells, valueOf) {
  const all = entries();
  for (const cell of cells.filter((own) => !(own in work.view[kind === "shades" ? "shades" : "givens"]))) {
    all[kind][cell] = valueOf(cell);
    if (all[kind][cell] === undefined) delete all[kind][cell];
  }
  work.change({ entries: all });
}

function toggle(kind, cells, value) {
  const had = cells.every((cell) => entries()[kind][cell] === value);
  write(kind, cells, () => (had ? undefined : value));
}

const writer = {
  digit: (cells, digit) => toggle("digits", cells, digit),
  shade: (cells, shaded) => toggle("shades", cells, shaded),
  mark(cells, digit) {
    const { marks, digits } = entries();
    const empty = cells.filter((cell) => !(cell in digits) && !(cell in work.view.givens));
    const had = empty.every((cell) => marks[cell]?.includes(digit));
    write("marks", empty, (cell) => [...(marks[cell] ?? []).filter((other) => other !== digit), ...(had ? [] : [digit])]);
  },
  clear(cells) {
    const kind = ["digits", "marks", "shades"].find((name) => cells.some((cell) => cell in entries()[name]));
    if (kind) write(kind, cells, () => undefined);
  },
};

export class Player {
  cursor = new Cursor(writer, () => this.draw());
  lit = [];
  #lane = new Lane();

  constructor() {
    for (const asker of $$("[data-level]")) asker.onclick = () => this.#hint(Number(asker.dataset.level));
    $("#restart").onclick = () => work.change({ entries: noEntries() });
    work.on("change", () => this.#say(""));
  }

  show() {
    const { rules, rulesText } = work.view;
    board.mount(work.view, false);
    this.cursor.showKeypad();
    $("#keypad").hidden = false;
    $("#rules-text").textContent = rulesText;
    fill($("#rules"), ...rules.map(({ text, swatch }) => element("li", {}, drawing(swatch), paragraph(text))));
    this.draw();
  }

  draw() {
    const { givens, shades } = work.view;
    const own = entries();
    const marks = byCell(own.marks).filter(([cell]) => !(cell in own.digits));
    board.layer("shades", byCell({ ...own.shades, ...shades }).flatMap(([cell, shaded]) => [...board.shade(cell, shaded)]));
    board.layer("digits", [
      ...byCell(givens).map(([cell, digit]) => board.digit(cell, digit, "given")),
      ...byCell(own.digits).map(([cell, digit]) => board.digit(cell, digit)),
      ...marks.flatMap(([cell, digits]) => digits.map((digit) => board.mark(cell, digit))),
    ]);
    board.layer("pointer", this.cursor.shapes());
    board.layer("badges", this.lit.map((cell) => square("flagged", board.geometry.centre(cell), CELL - 13, 4)));
  }

  press(event) {
    this.cursor.press(event);
  }

  key(event) {
    return this.cursor.key(event);
  }

  #say(status, cells = [], ...parts) {
    this.#lane.cancel();
    this.lit = board.view ? board.cellsNamed(cells) : [];
    $("#hint").className = status;
    fill($("#hint"), ...parts);
    if (work.tab === "play" && work.view && board.view === work.view) this.draw();
  }

  async #hint(level) {
    this.#say("", [], row(paragraph("Looking…"), button("Cancel", () => this.#say(""))));
    const { result, error } = await this.#lane.ask("hint", { text: work.now.text, level, ...entries() });
    if (error) this.#say("mistake", [], paragraph(error.message));
    if (!result) return;
    const pictures = result.page && element("a", { href: pageAddress(result.page), target: "_blank" }, "See it step by step");
    this.#say(result.status, result.cells, paragraph(result.text), pictures);
    $("#hint").scrollIntoView({ block: "nearest" });
  }
}
