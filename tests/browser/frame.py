"""The shipped bundle in a sandboxed frame, under the conditions of VS Code's notebook outputs.

There is no page address, no dialog, no clipboard API, and white behind the widget. Messages wait
in a queue until the test delivers them.
"""

from tests.browser.board import BoardOnPage

PAGE = """<!doctype html>
<iframe sandbox="allow-scripts allow-same-origin" style="width: 900px; height: 740px" srcdoc="
  <!doctype html><style>.cell-output-ipywidget-background { background: white !important }</style>
  <body class='vscode-dark' style='background: #1e1e1e'>
  <div class='cell-output-ipywidget-background'><div id='el'></div></div>"></iframe>
  <textarea></textarea>"""

HOST = """async traits => {
  Object.assign(window, { traits, sent: [], modelListeners: [], keysThatEscaped: [] });
  window.addEventListener("keydown", event => keysThatEscaped.push(event.key));
  window.timers = new Set();
  const [set, clear] = [setTimeout, clearTimeout];
  window.setTimeout = (task, delay) => {
    const id = set(() => { timers.delete(id); task(); }, delay);
    timers.add(id);
    return id;
  };
  window.clearTimeout = id => { timers.delete(id); clear(id); };

  const model = {
    get: name => traits[name],
    send: message => sent.push(message),
    on: (event, listener) => modelListeners.push({ event, listener }),
    off: (_, listener) => modelListeners = modelListeners.filter(l => l.listener !== listener),
  };
  document.head.appendChild(document.createElement("style")).textContent = traits._css;
  const bundle = URL.createObjectURL(new Blob([traits._esm], { type: "text/javascript" }));
  const { render } = (await import(bundle)).default;
  let remove = render({ model, el });
  window.showAndRemove = async views => {
    for (let view = 0; view < views; view++) {
      remove?.();
      remove = render({ model, el });
    }
    remove();
    remove = null;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
  };
}"""

UPDATE = """board => {
  traits._board = board;
  for (const { event, listener } of modelListeners) if (event === "change:_board") listener();
}"""


class Frame:
    def __init__(self, page, widget):
        self.page, self.widget = page, widget
        page.set_content(PAGE)
        frame = page.locator("iframe").element_handle().content_frame()
        self.evaluate, self.locator = frame.evaluate, frame.locator
        self.locator("#el").wait_for(state="attached")
        self.evaluate(HOST, widget.get_state())
        self.board = BoardOnPage(self.locator(".klondike"))

    def deliver(self):
        for message in self.evaluate("sent.splice(0)"):
            self.widget._handle_custom_msg(message, [])
        self.evaluate(UPDATE, self.widget.get_state("_board")["_board"])
        self.board.settle()

    def paste(self):
        self.page.locator("textarea").press("Control+v")
        return self.page.locator("textarea").input_value()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.widget.close()
