// "Why?": narrowing the path to the steps that one cell's digit or shade depends on.

class Why {
  constructor(path, player) {
    this.path = path;
    this.player = player;
    this.opened = [];
    this.heading = $("#steps h2").textContent;
    $("#why-cell").append(...path.cells.map((cell) => new Option(path.name(cell), cell)));
  }

  /** `about` is "digits" or "shades"; by default the digit, if a step places it. */
  ask(cell, about) {
    const { path } = this;
    const answers = ["digits", "shades"].filter((list) => path.settler(cell, list));
    const list = about ?? answers[0];
    const last = list && path.settler(cell, list);
    const needed = last ? path.closure([last]) : null;
    const noun = (kind) => kind.slice(0, -1);
    const others = answers.filter((other) => other !== list);
    this.narrow(needed, `The steps behind ${path.name(cell)}`);
    $("#why").hidden = false;
    $("#why-cell").value = cell;
    $("#why [role=status]").textContent = last
      ? `Why ${path.name(cell)}? Its ${noun(list)} takes ${needed.size} of the ${path.tops.length - 2} steps.`
      : `${path.name(cell)} is ${path.givens.has(cell) ? "given" : "not settled by these steps"}.`;
    $("#why-choices").replaceChildren(
      ...others.map((other) => html("button", { onclick: () => this.ask(cell, other) }, `Its ${noun(other)}`)),
    );
    this.player.go(last);
  }

  close() {
    $("#why").hidden = true;
    $("#why-cell").value = "";
    this.narrow(null);
    this.player.refresh();
  }

  narrow(needed, heading) {
    $("#steps h2").textContent = needed ? heading : this.heading;
    this.player.only = needed;
    for (const run of this.opened) run.open = false;
    for (const frame of this.path.tops.slice(1, -1)) {
      const unused = Boolean(needed) && !needed.has(frame);
      frame.item.hidden = unused;
      this.player.bars[frame.number - 1]?.classList.toggle("unused", unused);
    }
    this.opened = needed ? $$(".routine:not([open])") : [];
    for (const run of this.opened) run.open = true;
    $("#steps").classList.toggle("narrowed", Boolean(needed));
  }
}
