/** The buttons' icons, as strokes on a 20 by 20 grid. */

import { svgElement } from "../dom.js";

const STROKES = {
  new: "M6.5 2.5h7a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-11a2 2 0 0 1 2-2zM10 7.2v5.6M7.2 10h5.6",
  restart: "M3.7 11a6.4 6.4 0 1 0 1.5-5.2L3.5 7.5M3.5 3.5v4h4",
  undo: "M7 4 3 8l4 4M3 8h9.5a4.25 4.25 0 0 1 0 8.5H9",
  redo: "m13 4 4 4-4 4M17 8H7.5a4.25 4.25 0 0 0 0 8.5H11",
  hint: "M7.5 14c0-2.2-2.5-3-2.5-6.3a5 5 0 0 1 10 0c0 3.3-2.5 4.1-2.5 6.3zM8.2 17.3h3.6",
  menu: "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  expand: "M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5",
  shrink: "M3 7.5h4.5V3M12.5 3v4.5H17M17 12.5h-4.5V17M7.5 17v-4.5H3",
  daily:
    "M5 4h10a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3 8h14M7 2.5v3M13 2.5v3M6.5 11h2.5v2.5H6.5z",
  statistics: "M3 17h14M5.5 14v-4M10 14V3.5M14.5 14V7",
  help: "M10 2.3a7.7 7.7 0 1 0 0 15.4 7.7 7.7 0 0 0 0-15.4zM7.7 8a2.3 2.3 0 1 1 3.5 2c-.8.5-1.2.8-1.2 1.6M10 14v.2",
  review: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM12.6 12.6 17 17",
  copy: "M8.5 7h7A1.5 1.5 0 0 1 17 8.5v7a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 7 15.5v-7A1.5 1.5 0 0 1 8.5 7zM3 12.5v-8A1.5 1.5 0 0 1 4.5 3h8",
  play: "M6 3.5v13L16.5 10z",
  pause: "M5.5 4.5h2v11h-2zM12.5 4.5h2v11h-2z",
  tick: "m4 10.5 4 4 8-9",
  earlier: "m12.5 4-6 6 6 6",
  later: "m7.5 4 6 6-6 6",
  close: "m5 5 10 10M15 5 5 15",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  const attributes = { class: `kw-icon kw-icon-${name}`, viewBox: "0 0 20 20" };
  const stroke = svgElement("path", { d: STROKES[name] });
  return svgElement("svg", { ...attributes, "aria-hidden": "true" }, stroke);
}
