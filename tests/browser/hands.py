"""A mouse and a finger, which make the same strokes."""

import time


class Mouse:
    slip = 6  # pixels that a hurried click may travel

    def __init__(self, page):
        self.page, self.mouse = page, page.mouse

    def stroke(self, start, *path):
        """Press at the first point, pass through the others, and let go."""
        self.mouse.move(*start)
        self.mouse.down()
        for point in path:
            self.mouse.move(*point, steps=2)
        self.mouse.up()

    def tap_twice(self, point, seconds_apart):
        """By the events' own clock, so that a busy machine changes nothing."""
        tools, start = self.page.context.new_cdp_session(self.page), time.time()
        for count, moment in (1, start), (2, start + seconds_apart):
            click = {"x": point[0], "y": point[1], "button": "left", "clickCount": count}
            for kind, stamp in ("mousePressed", moment), ("mouseReleased", moment + 0.05):
                tools.send("Input.dispatchMouseEvent", {**click, "type": kind, "timestamp": stamp})

    def ask_for_menu(self, point):
        self.mouse.click(*point, button="right")


class Finger:
    slip = 11

    def __init__(self, page):
        self.page, self.tools = page, page.context.new_cdp_session(page)

    def touch(self, kind, *points, **more):
        points = [{"x": x, "y": y} for x, y in points]
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})

    def stroke(self, start, *path, ending="touchEnd"):
        self.touch("touchStart", start)
        for end in path:
            for step in range(1, 5):
                point = (a + (b - a) * step / 4 for a, b in zip(start, end, strict=True))
                self.touch("touchMove", point)
            start = end
        self.touch(ending)

    def tap_twice(self, point, seconds_apart):
        start = time.time()
        for moment in start, start + seconds_apart:
            self.touch("touchStart", point, timestamp=moment)
            self.touch("touchEnd", timestamp=moment + 0.05)

    def ask_for_menu(self, point):
        """A long press. Chromium makes one only of touches that it emulates from the mouse."""
        menu = self.page.evaluate_handle(
            "({asked: new Promise(done => addEventListener('contextmenu', () => done(), true))})"
        )
        self.tools.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
        press = {"x": round(point[0]), "y": round(point[1]), "button": "left"}
        self.tools.send("Input.emulateTouchFromMouseEvent", {"type": "mousePressed", **press})
        self.page.wait_for_function("menu => menu.asked.then(() => true)", arg=menu)
        self.tools.send("Input.emulateTouchFromMouseEvent", {"type": "mouseReleased", **press})
        self.tools.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})
