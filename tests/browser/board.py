"""A board on a page, worked as a player works it and read as a player sees it."""

from playwright.sync_api import expect

from klondike_widget.engine import SUITS

IS_STILL = """root => new Promise((resolve, reject) => {
  const timer = setTimeout(reject, 60_000, new Error("the board never came to rest"));
  const isPending = () => root.hasAttribute("data-pending");
  // Asking for a frame makes the page paint one, so none is asked for until Python has answered.
  const wait = () => (isPending() ? setTimeout(wait, 5) : requestAnimationFrame(check));
  const check = () => {
    const moves = root.querySelector(".kw-table").getAnimations({ subtree: true });
    if (moves.length === 0 && !isPending()) resolve(clearTimeout(timer));
    else Promise.allSettled(moves.map(move => move.finished)).then(wait);
  };
  wait();
})"""

# Goes by where the cards are painted, not by anything that the board believes.
PILES_SEEN = """root => {
  const spots = [...root.querySelectorAll("[data-pile]")].map(spot => (
    { name: spot.dataset.pile, box: spot.getBoundingClientRect(), cards: [] }));
  const left = pile => spots.find(({ name }) => name === pile).box.x;
  const isWide = left("waste") === left("stock");
  const level = card => Number(getComputedStyle(card).zIndex);
  for (const card of [...root.querySelectorAll(".kw-card")].sort((a, b) => level(a) - level(b))) {
    const { x, y, width } = card.getBoundingClientRect();
    const holds = ({ name, box }) => {
      const isBelow = Math.abs(x - box.x) < 1 && y > box.y - 1;
      const isBeside = reach => Math.abs(y - box.y) < 3 && Math.abs(x - box.x) < reach;
      if (name === "waste") return isWide ? isBelow : isBeside(1.7 * width);
      return /^[1-7]$/.test(name) ? isBelow : isBeside(3);
    };
    const homes = spots.filter(holds);
    const home = homes.find(({ name }) => (name === "stock") === !card.dataset.card) ?? homes[0];
    home?.cards.push(card.dataset.card ?? "?");
  }
  return Object.fromEntries(spots.map(({ name, cards }) => [name, cards]));
}"""

INKS = """uses => uses.map(use =>
  getComputedStyle(use.getRootNode().querySelector(use.getAttribute("href"))).color)"""


def piles_of(position):
    """What a player should see of a position."""
    return {
        "stock": ["?"] * len(position.stock),
        "waste": list(map(str, position.waste)),
        **{
            f"foundation-{suit}": list(map(str, cards))
            for suit, cards in zip(SUITS, position.foundations, strict=True)
        },
        **{
            str(number): ["?"] * len(column.face_down) + list(map(str, column.face_up))
            for number, column in enumerate(position.columns, start=1)
        },
    }


class BoardOnPage:
    by_touch = False

    def __init__(self, root):
        self.root, self.page = root, root.page
        root.wait_for()
        root.evaluate("root => root.scrollIntoViewIfNeeded()")
        self.toast = root.locator(".kw-toast")
        self.win = root.get_by_role("dialog", name="You won")
        self.deal = root.get_by_label("Game #")
        self.settle()

    def card(self, name):
        return self.root.locator(f'[data-card="{name}"]')

    def pile(self, name):
        return self.root.locator(f'[data-pile="{name}"]')

    def button(self, name):
        """The first with this name: a message may offer one of the bar's again."""
        return self.root.get_by_role("button", name=name, exact=True).first

    def figure(self, name):
        return self.root.locator(f'.kw-bar [data-figure="{name}"] b')

    def marked(self, attribute):
        """The cards and piles that have an attribute."""
        nodes = self.root.locator(f"[{attribute}]")
        return set(nodes.evaluate_all("all => all.map(n => n.dataset.card ?? n.dataset.pile)"))

    def inks(self):
        """The colours that the face-up cards are printed in."""
        return set(self.root.locator("[data-card] .kw-front use").evaluate_all(INKS))

    def settle(self):
        """Wait until Python has answered and the cards are at rest."""
        self.root.evaluate(IS_STILL)

    def piles(self):
        self.settle()
        return self.root.evaluate(PILES_SEEN)

    def expect(self, position, moves):
        """Wait for the move count, then check every card."""
        expect(self.figure("moves")).to_have_text(str(moves))
        if position.is_won:
            expect(self.win).to_be_visible()
        seen, true = self.piles(), piles_of(position)
        assert seen == true, f"the page shows {seen}, not {true}"

    def point(self, target):
        """A point in the top strip of a card, or of a pile's spot."""
        is_pile = len(target) == 1 or len(target) > 3
        box = (self.pile(target) if is_pile else self.card(target)).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.08

    def tap(self, target):
        hand = self.page.touchscreen.tap if self.by_touch else self.page.mouse.click
        hand(*self.point(target))

    def press(self, name, within=None):
        """Press the button with this name."""
        button = (
            within.get_by_role("button", name=name, exact=True) if within else self.button(name)
        )
        button.tap() if self.by_touch else button.click()

    def hold_over(self, card, point):
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        self.page.mouse.move(*point, steps=3)

    def drag(self, card, target):
        self.hold_over(card, self.point(target))
        self.page.mouse.up()

    def play(self, move):
        """Make a Move by pointer, and wait for it to land."""
        if move.is_draw:
            self.tap("stock")
        else:
            self.drag(str(move.card), "foundation-D" if move.to == "F" else str(move.to))
        self.settle()

    def panel(self, name):
        return self.root.get_by_role("dialog", name=name)

    def choose(self, label):
        """The control with this label in the menu, which is opened at its page."""
        if self.button("Options").get_attribute("aria-expanded") != "true":
            self.press("Options")
        pages = self.panel("Options").locator("[role=tabpanel]")
        name = pages.filter(has=self.page.get_by_label(label)).get_attribute("aria-label")
        self.root.get_by_role("tab", name=name).click()
        return pages.get_by_label(label)

    def paste(self, text):
        """Open some text through the menu."""
        self.press("Options")
        self.press("Open pasted text…")
        self.root.get_by_label("Text", exact=True).fill(text)
        self.press("Open")

    def record(self):
        """The figures of the Statistics panel, such as `{"played": "2", "won": "50%"}`."""
        self.press("Stats")
        self.settle()
        figures = self.panel("Statistics").locator("[data-figure]")
        expect(figures.first).to_be_visible()
        seen = {f.get_attribute("data-figure"): f.locator("b").inner_text() for f in figures.all()}
        self.press("Close")
        return seen
