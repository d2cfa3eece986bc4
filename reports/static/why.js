// "Why?": narrowing the path to the steps that a cell's digit, shade, quantity or lemma depends on.

const NOUNS = { digits: "digit", shades: "shade" };

class Why {
  constructor(path, player) {
    this.path = path;
    this.player = player;
    this.opened = [];
    /** While an answer is showing, the frame that the reader came from. */
    this.origin = null;
    this.heading = $("#steps h2").textContent;
    $("#why-cell").append(...path.cells.map((cell) => new Option(path.name(cell), cell)));
  }

  /** The step on the board, or the one that the reader came from if that is later. */
  get seen() {
    const { top } = this.player.frame;
    return this.origin?.top.number > top.number ? this.origin.top : top;
  }

  /** Answer for what the reader has seen settled. What lies ahead is only offered, so that a stray tap spoils nothing. */
  ask(cell) {
    const { path } = this;
    const lists = this.settled(cell);
    const known = lists.find((list) => path.settler(cell, list).number <= this.seen.number);
    this.listNotes(cell);
    if (known) return this.answer(cell, known);
    const state = path.givens.has(cell) ? "given" : lists.length ? "not settled yet" : "not settled by these steps";
    this.say(cell, `${path.name(cell)} is ${state}.`, lists);
  }

  /** What else is known at the cell. On a touch screen, this is also how to read a badge. */
  listNotes(cell) {
    const line = ({ words, steps }) => {
      const onclick = () => this.say(cell, `That takes ${this.trace(cell, steps)}.`, this.settled(cell));
      return html("li", {}, `${words} `, html("button", { onclick }, "Why?"));
    };
    $("#why-notes").replaceChildren(...this.path.notes(cell, this.seen).map(line));
  }

  /** `list` is "digits" or "shades". */
  answer(cell, list) {
    const { path } = this;
    const words = `Why ${path.name(cell)}? Its ${NOUNS[list]} takes ${this.trace(cell, [path.settler(cell, list)])}.`;
    this.say(cell, words, this.settled(cell).filter((other) => other !== list));
  }

  /** Keep only these steps and what they rest on, and show the last. Returns how many that is, in words. */
  trace(cell, steps) {
    const { path, player } = this;
    const needed = path.closure(steps);
    this.origin ??= player.frame;
    this.narrow(needed, `The steps behind ${path.name(cell)}`);
    player.go(steps.at(-1));
    return `${needed.size} of the ${path.tops.length - 2} steps`;
  }

  settled(cell) {
    return Object.keys(NOUNS).filter((list) => this.path.settler(cell, list));
  }

  say(cell, words, offers) {
    const offer = (list) => html("button", { onclick: () => this.answer(cell, list) }, `Show its ${NOUNS[list]}`);
    $("#why").hidden = false;
    $("#why-cell").value = cell;
    $("#why [role=status]").textContent = words;
    $("#why-choices").replaceChildren(...offers.map(offer));
    $("#why-close").textContent = !this.origin ? "Close" : this.origin.item ? `Back to step ${this.origin.number}` : "Back";
  }

  /** Bring all the steps back, and go to `frame`. */
  close(frame = this.origin) {
    $("#why").hidden = true;
    $("#why-cell").value = "";
    this.origin = null;
    this.narrow(null);
    this.player.go(frame);
  }

  narrow(needed, heading) {
    $("#steps h2").textContent = needed ? heading : this.heading;
    this.player.only = needed;
    for (const fold of this.opened) fold.open = false;
    for (const frame of this.path.tops.slice(1, -1)) {
      const unused = Boolean(needed) && !needed.has(frame);
      frame.item.hidden = unused;
      this.player.bars[frame.number - 1]?.classList.toggle("unused", unused);
    }
    for (const chapter of $$(".chapter")) chapter.hidden = !$(".step:not([hidden])", chapter);
    this.opened = needed ? $$(".fold:not([open])") : [];
    for (const fold of this.opened) fold.open = true;
    $("#steps").classList.toggle("narrowed", Boolean(needed));
  }
}
