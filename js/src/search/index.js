// The pictures of `klondike_widget.search` that can be stepped through. Python draws each frame.
import { Explorer, render } from "./explorer.js";
import { Graph } from "./graph.js";

// Each output brings this script, and a page may hold many.
if (!customElements.get("klondike-graph")) {
  customElements.define("klondike-graph", Graph);
  customElements.define("klondike-explorer", Explorer);
}

export default { render };
