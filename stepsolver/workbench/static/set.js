// Set: the tools, drawing with them, and the list of clues.

import { board, byCell, followDrag } from "./board.js";
import { Cursor } from "./cursor.js";
import { $, button, element, fill, option, paragraph, spoken, warn } from "./dom.js";
import { findings } from "./findings.js";
import { focusField, focusedCellField, isPlaced, showForm, withoutPlace } from "./form.js";
import { reading } from "./reading.js";
import { work } from "./work.js";

const edit = async (...edits) => warn(await work.edit(...edits));
const putGivens = (cells, digit) => ({ what: "given", cells, digit });
const putShades = (cells, shaded) => ({ what: "shade", cells, shaded });

const givens = {
  digit: (cells, digit) => edit(putGivens(cells, digit)),
  shade: (cells, shaded) => edit(putShades(cells, cells.every((cell) => work.view.shades[cell] === shaded) ? null : shaded)),
  clear: (cells) => edit(cells.some((cell) => cell in work.view.givens) || !work.view.shadeNames ? putGivens(cells, null) : putShades(cells, null)),
};

export class Setter {
  /** The clue in the form, with its `position` once it is on the grid. With none, the tool is that for givens. */
  draft = null;
  dragged = [];
  cursor = new Cursor(givens, () => this.draw());

  constructor(forms) {
    this.forms = forms;
    work.on("opened", () => this.pick(null));
  }

  get model() {
    return this.forms[this.draft.clue.type];
  }

  show() {
    const { clues } = work.view;
    const placed = clues[this.draft?.position];
    if (placed && placed.fields.type === this.draft.clue.type) Object.assign(this.draft, { name: placed.name, rule: placed.rule, clue: placed.fields });
    else if (this.draft?.name) this.draft = { clue: withoutPlace(this.draft.clue, this.model) };
    board.mount(work.view, true);
    this.cursor.showKeypad();
    this.#showTools();
    this.#showForm();
    this.draw();
  }

  draw() {
    const { view } = work;
    const { draft } = this;
    const stated = byCell(view.shades).flatMap(([cell, shaded]) => [...board.shade(cell, shaded)]);
    const pending = draft && !draft.name && isPlaced(draft.clue) ? board.pointsOf(draft.clue) : [];
    const trails = [pending, board.pointsOf(findings.pointed), this.dragged.map((cell) => board.geometry.centre(cell))].filter((points) => points.length);
    board.layer("shades", [...findings.shades(), ...stated]);
    board.layer("digits", [...findings.digits(), ...byCell(view.givens).map(([cell, digit]) => board.digit(cell, digit, "given"))]);
    board.layer("roles", findings.cells.map((cell) => board.frame(cell, "flagged")));
    board.layer("links", [...reading.shapes(), ...(draft && this.model.placing === "outside" ? board.slots() : [])]);
    board.layer("pointer", [...trails.map((points) => board.trail("drawn", points)), ...(draft ? [] : this.cursor.shapes())]);
    board.cite(findings.clues.length ? findings.clues : [draft?.position]);
    $("#keypad").hidden = Boolean(draft);
    this.#showClues();
  }

  pick(draft) {
    this.draft = draft;
    if (work.view && work.tab === "set") this.show();
  }

  press(event) {
    if (!this.draft) {
      if (!reading.press(board.pointOf(event))) this.cursor.press(event);
      return;
    }
    const field = focusedCellField(this.model);
    const moved = (cells) => {
      this.dragged = cells;
      this.draw();
    };
    followDrag(event, moved, (cells, point) => (field ? this.#change(field, this.#names(cells)) : this.#place(cells, point)));
  }

  key(event) {
    if (!this.draft) return this.cursor.key(event);
    if (event.key === "Escape") this.pick(null);
    else if (["Delete", "Backspace"].includes(event.key) && this.draft.name) this.#remove(this.draft.position);
    else return false;
    return true;
  }

  #names(cells) {
    return cells.map((cell) => board.name(cell)).join(" ");
  }

  /** The fields that say where a gesture puts a clue, if it puts one. */
  #placeOf(cells, point) {
    const { placing, fields } = this.model;
    if (!cells.length) return fields.some((field) => field.name === "side") ? board.beside(point) : undefined;
    if (placing === "outside" || placing === "everywhere") return undefined;
    if (placing === "edge" || placing === "corner") return { cells: this.#names(cells.length > 1 ? cells : board.around(point, placing)) };
    if (placing === "area" || placing === "cell") return { cells: this.#names([...new Set(cells)].sort((a, b) => a - b)) };
    return cells.length > 1 || placing === "diagonal" ? { cells: this.#names(cells) } : undefined;
  }

  /** A click on a clue of the tool's type picks that clue. Anything else adds one. */
  async #place(cells, point) {
    const place = this.#placeOf(cells, point);
    const clicked = place ?? { cells: this.#names(cells) };
    const covers = ({ fields }) =>
      fields.type === this.model.type &&
      (clicked.side ? fields.side === clicked.side && fields.index === clicked.index : board.cellsNamed(clicked.cells).every((cell) => board.cellsNamed(fields.cells).includes(cell)));
    const position = cells.length < 2 && (place || cells.length) ? work.view.clues.findLastIndex(covers) : -1;
    if (position >= 0) return this.#choose(position);
    if (!place) return undefined;
    const kept = this.draft.name || isPlaced(this.draft.clue) ? withoutPlace(this.draft.clue, this.model) : this.draft.clue;
    const clue = { type: kept.type, ...place, ...kept };
    const empty = this.model.fields.filter((field) => !(field.name in clue));
    const missing = empty.find((field) => field.required);
    const wanted = missing ?? empty.find((field) => field.is_label);
    this.pick({ clue });
    if (wanted) focusField(wanted.name);
    return missing ? undefined : this.#submit();
  }

  #change(name, value) {
    const clue = { ...this.draft.clue, [name]: value };
    if (value === undefined) delete clue[name];
    this.draft = { ...this.draft, clue, fault: null };
    if (this.draft.name || isPlaced(clue)) this.#submit();
    else if (name === "each" || name === "over") this.#showForm();
  }

  /** Put the draft on the grid. One edit is under way at a time, so a new clue has its position before it is changed. */
  #submit() {
    const { draft } = this;
    const { clue } = draft;
    const placing = (draft.placing ??= { position: draft.position });
    this.submitted = Promise.resolve(this.submitted).then(async () => {
      const fault = await work.edit({ what: "clue", position: placing.position, clue });
      if (!fault) placing.position ??= work.view.clues.length - 1;
      if (this.draft?.placing !== placing) return;
      if (fault) this.draft.fault = fault.replace(/^Clue \d+[^:]*: /, "");
      else this.draft.position = placing.position;
      if (fault) this.#showForm();
      else if (this.draft === draft && work.tab === "set") this.show();
    });
  }

  #choose(position) {
    this.pick({ position, clue: work.view.clues[position].fields });
  }

  #remove(position) {
    if (this.draft) this.pick({ clue: withoutPlace(this.draft.clue, this.model) });
    edit({ what: "clue", position });
  }

  #showTools() {
    const { tools, shadeNames } = work.view;
    const type = this.draft?.clue.type;
    const offered = new Map([...(type ? [{ type }] : []), ...tools].map((tool) => [tool.type, tool]));
    const order = [...offered.keys()].sort();
    const tool = (label, draft) => button(label, () => this.pick(draft), { ariaPressed: String(draft?.clue.type === type) });
    const others = Object.keys(this.forms).filter((name) => !offered.has(name) && (shadeNames || !this.forms[name].needs_shading));
    const more = element("select", { id: "other-tools", ariaLabel: "Other clues" }, option("", "Other clues…"), ...others.sort().map((name) => option(name, spoken(name))));
    more.onchange = () => this.pick({ clue: { type: more.value } });
    fill($("#tools"), tool("Givens", null), ...order.map((name) => tool(spoken(name), { clue: offered.get(name) })), more);
    findings.offer(order.filter((name) => this.forms[name].placing !== "everywhere"));
  }

  #showForm() {
    if (!this.draft) return fill($("#form"), paragraph(`Select cells, then enter a digit${work.view.shadeNames ? " or a shade" : ""}.`, "quiet"));
    return showForm(this.draft, this.model, {
      change: (name, value) => this.#change(name, value),
      submit: () => this.#submit(),
      remove: () => this.#remove(this.draft.position),
    });
  }

  #showClues() {
    const items = work.view.clues.map(({ name }, position) => ({
      label: `${position + 1}. ${name}`,
      className: findings.clues.includes(position) ? "conflicting" : position === this.draft?.position ? "current" : "",
    }));
    if (JSON.stringify(items) === this.listed) return;
    this.listed = JSON.stringify(items);
    const item = ({ label, className }, position) =>
      element(
        "li",
        { className },
        button(label, () => this.#choose(position), { className: "name" }),
        button("×", () => this.#remove(position), { ariaLabel: `Remove clue ${position + 1}`, title: "Remove" }),
      );
    fill($("#clues"), ...items.map(item));
  }
}
