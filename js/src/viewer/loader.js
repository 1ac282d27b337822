/** The script in each viewer's HTML. Python fills in the names that start with `@`. */

import { unpack } from "./unpack.js";

// Each of a page's viewers carries the code, and only the first unpacks it.
if (!Reflect.has(window, "@TAG")) {
  Reflect.set(window, "@TAG", true);
  unpack("@CODE").then((text) => {
    document.head.append(Object.assign(document.createElement("script"), { text }));
  });
}
