/** Small labelled parts that the bars and the panels share. */

import { button, element, setAttribute } from "../dom.js";
import { icon } from "./icons.js";

/**
 * A button of the bars: an icon over a word.
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} name
 * @param {() => void} act
 * @param {string} [word] What it shows of its name.
 */
export function command(picture, name, act, word = name.split(" ")[0]) {
  const attributes = { class: `kw-command kw-do-${picture}`, "aria-label": name, title: name };
  return button(attributes, act, icon(picture), element("span", {}, word));
}

/**
 * A button of a panel or a message. It does nothing while it is disabled.
 * @type {(label: string, act: () => void, isPrimary?: boolean) => HTMLButtonElement}
 */
export function action(label, act, isPrimary = false) {
  const attributes = { class: isPrimary ? "kw-action kw-primary" : "kw-action" };
  const node = button(attributes, () => node.hasAttribute("aria-disabled") || act(), label);
  return node;
}

/** @type {(name: string, act: () => void) => HTMLElement} */
export const closeButton = (name, act) =>
  button({ class: "kw-close", "aria-label": name, title: name }, act, icon("close"));

/**
 * Not `disabled`: that would drop the focus, and clicks that outrun Python's answers.
 * @type {(node: Element, isEnabled: boolean) => void}
 */
export const setEnabled = (node, isEnabled) =>
  setAttribute(node, "aria-disabled", !isEnabled && "true");

/** @param {(Node | string)[]} buttons */
export const actionRow = (...buttons) => element("div", { class: "kw-actions" }, ...buttons);

/** @type {(caption: string, ...parts: (Node | string)[]) => HTMLElement} */
export const section = (caption, ...parts) =>
  element("div", { class: "kw-section" }, element("p", { class: "kw-caption" }, caption), ...parts);

/** @param {(Node | string)[]} parts */
export const note = (...parts) => element("p", { class: "kw-note" }, ...parts);

/** @param {string} name */
export function figure(name, text = "") {
  const value = element("b", {}, text);
  const attributes = { "data-figure": name.toLowerCase() };
  return { node: element("div", attributes, element("span", {}, name), " ", value), value };
}

/** @param {{node: HTMLElement}[]} figures */
export const figureRow = (...figures) =>
  element("div", { class: "kw-figures" }, ...figures.map(({ node }) => node));

/**
 * A table whose first row and first column are headings.
 * @type {(headings: string[], rows: (Node | string)[][]) => HTMLElement}
 */
export function grid(headings, rows) {
  const head = headings.map((text) => element(text ? "th" : "td", {}, text));
  const body = rows.map(([name, ...cells]) => [
    element("th", { scope: "row" }, name),
    ...cells.map((cell) => element("td", {}, cell)),
  ]);
  const lines = [head, ...body].map((cells) => element("tr", {}, ...cells));
  return element("table", { class: "kw-grid" }, ...lines);
}

/**
 * @param {string} label
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(label, onChange) {
  const input = element("input", { type: "checkbox", role: "switch", class: "kw-switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, node: element("label", { class: "kw-row" }, element("span", {}, label), input) };
}

/**
 * @param {string} label
 * @param {(value: string) => void} onChange
 */
export function choice(label, onChange) {
  const select = element("select", { "aria-label": label });
  select.addEventListener("change", () => onChange(select.value));
  const list = whenChanged((/** @type {string[][]} */ entries) =>
    select.replaceChildren(...entries.map(([value, name]) => new Option(name, value))),
  );
  /** @type {(entries: string[][], value: string) => void} The entries are values and names. */
  const show = (entries, value) => {
    // A cell may have chosen one that is not on the list.
    list(entries.some(([each]) => each === value) ? entries : [...entries, [value, value]]);
    if (select.value !== value) select.value = value;
  };
  return { show, node: element("label", { class: "kw-row" }, element("span", {}, label), select) };
}

/**
 * Pages, of which one shows at a time.
 * @param {Record<string, HTMLElement[]>} contents
 */
export function tabs(contents) {
  const pages = Object.entries(contents).map(([name, parts], index) => ({
    tab: button({ role: "tab" }, () => show(index), name),
    page: element("div", { role: "tabpanel", "aria-label": name }, ...parts),
  }));
  const show = (/** @type {number} */ chosen) => {
    for (const [index, { tab, page }] of pages.entries()) {
      setAttribute(tab, "aria-selected", String(index === chosen));
      page.hidden = index !== chosen;
    }
  };
  const list = element("div", { role: "tablist" }, ...pages.map(({ tab }) => tab));
  list.addEventListener("keydown", ({ key, target }) => {
    const step = { ArrowLeft: pages.length - 1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = (pages.findIndex(({ tab }) => tab === target) + step) % pages.length;
    show(next);
    pages[next].tab.focus();
  });
  return { show, nodes: [list, ...pages.map(({ page }) => page)] };
}

/**
 * Wraps a function that builds nodes, so that they last, and keep the focus, while its data does.
 * @template Data
 * @param {(data: Data) => void} build
 * @returns {(data: Data) => void}
 */
export function whenChanged(build) {
  let last = "";
  return (data) => {
    const text = JSON.stringify(data);
    if (text !== last) build(data);
    last = text;
  };
}
