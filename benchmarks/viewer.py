"""The viewer's size and speed, beside the still that it replaces."""

import json
import tempfile
import time
from pathlib import Path
from statistics import median

from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import sync_playwright

from klondike_widget import Game, pictures, solve
from tests.browser.lab import launch_chromium

COUNT, RUNS = 20, 3
PAINTED = """async count => {
  do await new Promise(requestAnimationFrame);
  while (document.querySelectorAll("[role=slider]").length < count);
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return performance.now();
}"""


def opening(browser, path, sliders):
    """The milliseconds until the page is painted: by the clock, and of its thread's CPU."""
    with browser.new_page(viewport={"width": 1366, "height": 657}) as page:
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(path.as_uri(), wait_until="commit")
        clock = page.evaluate(PAINTED, sliders)
        metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        return clock, 1000 * metrics["TaskDuration"]


def main(folder):
    games = [Game(deal) for deal in range(1, COUNT + 1)]
    for game in games:
        game.play(solve(game).moves)
    sizes = [len(json.dumps(DisplayFormatter().format(game)[0])) / 1000 for game in games]
    print(f"One output: median {median(sizes):.0f} kB, at most {max(sizes):.0f} kB")

    pages = {
        "stills": ([game.start._repr_svg_() for game in games], 0),
        "viewers": ([game._repr_html_() for game in games], COUNT),
    }
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, (parts, sliders) in pages.items():
            (path := folder / "page.html").write_text("<!doctype html>" + "".join(parts), "utf-8")
            runs = [opening(browser, path, sliders) for _ in range(RUNS)]
            clock, cpu = map(median, zip(*runs, strict=True))
            print(f"A page of {COUNT} {name}: {clock:.0f} ms, and {cpu:.0f} ms of CPU")

    start = time.process_time()
    pictures.save(games[0], gif := folder / "win.gif")
    seconds, megabytes = time.process_time() - start, gif.stat().st_size / 1e6
    print(f"A GIF of {games[0].move_count} moves: {megabytes:.2f} MB, in {seconds:.1f} s of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
