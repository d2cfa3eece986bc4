// The form of a clue. Its fields come from the server, which reads them from the clue's model.

import { $, button, element, fill, option, paragraph, row, spoken } from "./dom.js";

const PLACE = ["cells", "side", "index"];
const HOW = {
  line: "Drag along its cells.",
  diagonal: "Drag along its cells, from the edge inward.",
  area: "Drag over its cells.",
  cell: "Click a cell, or drag over several.",
  edge: "Click the edge between two cells.",
  corner: "Click the corner where four cells meet.",
  outside: "Click the margin beside a row or column.",
  everywhere: "It holds in the whole grid.",
};

export const isPlaced = (clue) => PLACE.some((name) => name in clue);

/** What the next clue of the same kind keeps: all but its place and what is written on it. */
export function withoutPlace(clue, model) {
  const own = model.fields.filter((field) => field.is_label || field.kind === "cells").map((field) => field.name);
  return Object.fromEntries(Object.entries(clue).filter(([name]) => !own.includes(name) && !PLACE.includes(name)));
}

/** `draft` has the `clue`, its `name` and `rule` if it is on the grid, and a `fault`. `on` has `change`, `submit` and `remove`. */
export function showForm(draft, model, on) {
  const { clue, name, rule, fault } = draft;
  const form = $("#form");
  const focused = form.contains(document.activeElement) ? document.activeElement : null;
  const isMain = (field) => field.name in clue || !(field.modifier || PLACE.includes(field.name));
  const inputs = (fields) => element("div", { className: "fields" }, ...fields.map((field) => input(field, clue, on.change)));
  const [main, more] = [true, false].map((wanted) => model.fields.filter((field) => isMain(field) === wanted));
  const open = Boolean(form.querySelector("details")?.open);
  const addable = !name && (model.placing === "everywhere" || isPlaced(clue) || clue.each || clue.over);
  for (const old of form.elements) old.onchange = old.onblur = null;
  fill(
    form,
    element("b", {}, name ?? spoken(model.type)),
    name && rule && paragraph(rule),
    paragraph(name && isPlaced(clue) ? `For another: ${HOW[model.placing].toLowerCase()}` : HOW[model.placing], "quiet"),
    main.length && inputs(main),
    more.length && element("details", { open }, element("summary", {}, "More fields"), inputs(more)),
    fault && paragraph(fault, "fault"),
    (name || addable) && row(name ? button("Remove", on.remove, { title: "Delete" }) : button("Add", on.submit, { className: "primary" })),
  );
  form.onsubmit = (event) => event.preventDefault();
  if (focused?.name) resume(focused, form.elements.namedItem(focused.name));
}

/** An answer from the server must not take away what is being typed. */
function resume(old, field) {
  field?.focus({ preventScroll: true });
  if (field?.type !== "text") return;
  if (old.value !== old.defaultValue) field.value = old.value;
  field.setSelectionRange(old.selectionStart, old.selectionEnd);
}

export function focusField(name) {
  const field = $("#form").elements.namedItem(name);
  field?.focus({ preventScroll: true });
  field?.select?.();
}

/** The field for further cells, such as a clone's copy, if the setter is in it. A drag then fills that. */
export function focusedCellField(model) {
  const { name } = document.activeElement;
  return model.fields.find((field) => field.name === name && field.kind === "cells" && name !== "cells")?.name;
}

function input(field, clue, change) {
  const { name, kind } = field;
  const value = clue[name];
  let control;
  if (kind === "switch") {
    control = element("input", { name, type: "checkbox", checked: Boolean(value ?? field.default) });
  } else if (kind === "choice") {
    control = element("select", { name }, option("", field.default ?? ""), ...field.choices.filter((choice) => choice !== field.default).map((choice) => option(choice)));
    control.value = value ?? "";
  } else {
    const text = typeof value === "object" ? JSON.stringify(value) : (value ?? "");
    control = element("input", { name, type: "text", defaultValue: text, placeholder: field.default ?? "", autocomplete: "off" });
  }
  const commit = () => change(name, read(field, control));
  if (control.type !== "text") control.onchange = commit;
  else
    control.onblur = () => {
      if (control.value === control.defaultValue) return;
      control.defaultValue = control.value;
      commit();
    };
  control.onkeydown = (event) => {
    if (event.key !== "Enter" || control.type !== "text") return;
    event.preventDefault();
    $("#picture").focus({ preventScroll: true });
  };
  const label = spoken(name) + (field.required ? " *" : "");
  return element("label", { className: kind }, ...(kind === "switch" ? [control, label] : [label, control]));
}

/** Undefined for a field that is left at its default. */
function read(field, control) {
  if (field.kind === "switch") return control.checked === Boolean(field.default) ? undefined : control.checked;
  const text = control.value.trim();
  if (field.kind === "number" && /^-?\d{1,9}$/.test(text)) return Number(text);
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text || undefined;
  } catch {
    return text;
  }
}
