import { fill, part, unpack } from "./frames.js";

// A long run plays in strides, so that it takes half a minute at most.
const PLAY_MILLISECONDS = 30_000;
const SLOWEST_FRAME = 700;
const QUICKEST_FRAME = 200;
const REST_MILLISECONDS = 150;

/**
 * Buttons and a slider over a frame.
 * @param {HTMLElement} host
 * @param {number} last how many expansions there are
 * @param {(expansion: number) => void} ask for a frame, which comes back through `show`
 */
function stepper(host, last, ask) {
  const root = fill(
    host,
    `<div class="controls">
      <button class="play">Play</button><button class="back">Back</button>
      <button class="next">Next</button>
      <input type="range" min="1" max="${last}" value="1" aria-label="Expansion">
      <span class="waiting" role="status"></span>
    </div><div class="frame"></div>`,
  );
  const slider = /** @type {HTMLInputElement} */ (part(root, "input"));
  const pause = Math.max(QUICKEST_FRAME, Math.min(SLOWEST_FRAME, PLAY_MILLISECONDS / last));
  const stride = Math.ceil((last * pause) / PLAY_MILLISECONDS);
  let timer = 0;
  let resting = 0;

  /** @param {number} expansion */
  const goTo = (expansion) => {
    slider.valueAsNumber = expansion; // it stops at its ends
    ask(slider.valueAsNumber);
  };
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    part(root, ".play").textContent = "Play";
  };
  const advance = () => {
    goTo(slider.valueAsNumber + stride);
    if (slider.valueAsNumber === last || !host.isConnected) stop();
  };

  part(root, ".play").onclick = () => {
    if (timer) return stop();
    if (slider.valueAsNumber === last) goTo(1);
    timer = setInterval(advance, pause);
    part(root, ".play").textContent = "Pause";
  };
  /** @param {number} change */
  const step = (change) => () => {
    stop();
    goTo(slider.valueAsNumber + change);
  };
  part(root, ".back").onclick = step(-1);
  part(root, ".next").onclick = step(1);
  slider.oninput = step(0);

  /** @param {string} frame */
  const show = (frame) => {
    const [box, fresh] = [part(root, ".frame"), document.createElement("template")];
    fresh.innerHTML = frame;
    part(root, ".waiting").textContent = "";
    clearTimeout(resting);
    if (!slider.matches(":active")) return box.replaceChildren(fresh.content);
    // The cards take longest to paint, so during a drag they wait for the slider to rest.
    for (const [index, piece] of [...fresh.content.children].entries()) {
      const old = box.children[index];
      if (piece.className !== "cards") old.replaceWith(piece);
      else {
        old.classList.add("faint");
        resting = setTimeout(() => old.replaceWith(piece), REST_MILLISECONDS);
      }
    }
  };
  const wait = () => {
    part(root, ".waiting").textContent ||= "Stepping needs Python, which has not answered.";
  };
  return { slider, show, wait };
}

/** The explorer on a saved page, which holds its frames. */
export class Explorer extends HTMLElement {
  async connectedCallback() {
    const frames = await unpack(this);
    if (this.shadowRoot) return;
    const { show } = stepper(this, frames.length, (expansion) => show(frames[expansion - 1]));
    show(frames[0]);
  }
}

/**
 * The explorer as a widget, which asks Python for each frame.
 * @type {import("@anywidget/types").Render}
 */
export function render({ model, el }) {
  // A picture follows the widget, for pages on which no widget runs.
  el.innerHTML = `<style>.${model.get("_still")}{display:none !important}</style>`;
  const host = el.appendChild(document.createElement("div"));
  const { slider, show, wait } = stepper(host, model.get("_last"), (expansion) => {
    if (expansion === model.get("expansion")) return;
    wait();
    model.set("expansion", expansion);
    model.save_changes();
  });
  const draw = () => show(model.get("_frame"));
  const follow = () => {
    slider.valueAsNumber = model.get("expansion");
  };
  model.on("change:_frame", draw);
  model.on("change:expansion", follow);
  draw();
  follow();
}
