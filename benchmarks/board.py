"""The board in real JupyterLab and Chromium, beside a widget that only echoes.

python -m benchmarks.board [first_frame] [confirmation] [drag] [idle] [explorer]
"""

import json
import statistics
import sys
import tempfile
import time
from importlib.resources import files

from playwright.sync_api import sync_playwright

from tests.browser.lab import IMPORTS, Server, launch_chromium
from tests.positions import TALLEST

SAMPLES = 400
SETTLING_SECONDS = 10  # JupyterLab is still busy for a while after it has opened

ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      el.id = "echo";
      el.textContent = "echo";
      el.addEventListener("pointerup", () => { el.dataset.pending = ""; model.send({}); });
      model.on("change:count", () => delete el.dataset.pending);
    } }"""
    count = traitlets.Int().tag(sync=True)
echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
display(echo)
'''

# The same stopwatch for both widgets: from the end of a click until the page has the answer.
TIME_ANSWERS = """node => {
  let start;
  node.times = [];
  node.addEventListener("pointerup", () => start = performance.now(), true);
  new MutationObserver(() => {
    if (!node.hasAttribute("data-pending")) node.times.push(performance.now() - start);
  }).observe(node, { attributeFilter: ["data-pending"] });
}"""

WATCH_FIRST_FRAME = """card => card.closest(".klondike").addEventListener("pointerup", () => {
  requestAnimationFrame(() => window.firstFrame = {
    isMoving: card.getAnimations().some(each => each.transitionProperty === "transform"),
  });
}, { once: true })"""

RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const note = time => { frameTimes.push(time); window.recorder = requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""

BARE_SLIDER = """import ipywidgets as w
slider, label = w.IntSlider(max=30_000, layout={"width": "600px"}), w.HTML("0")
w.dlink((slider, "value"), (label, "value"), str)
w.VBox([slider, label])"""

RECORD_CHANGES = """node => {
  node.times = [];
  new MutationObserver(() => node.times.push(performance.now())).observe(node, { childList: true });
}"""


def confirmation(notebook):
    """Echoes and draws take turns, at a player's pace, so that both meet the same machine."""
    board, page = notebook.show("Klondike(1)", setup=ECHO), notebook.page
    widgets = page.locator("#echo"), board.root
    for widget in widgets:
        widget.evaluate(TIME_ANSWERS)
    widgets[0].scroll_into_view_if_needed()
    box = widgets[0].bounding_box()
    for point in [(box["x"] + 5, box["y"] + 5), board.point("stock")] * SAMPLES:
        page.mouse.click(*point, delay=80)
        time.sleep(0.35)
    times = [widget.evaluate("node => node.times") for widget in widgets]
    assert [len(each) for each in times] == [SAMPLES, SAMPLES]
    echo, move = map(statistics.median, times)
    return f"{move:.1f} ms, beside {echo:.1f} ms for a bare echo ({move / echo:.2f}×)"


def first_frame(notebook):
    board = notebook.show("Klondike(1)")
    board.card("AS").evaluate(WATCH_FIRST_FRAME)
    notebook.start_cell(1, "import time; time.sleep(2)")
    board.root.scroll_into_view_if_needed()
    board.tap("AS")
    frame = notebook.page.wait_for_function("window.firstFrame").json_value()
    notebook.finish_cell()
    return "yes" if frame["isMoving"] else "no"


def drag(notebook):
    board, page = notebook.show(f"Klondike({TALLEST!r})"), notebook.page
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    (left, y), (right, _) = board.point("1"), board.point("7")
    board.hold_over("KS", (right - 20, y))
    page.evaluate(RECORD_FRAMES)
    for x in (left, right) * 3:
        page.mouse.move(x, y, steps=60)
    times = page.evaluate("cancelAnimationFrame(recorder), frameTimes")
    page.mouse.up()
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return f"{1000 * (len(times) - 1) / (times[-1] - times[0]):.1f} frames/s"


def explorer(notebook):
    run = "search.breadth_first(Position.deal(68), max_nodes={}).explore()"
    cells = run.format(100_000), run.format(1000), BARE_SLIDER
    (large, lag), (small, _), (bare, _) = (sweep(notebook, cell) for cell in cells)
    return (
        f"{large:.0f} updates/s, ending {lag:.0f} ms behind; beside {small:.0f} for 1,000 nodes "
        f"and {bare:.0f} for a bare slider and label"
    )


def sweep(notebook, cell):
    """Drag a slider from end to end. The updates a second, and how late the last is."""
    page = notebook.page
    notebook.run_cell(0, IMPORTS + cell)
    time.sleep(SETTLING_SECONDS)
    track = page.locator(".noUi-base, input[type=range]")
    caption = page.locator(".widget-html-content, .frame").first
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 2, y)
    page.mouse.down()
    caption.evaluate(RECORD_CHANGES)
    start = page.evaluate("performance.now()")
    page.mouse.move(box["x"] + box["width"], y, steps=240)
    end = page.evaluate("performance.now()")
    page.mouse.up()
    time.sleep(3)
    times = caption.evaluate("node => node.times")
    rate = 1000 * sum(each <= end for each in times) / (end - start)
    return rate, max(times[-1] - end, 0)


def idle(notebook):
    """JupyterLab has timers of its own, so this counts only the board's calls, and any painting."""
    page = notebook.page

    def work():
        page.evaluate("document.activeElement.blur()")  # a cell's caret blinks
        time.sleep(3)
        page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
        time.sleep(10)
        events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
        calls = sum(
            event["name"] == "FunctionCall" and event["args"]["data"].get("url", "")[:5] == "blob:"
            for event in events
        )
        return f"{calls} calls and {sum(event['name'] == 'Paint' for event in events)} paints"

    board = notebook.show("Klondike(1)")
    still = work()
    board.tap("AS")
    return f"{still}; {work()} with the clock running"


MEASURES = {
    "a tapped card is moving in the next frame, kernel busy": first_frame,
    f"a click on the stock confirmed, median of {SAMPLES}": confirmation,
    "dragging 13 cards, CPU throttled 4×": drag,
    "an idle board, in 10 s": idle,
    "dragging the explorer's slider across 100,000 nodes": explorer,
}


def main(names):
    known = {measure.__name__: label for label, measure in MEASURES.items()}
    if unknown := set(names) - set(known):
        sys.exit(f"no measure is called {unknown.pop()}: choose from {', '.join(known)}")
    static = files("klondike_widget") / "static"
    size = sum(len((static / name).read_bytes()) for name in ("board.js", "board.css"))
    print("| measure | figure |\n| --- | --- |")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        browser = launch_chromium(pw)
        for label in map(known.get, names or known):
            with browser.new_page(viewport={"width": 1366, "height": 657}) as page:
                notebook = server.open(page)
                time.sleep(SETTLING_SECONDS)
                print(f"| {label} | {MEASURES[label](notebook)} |", flush=True)
    print(f"| JavaScript and CSS | {size / 1000:.0f} kB |")


if __name__ == "__main__":
    main(sys.argv[1:])
