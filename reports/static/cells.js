// What the cells hold at a frame: shades, digits, candidates and the letters of related cells.

// Only letters whose two cases look different, and that are not the tags of renbans and nabners.
const FAMILY_LETTERS = "ABDEFGHQT";
const TWIN_LETTERS = "αβγδεζηθλμπστφψω";
const FAMILY_COLOURS = 6;
const SHADE_MARK = [23.5, -23.5];

class Contents {
  constructor(path, geometry, frame) {
    Object.assign(this, { path, geometry, frame });
    this.masks = path.after(frame);
    this.story = [...path.history(frame), frame];
    this.digits = new Map();
    for (const [cell, digit] of path.entered) this.digits.set(cell, [digit, ""]);
    for (const [cell, digit] of path.givens) this.digits.set(cell, [digit, "given"]);
    for (const step of this.story) {
      const style = step.parent ? "supposed" : step === frame || frame.gained?.includes(step) ? "fresh" : "";
      for (const [cell, rank] of step.digits) this.digits.set(cell, [rank + path.low, style]);
    }
  }

  *shades() {
    const { path, frame } = this;
    for (const cell of path.cells) {
      const shaded = path.shadeOf(this.masks[cell]) ?? path.shadeOf(frame.masks[cell]);
      if (shaded === null) continue;
      const at = this.geometry.centre(cell);
      const corner = shifted(at, ...SHADE_MARK);
      yield square(shaded ? "shaded" : "unshaded", at, CELL);
      if (frame.parent && path.shadeOf(frame.top.masks[cell]) === null) yield stripes(at);
      yield shaded ? square("shaded-mark", corner, 5) : disc("unshaded-mark", corner, 2.5);
    }
  }

  /** Digits, and candidates: always where the step turns on them or the player pencilled, elsewhere if at most `pencil` remain. */
  *writing(pencil) {
    const { frame } = this;
    const marked = frame.candidates.concat(linkEnds(frame));
    const focus = new Set([...frame.pencilled, ...[...frame.removals, ...marked].map(([cell]) => cell)]);
    if (!frame.shades.length && !frame.relations.length) for (const cell of frame.cells) focus.add(cell);
    for (const cell of this.path.cells) {
      const [digit, style] = this.digits.get(cell) ?? [];
      const shown = focus.has(cell) || this.path.pencilled.has(cell) || this.digitsLeft(cell) <= pencil;
      if (digit !== undefined) yield writing(`digit ${style}`, this.geometry.centre(cell), digit);
      else if (shown) yield* this.candidates(cell, focus.has(cell), marked);
    }
    yield* this.letters();
  }

  digitsLeft(cell) {
    const [light, dark] = this.path.sides(this.masks[cell]);
    return (light | dark).toString(2).replaceAll("0", "").length;
  }

  *candidates(cell, inFocus, marked) {
    const { path, geometry, frame } = this;
    const [before, after] = [frame.masks[cell], this.masks[cell]].map((mask) => path.sides(mask));
    const undecided = after.every(Boolean);
    const radius = geometry.pitch / 2;
    for (let rank = 0; rank < path.size; rank += 1) {
      const [was, now] = [before, after].map((sides) => sides.map((ranks) => Boolean((ranks >> rank) & 1)));
      if (!was.includes(true)) continue;
      const at = geometry.candidate(cell, rank);
      const gone = !now.includes(true);
      if (undecided && now[0] !== now[1]) {
        const fresh = was[0] === was[1] ? " fresh" : "";
        yield now[1] ? square(`only-shaded${fresh}`, at, 2 * radius - 1.5) : disc(`only-unshaded${fresh}`, at, radius - 0.4);
      }
      if (!gone && marked.some((mark) => mark[0] === cell && mark[1] === rank)) yield disc("marked", at, radius + 0.3);
      const style = `candidate${gone ? " gone" : inFocus ? "" : " faint"}${path.size > 9 ? " small" : ""}`;
      yield writing(style, at, rank + path.low);
      if (gone) yield polyline("strike", [shifted(at, 1 - radius, radius - 1), shifted(at, radius - 1, 1 - radius)]);
    }
  }

  /** Letters above for cells whose shades are related, and Greek ones below for cells whose digits are equal. */
  *letters() {
    const mark = (cell, letters, family, down) => {
      const letter = letters[family % letters.length] + (Math.floor(family / letters.length) || "");
      return writing(`kin kin-${family % FAMILY_COLOURS}`, shifted(this.geometry.centre(cell), 23, down), letter);
    };
    for (const [cell, { family, side }] of families(this.story.flatMap((step) => step.relations))) {
      if (this.path.shadeOf(this.masks[cell]) === null) yield mark(cell, side ? FAMILY_LETTERS.toLowerCase() : FAMILY_LETTERS, family, -22);
    }
    const placed = new Set(this.story.flatMap((step) => step.digits.map(([cell]) => cell)));
    for (const [cell, { family }] of families(this.story.flatMap((step) => step.twins.map((pair) => [...pair, false])))) {
      if (!placed.has(cell)) yield mark(cell, TWIN_LETTERS, family, 22);
    }
  }
}

/** Every candidate that a link starts or ends at. */
function linkEnds(frame) {
  return frame.links.flatMap(([cells, rank, otherCells, otherRank]) => [
    ...cells.map((cell) => [cell, rank]),
    ...otherCells.map((cell) => [cell, otherRank]),
  ]);
}

function stripes(at) {
  const half = CELL / 2;
  const runs = [];
  for (let along = -CELL + 12; along < CELL; along += 12) {
    const [near, far] = [Math.max(-half, along - half), Math.min(half, along + half)];
    runs.push([shifted(at, near, far), shifted(at, far, near)]);
  }
  return polyline("stripes", ...runs);
}
