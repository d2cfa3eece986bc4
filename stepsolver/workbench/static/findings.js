// What the server finds about the puzzle being set: its solutions after each edit, and on request what to drop or add.

import { board } from "./board.js";
import { $, button, capital, element, fill, option, paragraph, row, warn } from "./dom.js";
import { Lane } from "./server.js";
import { work } from "./work.js";

const PAUSE_MS = 150;

class Findings {
  found = null;
  /** The place of the suggestion or spare clue under the pointer. */
  pointed = {};
  #counting = new Lane();
  #advising = new Lane();
  #counted = null;
  #seed = 0;
  #wanted = null;

  start(redraw) {
    this.redraw = redraw;
    work.on("text", () => this.#forget());
    work.on("view tab", () => {
      clearTimeout(this.waiting);
      this.waiting = setTimeout(() => this.#count(), PAUSE_MS);
    });
    work.on("opened", () => (this.#wanted = null));
    work.on("opened change", () => ($("#show-forced").checked = this.#wanted ?? work.now.edited));
    $("#show-forced").onchange = ({ target }) => {
      this.#wanted = target.checked;
      redraw();
    };
    $("#find-redundant").onclick = () => this.#advise("redundant", {}, "Trying each clue…", (found) => this.#redundant(found));
    $("#find-suggestions").onclick = () => this.#advise("suggest", { seed: this.#seed++, types: [$("#suggested").value].filter(Boolean) }, "Looking for clues…", (found) => this.#suggestions(found));
  }

  /** The clue types that suggestions can be limited to. */
  offer(types) {
    const { value } = $("#suggested");
    fill($("#suggested"), option("", "any clues"), option("given", "givens"), ...types.map((type) => option(type, type.replaceAll("-", " "))));
    if (value === "given" || types.includes(value)) $("#suggested").value = value;
  }

  /** The clues that conflict. */
  get clues() {
    return this.found?.conflicting_clues ?? [];
  }

  /** The cells that conflict. */
  get cells() {
    return board.cellsNamed(this.found?.conflicting_cells);
  }

  get #forced() {
    return $("#show-forced").checked && this.found?.count ? this.found : null;
  }

  *shades() {
    for (const [cell, shade] of [...(this.#forced?.shading ?? "")].entries()) {
      if (shade !== "?" && !(cell in work.view.shades)) yield* board.shade(cell, shade === "#", "forced");
    }
  }

  /** A cell that can still hold anything stays empty. */
  *digits() {
    for (const [cell, digits] of (this.#forced?.candidates ?? []).entries()) {
      if (cell in work.view.givens || digits.length === board.size) continue;
      if (digits.length === 1) yield board.digit(cell, digits[0]);
      else yield* digits.map((digit) => board.mark(cell, digit, this.found.unproven[cell].includes(digit) ? "unproven" : ""));
    }
  }

  #forget() {
    this.#counting.cancel();
    this.#advising.cancel();
    this.found = this.#counted = null;
    this.pointed = {};
    this.#say("", "", true);
    fill($("#advice"));
  }

  async #count() {
    const { text } = work.now;
    if (work.fault) this.#say("The puzzle file has a fault.", "no-solution", false);
    if (!work.sound || work.tab !== "set" || this.#counted === text) return;
    this.#counted = text;
    const show = (found, busy) => {
      this.found = found;
      this.#say(found.message, found.status, busy);
      this.redraw();
    };
    const { result, error } = await this.#counting.ask("candidates", { text }, (found) => show(found, true));
    if (result) show(result, false);
    if (error) this.#say(error.message, "no-solution", false);
    if (error) this.#counted = null;
  }

  #say(message, status, busy) {
    Object.assign($("#count"), { textContent: message, className: busy ? "busy" : "" }).dataset.status = status;
  }

  async #advise(job, request, waiting, shown) {
    let parts = [];
    const stop = button("Stop", () => {
      this.#advising.cancel();
      fill($("#advice"), ...parts);
    });
    const busy = row(paragraph(waiting, "quiet"), stop);
    const sofar = element("section");
    fill($("#advice"), busy, sofar);
    const { result, error } = await this.#advising.ask(job, { text: work.now.text, ...request }, (found) => fill(sofar, ...(parts = shown(found))));
    if (result || error) fill($("#advice"), ...(result ? shown(result) : [paragraph(error.message, "fault")]));
  }

  #redundant({ message, redundant, redundant_shades: shades }) {
    const removal = ({ clue, given, shade }) =>
      given ? { what: "given", cells: board.cellsNamed(given), digit: null } : shade ? { what: "shade", cells: board.cellsNamed(shade), shaded: null } : { what: "clue", position: clue };
    const grade = (part) => (part.grade ? `: ${part.grade.label} (${part.grade.rating.toFixed(1)}) without it` : "");
    return [paragraph(message), this.#listing("Remove", [...redundant, ...shades].map((part) => ({ name: part.name + grade(part), edit: removal(part) })))];
  }

  #suggestions({ message, suggestions }) {
    const all = button("Add them all", () => apply(...suggestions.map(({ edit }) => edit)), { className: "primary" });
    const showRest = (added) => {
      const rest = suggestions.filter((other) => other !== added);
      if (rest.length) fill($("#advice"), ...this.#suggestions({ message: "Still to add:", suggestions: rest }));
    };
    return [paragraph(message), suggestions.length > 1 && row(all), this.#listing("Add", suggestions, showRest)];
  }

  /** Each item has a `name` and an `edit`. */
  #listing(verb, items, applied) {
    const point = (place) => {
      this.pointed = place;
      this.redraw();
    };
    const placeOf = ({ clue, position, cells }) => clue ?? work.view.clues[position]?.fields ?? { cells: cells.map((cell) => board.name(cell)) };
    const line = (item) =>
      element(
        "li",
        { onpointerenter: () => point(placeOf(item.edit)), onpointerleave: () => point({}) },
        element("span", {}, capital(item.name)),
        button(verb, () => apply(item.edit).then(() => applied?.(item))),
      );
    return element("ul", { className: "listing" }, ...items.map(line));
  }
}

const apply = async (...edits) => warn(await work.edit(...edits));

export const findings = new Findings();
