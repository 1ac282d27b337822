/** The script in each viewer's HTML. Python fills in the names that start with `@`. */

import { unpack } from "./unpack.js";

// Parsing stills only to replace them would take most of the time in which a page opens. A browser
// that cannot unpack the viewer keeps its still.
if (document.readyState === "loading" && window.DecompressionStream) {
  const blank = "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>";
  const srcset = `data:image/svg+xml,${encodeURI(blank)}`;
  document.currentScript?.after(Object.assign(document.createElement("source"), { srcset }));
}

// Each of a page's viewers carries the code, and only the first unpacks it.
if (!Reflect.has(window, "@TAG")) {
  Reflect.set(window, "@TAG", true);
  unpack("@CODE").then((text) => {
    document.head.append(Object.assign(document.createElement("script"), { text }));
  });
}
