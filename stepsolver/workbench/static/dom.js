// Elements. Text is always set as text; only the server's own drawings are parsed as markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, label);
export const paragraph = (text, className = "") => element("p", { className }, text);
export const row = (...children) => element("div", { className: "row" }, ...children);
export const option = (value, label = value) => element("option", { value }, label);
export const fill = (parent, ...children) => parent.replaceChildren(...children.filter(Boolean));
export const drawing = (markup) => element("template", { innerHTML: markup }).content;
export const capital = (text) => (/^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));
export const spoken = (name) => capital(name.replaceAll(/[-_]/g, " "));
export const isTyping = (event) => event.target.matches("textarea, select, input:not([type=checkbox])");
export const pageAddress = (page) => URL.createObjectURL(new Blob([page], { type: "text/html" }));

/** Show a message at the top of the page, or with none take it away. */
export function warn(message = "") {
  Object.assign($("#alert"), { textContent: message, hidden: !message });
}
