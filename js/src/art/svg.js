/**
 * A few words for writing SVG. Ids and references start with `@`, which `deckDefs` replaces
 * with a view's own prefix.
 */

import { LINE } from "./palette.js";

/** A filled shape, outlined if its group has a stroke. @type {(fill: string, d: string) => string} */
export const shape = (fill, d) => `<path fill="${fill}" d="${d}"/>`;

/** A filled shape that is never outlined. @type {(fill: string, d: string) => string} */
export const patch = (fill, d) => `<path fill="${fill}" stroke="none" d="${d}"/>`;

/** @type {(colour: string, width: number, d: string) => string} */
export const line = (colour, width, d) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${d}"/>`;

/** Round dots along a path. @type {(colour: string, size: number, gap: number, d: string) => string} */
export const beads = (colour, size, gap, d) =>
  line(colour, size, d).replace("/>", ` stroke-linecap="round" stroke-dasharray="0 ${gap}"/>`);

/** Path data for a circle. @type {(x: number, y: number, r: number) => string} */
export const disc = (x, y, r) =>
  `M${x} ${y}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(attributes: string, ...parts: string[]) => string} */
export const group = (attributes, ...parts) => `<g ${attributes}>${parts.join("")}</g>`;

/** @type {(transform: string, ...parts: string[]) => string} */
export const moved = (transform, ...parts) => group(`transform="${transform}"`, ...parts);

/** @type {(id: string, ...parts: string[]) => string} */
export const define = (id, ...parts) => group(`id="@${id}"`, ...parts);

/** @type {(id: string, transform?: string) => string} */
export const use = (id, transform) =>
  `<use href="#@${id}"${transform ? ` transform="${transform}"` : ""}/>`;

/** A transform that moves the origin and scales. @type {(x: number, y: number, scale?: number) => string} */
export const at = (x, y, scale = 1) => `matrix(${scale} 0 0 ${scale} ${x} ${y})`;

/** A drawing and its mirror image. @type {(...parts: string[]) => string} */
export const mirrored = (...parts) => parts.join("") + moved("scale(-1 1)", ...parts);

/** A drawing and its upside-down twin. @type {(...parts: string[]) => string} */
export const twinned = (...parts) => parts.join("") + moved("scale(-1)", ...parts);

/** A drawing repeated round the origin. @type {(count: number, part: string) => string} */
export const whorl = (count, part) =>
  Array.from({ length: count }, (_, n) => moved(`rotate(${(360 * n) / count})`, part)).join("");

/** A stripe with a dark edge. @type {(colour: string, width: number, d: string) => string} */
export const braid = (colour, width, d) => line(LINE, width + 2, d) + line(colour, width, d);

/** Draws its parts with the courts' dark outline. @type {(...parts: string[]) => string} */
export const outlined = (...parts) =>
  group(`stroke="${LINE}" stroke-width="1.1" stroke-linejoin="round"`, ...parts);

/** Faint strokes, as in hair or a feather. @type {(d: string) => string} */
export const hatching = (d) => line(LINE, 1, d).replace("/>", ' stroke-opacity=".55"/>');
