// How a link was read, and giving a rule to the drawings that were not.

import { board } from "./board.js";
import { $, button, capital, element, fill, option, paragraph, row, spoken } from "./dom.js";
import { ask } from "./server.js";
import { work } from "./work.js";

class Reading {
  look = null;

  start(forms, redraw) {
    Object.assign(this, { forms, redraw });
    work.on("change", () => this.#show());
  }

  get #drawings() {
    return work.now.link?.reading.drawings ?? [];
  }

  *shapes() {
    for (const { look, fields } of this.#drawings) {
      const points = board.pointsOf(fields);
      if (points.length) yield board.trail(`unread${look === this.look ? " chosen" : ""}`, points);
    }
  }

  /** Whether there is an unread drawing at this point. */
  press([x, y]) {
    const isNear = (at) => Math.hypot(at[0] - x, at[1] - y) < 0.55 * CELL;
    const drawn = this.#drawings.find(({ fields }) => board.pointsOf(fields).some(isNear));
    if (drawn) this.#choose(drawn.look);
    return Boolean(drawn);
  }

  #choose(look) {
    this.look = look;
    this.#show();
    this.redraw();
    $("#reading").scrollIntoView({ block: "nearest" });
  }

  #show(fault) {
    const { link } = work.now;
    $("#reading").hidden = !link;
    if (!link) return;
    const { understood, unread, objection } = link.reading;
    const looks = [...new Set(this.#drawings.map(({ look }) => look))];
    const list = (title, items, open) => items.length && element("details", { open }, element("summary", {}, `${title} (${items.length})`), element("ul", {}, ...items.map((item) => element("li", {}, capital(item)))));
    fill(
      $("#reading"),
      element("div", { className: "row spread" }, element("h2", {}, "How the link was read"), button("Done", () => work.change({ link: null }).then(this.redraw))),
      objection && paragraph(objection, "fault"),
      list("Understood", understood, !looks.length && !unread.length),
      list("Not understood", unread, true),
      paragraph(looks.length ? "These drawings have no rule yet. Click one, here or on the grid." : "Every drawing was read."),
      row(...looks.map((look) => button(capital(look), () => this.#choose(look), { ariaPressed: String(look === this.look) }))),
      looks.includes(this.look) && this.#rules(),
      fault && paragraph(fault, "fault"),
    );
  }

  #rules() {
    const types = Object.keys(this.forms).filter((type) => this.forms[type].placing !== "everywhere").sort();
    const select = element("select", { id: "rule-of-look", ariaLabel: "Its rule" }, option("", `Each ${this.look} is a…`), ...types.map((type) => option(type, spoken(type))));
    select.onchange = () => this.#give(this.look, select.value);
    return select;
  }

  async #give(look, type) {
    const { text, link } = work.now;
    const { result, error } = await ask("give_rule", { text, source: link.source, looks: link.looks, look, type });
    if (error) return this.#show(error.message);
    await work.change({ text: result.text, link: { ...link, looks: { ...link.looks, [look]: type }, reading: result.reading } });
    const left = result.reading.drawings.some((drawn) => drawn.look === look);
    return this.#show(left && `Not every ${look} fits that rule.`);
  }
}

export const reading = new Reading();
