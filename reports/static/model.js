// The path as frames: the opening position, every step and sub-step in reading order, and the end.

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const LISTS = [
  "changes", "rests", "clues", "premises", "pencilled", "ties", "digits", "removals", "shades", "relations", "twins",
  "areas", "otherAreas", "cells", "candidates", "links", "traces", "badges", "implications",
];

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class Path {
  constructor(data, items) {
    this.size = data.size;
    this.low = data.low;
    this.separate = data.separate;
    this.shadeWords = data.shadeWords;
    this.cells = Array.from({ length: data.size ** 2 }, (_, cell) => cell);
    this.givens = new Map(data.givens);
    this.entered = new Map(data.entered);
    this.pencilled = new Set(data.pencilled);
    this.quantities = new Map(data.quantities.map(([variable, cell, lastStep]) => [variable, { cell, lastStep }]));
    this.lemmas = data.lemmas;
    this.allRanks = 2 ** data.size - 1;
    this.frames = [{ kind: "opening" }, ...data.frames, { ...data.end, kind: "end" }];
    this.tops = [];
    this.byItem = new Map();
    this.frames.forEach((frame, index) => this.adopt(frame, index, items[index - 1]));
    this.frames[0].masks = this.frames[1].masks;
    this.byId = new Map(this.frames.map((frame) => [frame.id, frame]));
  }

  /** Give a frame its candidates, its item in the list of steps, and its place among the other frames. */
  adopt(frame, index, item) {
    for (const name of LISTS) frame[name] ??= [];
    const masks = index ? this.frames[index - 1].masks.slice() : new Uint32Array(this.cells.length);
    for (const [change, ...cells] of frame.changes) for (const cell of cells) masks[cell] ^= change;
    const parent = item && this.byItem.get(item.parentElement.closest("li"));
    const siblings = parent ? parent.inner : this.tops;
    Object.assign(frame, { index, item, masks, parent, inner: [], top: parent?.top ?? frame });
    frame.follows = frame.kind === "assume" || (this.separate && !parent) ? null : siblings.at(-1);
    frame.number = parent ? `${parent.number}.${siblings.length + 1}` : siblings.length;
    frame.id = item ? `step-${frame.number}` : frame.kind;
    siblings.push(frame);
    if (item) this.byItem.set(item, frame);
  }

  /** The frames whose conclusions hold when this one starts, earliest first. */
  history(frame) {
    const found = [];
    for (let level = frame; level; level = level.parent) {
      for (let earlier = level.follows; earlier; earlier = earlier.follows) found.push(earlier);
    }
    return found.reverse();
  }

  /** A frame for the position that the steps with these numbers lead to. All that they settle is `gained`. */
  outcome(first, last) {
    const { masks, top } = this.tops[last + 1];
    const lists = Object.fromEntries(LISTS.map((name) => [name, []]));
    return { ...lists, kind: "outcome", inner: [], masks, top, follows: this.tops[last], gained: this.tops.slice(first, last + 1) };
  }

  /** The suppositions in force at a frame, outermost first. */
  suppositions(frame) {
    return [...this.history(frame), frame].filter((other) => other.kind === "assume");
  }

  /** What is known of the quantities that this frame or a later step speaks of. */
  badges(frame) {
    const latest = new Map();
    for (const step of [...this.history(frame), frame]) {
      for (const [variable, label, words, fresh] of step.badges) {
        const { cell, lastStep } = this.quantities.get(variable);
        const role = step !== frame ? "" : !fresh ? "relied-on" : frame.parent ? "supposed" : "fresh";
        if (lastStep >= frame.top.number) latest.set(variable, { cell, label, words, role });
      }
    }
    return [...latest.values()];
  }

  /** The quantities and lemmas at a cell that still matter at a step, each with the steps that establish it. */
  notes(cell, top) {
    const notes = new Map();
    for (const step of [...this.history(top), top]) {
      for (const [variable, , words] of step.badges.filter(([, , , fresh]) => fresh)) {
        const quantity = this.quantities.get(variable);
        if (quantity.cell !== cell || quantity.lastStep < top.number) continue;
        notes.set(variable, { words, steps: [...(notes.get(variable)?.steps ?? []), step] });
      }
    }
    const lemmas = this.lemmas.filter(([cells, , first, last]) => cells.includes(cell) && first <= top.number && top.number <= last);
    return [...notes.values(), ...lemmas.map(([, words, first]) => ({ words, steps: [this.tops[first]] }))];
  }

  /** The candidates once a frame's own conclusions are drawn. */
  after(frame) {
    const masks = frame.masks.slice();
    for (const [cell, mask] of frame.removals) masks[cell] &= ~mask;
    for (const [cell, shaded] of frame.shades) masks[cell] &= shaded ? ~this.allRanks : this.allRanks;
    return masks;
  }

  /** The sets of ranks that a mask allows when unshaded, and when shaded. */
  sides(mask) {
    return [mask & this.allRanks, mask >>> this.size];
  }

  /** Whether a cell with this mask is shaded; null while that is open. */
  shadeOf(mask) {
    const [light, dark] = this.sides(mask);
    return this.shadeWords && !light !== !dark ? !light : null;
  }

  name(cell) {
    return `r${Math.floor(cell / this.size) + 1}c${(cell % this.size) + 1}`;
  }

  cellNamed(name) {
    return this.cells.find((cell) => this.name(cell) === name);
  }

  /** The step that concludes a cell's entry in `list`, which is "digits" or "shades". */
  settler(cell, list) {
    return this.tops.find((frame) => frame[list].some(([other]) => other === cell));
  }

  /** These steps, and all that they rest on. */
  closure(frames) {
    const needed = new Set(frames);
    for (const frame of needed) for (const place of frame.rests) needed.add(this.tops[place + 1]);
    return needed;
  }
}

/** Join related cells into families. Each cell gets its family's number, and one of the family's two sides. */
function families(relations) {
  const members = new Map();
  for (const [cell, other, opposite] of relations) {
    const used = new Set([...members.values()].map(({ family }) => family));
    let free = 0;
    while (used.has(free)) free += 1;
    for (const end of [cell, other]) if (!members.has(end)) members.set(end, { family: Infinity, side: false });
    const [kept, joined] = [members.get(cell), members.get(other)].sort((a, b) => a.family - b.family || 0);
    if (kept.family === Infinity) kept.family = free;
    const flip = (kept.side !== joined.side) !== opposite;
    const moved = joined.family === Infinity ? [joined] : [...members.values()].filter((m) => m.family === joined.family);
    for (const member of moved) Object.assign(member, { family: kept.family, side: member.side !== flip });
  }
  return members;
}
