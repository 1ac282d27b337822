"""The board in real JupyterLab and Chromium, beside a widget that only echoes.

python -m benchmarks.board
"""

import statistics
import tempfile
import time
from importlib.resources import files

from playwright.sync_api import sync_playwright

from tests.browser.lab import Server, launch_chromium
from tests.positions import TALLEST

SAMPLES = 100

ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model }) {
      window.echo = () => new Promise(done => {
        const heard = () => { model.off("change:count", heard); done(); };
        model.on("change:count", heard);
        model.send({});
      });
    } }"""
    count = traitlets.Int().tag(sync=True)
echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
echo
'''

# Echoes and moves take turns, each after a rest, so that both meet the same machine.
ROUND_TRIPS = """async (root, samples) => {
  const rest = () => new Promise(done => setTimeout(done, 400));
  const timed = async task => {
    await rest();
    const start = performance.now();
    await task();
    return performance.now() - start;
  };
  const move = () => new Promise(done => {
    new MutationObserver((_, observer) => {
      if (!root.hasAttribute("data-pending")) { observer.disconnect(); done(); }
    }).observe(root, { attributeFilter: ["data-pending"] });
    root.dispatchEvent(new KeyboardEvent("keydown", { key: "d" }));
  });
  const times = [];
  for (let i = 0; i < samples; i++) times.push([await timed(echo), await timed(move)]);
  return times;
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


def confirmation(notebook):
    notebook.run_cell(1, ECHO)
    board = notebook.show("Klondike(1)")
    notebook.page.wait_for_function("window.echo !== undefined")
    echo, move = map(
        statistics.median, zip(*board.root.evaluate(ROUND_TRIPS, SAMPLES), strict=True)
    )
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


def idle(notebook):
    tools = notebook.page.context.new_cdp_session(notebook.page)
    tools.send("Performance.enable")

    def busy_ms():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def per_second():
        time.sleep(3)
        before = busy_ms()
        time.sleep(10)
        return (busy_ms() - before) / 10

    notebook.command("notebook:clear-all-cell-outputs")
    without = per_second()
    board = notebook.show("Klondike(1)")
    still = per_second()
    board.tap("AS")
    return (
        f"{still:.1f} ms/s, {per_second():.1f} with the clock running, {without:.1f} with no board"
    )


def main():
    static = files("klondike_widget") / "static"
    size = sum(len((static / name).read_bytes()) for name in ("board.js", "board.css"))
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        notebook = server.open(
            launch_chromium(pw).new_page(viewport={"width": 1366, "height": 768})
        )
        print("| measure | figure |\n| --- | --- |")
        print(
            f"| a tapped card is moving in the next frame, kernel busy | {first_frame(notebook)} |"
        )
        print(f"| a move confirmed and drawn, median of {SAMPLES} | {confirmation(notebook)} |")
        print(f"| dragging 13 cards, CPU throttled 4× | {drag(notebook)} |")
        print(f"| the page's main thread, idle | {idle(notebook)} |")
        print(f"| JavaScript and CSS | {size / 1000:.0f} kB |")


if __name__ == "__main__":
    main()
