// The selected cells, and the keys that write in them, on the keyboard or on the screen.

import { board, followDrag } from "./board.js";
import { $, button, capital, fill } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TWO_DIGITS_MS = 800;

/** `writer` has `digit(cells, digit)`, `shade(cells, shaded)` and `clear(cells)`, and may have `mark(cells, digit)`. */
export class Cursor {
  cells = [];
  pencil = false;

  constructor(writer, redraw) {
    Object.assign(this, { writer, redraw });
  }

  select(cells) {
    this.cells = [...new Set(cells.toReversed())].reverse();
    this.redraw();
  }

  press(event) {
    const kept = event.shiftKey || event.ctrlKey || event.metaKey ? this.cells : [];
    const select = (cells) => this.select([...kept, ...cells]);
    followDrag(event, select, select);
  }

  shapes() {
    this.cells = this.cells.filter((cell) => cell < board.size ** 2);
    return this.cells.map((cell) => board.frame(cell, "selected"));
  }

  /** Whether the key meant anything. */
  key(event) {
    const key = event.key.toLowerCase();
    const digit = /^\d$/.exec(key)?.[0] ?? (event.shiftKey ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined);
    if (event.key in ARROWS) this.#step(ARROWS[event.key], event.shiftKey);
    else if (digit !== undefined) this.#typed(Number(digit), digit !== key);
    else if (key === "delete" || key === "backspace") this.#write("clear");
    else if ((key === "s" || key === "u") && board.view.shadeNames) this.#write("shade", key === "s");
    else if (key === "p" && this.writer.mark) this.#togglePencil();
    else if (key === "escape") this.select([]);
    else return false;
    return true;
  }

  showKeypad() {
    const { size, low, shadeNames } = board.view;
    const digits = Array.from({ length: size }, (_, rank) => low + rank);
    const shade = (name, at) => button(capital(name), () => this.#write("shade", !at), { title: at ? "U" : "S" });
    const pencil = { id: "pencil", title: "P, or Shift with a digit", ariaPressed: String(this.pencil) };
    fill($("#digit-keys"), ...digits.map((digit) => button(String(digit), () => this.#digit(digit))));
    fill(
      $("#other-keys"),
      this.writer.mark && button("Pencil", () => this.#togglePencil(), pencil),
      ...(shadeNames ?? []).map(shade),
      button("Clear", () => this.#write("clear"), { title: "Delete" }),
    );
  }

  #togglePencil() {
    this.pencil = !this.pencil;
    $("#pencil").ariaPressed = String(this.pencil);
  }

  #step([down, right], extend) {
    const { size } = board;
    const last = this.cells.at(-1);
    const next = last === undefined ? 0 : ((Math.floor(last / size) + down + size) % size) * size + ((last + right + size) % size);
    this.select(extend ? [...this.cells, next] : [next]);
  }

  /** Where digits go above 9, a key that may start one waits a moment for the next. */
  #typed(digit, shifted) {
    const { size, low } = board.view;
    const number = 10 * (this.tens ?? 0) + digit;
    const { cells } = this;
    const enter = () => {
      this.tens = null;
      if (number >= low && number < low + size) this.#digit(number, shifted, cells);
    };
    clearTimeout(this.waiting);
    if (number && 10 * number < low + size) [this.tens, this.waiting] = [number, setTimeout(enter, TWO_DIGITS_MS)];
    else enter();
  }

  #digit(digit, shifted = false, cells = this.cells) {
    this.#write(this.writer.mark && this.pencil !== shifted ? "mark" : "digit", digit, cells);
  }

  #write(how, value, cells = this.cells) {
    if (cells.length) this.writer[how](cells, value);
  }
}
