// Drawing a frame on a board: its contents, then the parts that the cells play in the step.

const LONGEST_NUMBERED_TRIAL = 16;
const MOST_FRAMED_APART = 6;

const concluded = (frame) => [
  ...[frame.digits, frame.removals, frame.shades].flat().map(([cell]) => cell),
  ...[...frame.relations, ...frame.twins].flatMap(([cell, other]) => [cell, other]),
];

/** Where a contradiction lies, unless that is a whole house. */
const breakingCells = (frame) => (frame.cells.length || frame.areas.length ? frame.cells : frame.premises);

class Board {
  constructor(path, element) {
    this.path = path;
    this.element = element;
    this.geometry = new Geometry(path.size, element.classList.toggle("cramped", Boolean($(".corner", element))));
    this.flagged = $$(".flagged", element);
    this.writtenAtFirst = $$("[data-layer=digits] > *", element);
    this.citedAtFirst = $$(".cited", element).map((clue) => Number(clue.dataset.clue));
  }

  fill(layer, shapes) {
    $(`[data-layer=${layer}]`, this.element).replaceChildren(...shapes);
  }

  /** `pencil` is the most candidates that a cell outside the step may show. */
  draw(frame, pencil) {
    const contents = new Contents(this.path, this.geometry, frame);
    this.frame = frame;
    this.fill("shades", contents.shades());
    this.fill("areas", this.areas(frame));
    this.fill("roles", frame.item ? this.roles(frame) : frame.gained ? this.gains(frame) : this.flagged);
    const writings = frame.kind === "opening" ? this.writtenAtFirst : [...contents.writing(pencil)];
    this.fill("digits", writings);
    // A chapter's picture is too small for badges.
    const badges = frame.gained ? [] : this.path.badges(frame);
    this.fill("badges", badges.length ? placeBadges(badges, this.geometry, this.smallMarks, writings) : []);
    this.fill("links", [this.traces, this.links, this.implications, this.storyline].flatMap((part) => [...part.call(this, frame)]));
    this.cite();
    this.element.classList.toggle("supposing", Boolean(frame.parent));
    const name = frame.item ? `The board at step ${frame.number}` : "The board";
    const spoken = badges.filter(({ role }) => role).map(({ words }) => words);
    this.element.setAttribute("aria-label", spoken.length ? `${name}. ${spoken.join(" ")}` : name);
  }

  /** Light these clues and dim the rest; by default, those of the frame. */
  cite(clues = this.frame?.item || this.frame?.gained ? this.frame.clues : this.citedAtFirst) {
    const drawn = $$("[data-clue]", this.element);
    for (const clue of drawn) clue.classList.toggle("cited", clues.includes(Number(clue.dataset.clue)));
    this.element.classList.toggle("citing", Boolean(this.frame?.item || this.frame?.gained || $(".cited", this.element)));
  }

  point(cell) {
    this.fill("pointer", cell === undefined ? [] : [square("pointed", this.geometry.centre(cell), CELL - 2, 5)]);
  }

  cellUnder(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return this.geometry.cellAt(x, y);
  }

  *areas(frame) {
    for (const [style, areas] of [["area", frame.areas], ["other-area", frame.otherAreas]]) {
      for (const cell of new Set(areas.flat())) yield square(`${style} tint`, this.geometry.centre(cell), CELL);
    }
  }

  /** The digits of a chapter have their own colour. Its shades get an outline. */
  *gains(frame) {
    const cells = frame.gained.flatMap((step) => step.shades.map(([cell]) => cell));
    if (cells.length) yield polyline("conclusion", ...this.geometry.border(cells));
  }

  *roles(frame) {
    const { geometry } = this;
    for (const cells of frame.otherAreas) yield polyline("other-area edge", ...geometry.border(cells));
    const broken = frame.kind === "contradiction";
    for (const cells of frame.areas) yield polyline(`area edge${broken ? " broken" : ""}`, ...geometry.border(cells));
    const results = new Set(concluded(frame));
    const culprits = broken ? breakingCells(frame) : [];
    for (const cell of new Set([...frame.premises, ...frame.cells])) {
      if (!results.has(cell)) yield brackets(`premise${culprits.includes(cell) ? " broken" : ""}`, geometry.centre(cell));
    }
    const related = frame.relations.length && !frame.shades.length && !frame.removals.length;
    const style = frame.kind === "assume" ? " assumed" : related ? " related" : "";
    if (results.size > MOST_FRAMED_APART) yield polyline(`conclusion${style}`, ...geometry.border([...results]));
    else for (const cell of results) yield square(`conclusion${style}`, geometry.centre(cell), CELL - 5, 4);
  }

  /** Where the clues have dots and small writing, which no badge should hide. */
  get smallMarks() {
    return (this.markBoxes ??= $$(`.clue :is(${SMALL_MARKS})`, this.element).map((mark) => mark.getBBox()));
  }

  /** An implication that the step proves or cites: an arrow from what it supposes to each cell that follows. */
  *implications(frame) {
    const centre = (cell) => this.geometry.centre(cell);
    for (const [conditions, results, fresh] of frame.implications) {
      const style = fresh ? " fresh" : "";
      for (const cell of conditions) yield square("conclusion assumed", centre(cell), CELL - 5, 4);
      for (const cell of results.filter((other) => !conditions.includes(other))) {
        const [from, to] = [centre(conditions[0]), centre(cell)];
        const [tail, tip] = [towards(from, to, 22), towards(to, from, 22)];
        if (fresh) yield square("conclusion implied", to, CELL - 5, 4);
        yield polyline(`implication${style}`, [tail, tip], arrowhead(tip, tail, 9));
      }
    }
  }

  *traces(frame) {
    const tie = ([cell, other, opposite]) => [opposite ? "opposite" : "alike", [cell, other]];
    const ends = (cells) => String([cells[0], cells.at(-1)].sort());
    const traced = new Set(frame.traces.map(([, cells]) => ends(cells)));
    const ties = frame.ties.map(tie).filter(([, cells]) => !traced.has(ends(cells)));
    for (const [kind, cells] of [...frame.traces, ...ties]) yield* this.trace(kind, cells, "");
    for (const [kind, cells] of frame.relations.map(tie)) yield* this.trace(kind, cells, " fresh");
  }

  /** A line from cell to cell, broken at the centres so that digits stay clear. */
  *trace(kind, cells, style) {
    const points = cells.map((cell) => this.geometry.centre(cell));
    const legs = points.slice(1).map((to, at) => [towards(points[at], to, 17), towards(to, points[at], 17)]);
    if (!legs.length) return;
    const heads = kind === "sight" ? legs.map(([from, to]) => arrowhead(to, from, 7)) : [];
    yield polyline(`trace ${kind}${style}`, ...legs, ...heads);
    if (kind !== "alike" && kind !== "opposite") return;
    for (const leg of legs) {
      const at = this.clearOfDigits(...leg);
      yield disc(`tie${style}`, at, 7.5);
      yield writing(`tie-sign${style}`, at, kind === "alike" ? "=" : "≠");
    }
  }

  /** The point nearest the middle of a line where a sign hides no digit. */
  clearOfDigits(from, to) {
    const { geometry } = this;
    const points = [0, 8, -8, 16, -16, 24, -24, 32, -32].map((along) => towards(mean([from, to]), to, along));
    const clear = ([x, y]) => {
      const [middleX, middleY] = geometry.centre(geometry.cellAt(x, y));
      return Math.max(Math.abs(x - middleX), Math.abs(y - middleY)) > 20;
    };
    return points.find(clear) ?? points[0];
  }

  *links(frame) {
    const { geometry } = this;
    const radius = geometry.pitch / 2 + 0.5;
    for (const [cells, rank, otherCells, otherRank, strong] of frame.links) {
      const groups = [[cells, rank], [otherCells, otherRank]].map(([group, digit]) =>
        group.map((cell) => geometry.candidate(cell, digit)),
      );
      for (const group of groups) if (group.length > 1) yield polyline("group", group);
      const pairs = groups[0].flatMap((from) => groups[1].map((to) => [from, to]));
      const span = ([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]);
      const [from, to] = pairs.sort((a, b) => span(a) - span(b))[0];
      // A bow keeps the link off the candidates that lie between its ends.
      const bow = towards(mean([from, to]), to, 0, Math.min(34, 12 + span([from, to]) / 9));
      const d = `M${towards(from, bow, radius)}Q${bow} ${towards(to, bow, radius)}`;
      yield svg("path", `link ${strong ? "strong" : "weak"}`, { d });
    }
  }

  /** A short trial at a glance: where it starts, the order in which cells follow, and where it breaks. */
  *storyline(frame) {
    if (frame.inner.length > LONGEST_NUMBERED_TRIAL) return;
    const labels = new Map();
    const oneCase = frame.inner.filter((step) => step.kind === "assume").length === 1;
    let count = 0;
    for (const step of frame.inner) {
      const broken = step.kind === "contradiction";
      const area = broken && !step.cells.length && step.areas[0];
      if (area) yield polyline("area edge broken", ...this.geometry.border(area));
      const measured = step.badges.map(([variable]) => this.path.quantities.get(variable).cell);
      const cell = (area || (broken ? breakingCells(step) : concluded(step)))[0] ?? measured[0];
      const label = step.kind === "assume" ? "?" : broken ? "×" : oneCase ? (count += 1) : "";
      if (cell !== undefined && label) labels.set(cell, new Set(labels.get(cell)).add(label));
    }
    for (const [cell, own] of labels) {
      for (const [turn, label] of [...own].slice(0, 4).entries()) {
        const at = shifted(this.geometry.centre(cell), -23 + 15 * turn, 27);
        yield disc(label === "×" ? "beat broken" : "beat", at, 7.5);
        yield writing("beat-label", at, label);
      }
    }
  }
}

function brackets(style, at) {
  const [far, near] = [CELL / 2 - 3, CELL / 2 - 13];
  const corner = ([x, y]) => [[far, near], [far, far], [near, far]].map(([dx, dy]) => shifted(at, x * dx, y * dy));
  return polyline(style, ...[[1, 1], [1, -1], [-1, 1], [-1, -1]].map(corner));
}
