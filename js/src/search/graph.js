import { fill, part, unpack } from "./frames.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A game's graph, beside the cards of the node that is chosen. */
export class Graph extends HTMLElement {
  async connectedCallback() {
    const [picture, ...tables] = await unpack(this);
    if (this.shadowRoot) return; // a notebook attaches an output again as it scrolls
    const root = fill(
      this,
      `<div class="graph"><div class="picture">${picture}</div><div class="chosen" aria-live="polite"></div></div>`,
    );
    const nodes = /** @type {SVGElement[]} */ ([...root.querySelectorAll("[data-node]")]);
    part(root, "svg").setAttribute("role", "radiogroup");

    /** @param {number} chosen */
    const choose = (chosen) => {
      part(root, ".chosen").innerHTML = tables[chosen];
      for (const [index, node] of nodes.entries()) {
        node.setAttribute("aria-checked", String(index === chosen));
        node.tabIndex = index === chosen ? 0 : -1;
      }
      for (const edge of root.querySelectorAll("[data-from]")) {
        edge.classList.toggle("out", edge.getAttribute("data-from") === nodes[chosen].dataset.node);
      }
    };

    for (const [index, node] of nodes.entries()) {
      node.setAttribute("role", "radio");
      node.addEventListener("click", () => choose(index));
      node.addEventListener("keydown", (event) => {
        if (!(event.key in STEPS)) return;
        event.preventDefault();
        const next = (index + STEPS[event.key] + nodes.length) % nodes.length;
        choose(next);
        nodes[next].focus();
      });
    }
    choose(0);
  }
}
