"""The game for reinforcement learning: `gymnasium.make("klondike_widget:Klondike-v0")`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from .. import pictures
from ..engine import DECK, DRAW, Card, IllegalMoveError, Position, Rules
from ..engine.deals import LAST_DEAL, DealLike, deal_number
from ..engine.errors import quoted, whole_number
from ..engine.moves import MOVES
from ..engine.position import position_of
from ..engine.rules import RulesLike, checked_rules
from ..formats.own.rules import read_rules, write_rules
from .view import View

Observation: TypeAlias = dict[str, NDArray[np.int16]]

NO_CARD, UNKNOWN = 0, 53
_CODES: dict[Card | None, int] = {None: UNKNOWN} | {card: n for n, card in enumerate(DECK, 1)}
_STOCK_SIZE = 24
_COLUMN_SIZE = len(DECK)  # a rule that builds in a ring sets no lower limit
_FRAME = (640, 560)  # pixels: a video needs every frame to be the same size


class KlondikeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Klondike as a player sees it, for reinforcement learning.

    An observation is the `View`, pile by pile: 0 is no card, 1 to 52 are A♣, A♦, A♥, A♠, 2♣ … K♠,
    and 53 is a card that is not known. `foundations` counts the cards of each suit.

    Action `n` is always `moves[n]`, and `info["action_mask"]` marks the legal ones. An illegal
    action changes nothing, and `info["refusal"]` says why. The reward is the change in the number
    of cards on the foundations, so winning a whole deal is worth 52 in all.

    An episode is cut off at 1,000 steps.

    Args:
        rules: A `Rules`, a draw count, or text such as "draw 3, 2 passes". Without them, the first
            of `deals` sets the rules.
        render_mode: "rgb_array", "svg" or "ansi".
        deals: The deal numbers or positions, such as puzzles, that `reset` picks from.
    """

    metadata = {"render_modes": ["rgb_array", "svg", "ansi"], "render_fps": 4}  # noqa: RUF012
    moves = (DRAW, *(move for card in DECK for move in MOVES[card].values()))
    actions = {move: action for action, move in enumerate(moves)}  # noqa: RUF012
    _spec: EnvSpec | None = None

    def __init__(
        self,
        rules: RulesLike | str | Mapping[str, Any] = None,
        render_mode: str | None = None,
        deals: Iterable[DealLike | Position] | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode is 'rgb_array', 'svg' or 'ansi', not {quoted(render_mode)}"
            )
        self.deals, self.render_mode = _deals_from(deals), render_mode
        if rules is None and self.deals:
            rules = position_of(self.deals[0]).rules
        self.rules = _rules_from(rules)
        for position in _positions_in(self.deals):
            self._start_of(position)  # refuse a bad one now, not in the middle of training
        self.deal: int | Position | None = None
        self._position: Position | None = None
        self.action_space = spaces.Discrete(len(self.moves))
        piles: spaces.Space[Any] = spaces.Dict(
            stock=spaces.Box(NO_CARD, UNKNOWN, (_STOCK_SIZE,), np.int16),
            waste=spaces.Box(NO_CARD, UNKNOWN, (_STOCK_SIZE,), np.int16),
            foundations=spaces.Box(0, 13, (4,), np.int16),
            columns=spaces.Box(NO_CARD, UNKNOWN, (7, _COLUMN_SIZE), np.int16),
            pass_number=spaces.Box(0, self.rules.passes or 1, (1,), np.int16),
        )
        self.observation_space = piles

    @property
    def spec(self) -> EnvSpec | None:
        """How to make this environment again, also by way of JSON."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec and (callable(self.rules.build) or callable(self.rules.spaces)):
            # JSON cannot hold a rule of one's own, except as text.
            spec = replace(spec, kwargs=spec.kwargs | {"rules": write_rules(self.rules)})
        if spec and _positions_in(self.deals):
            spec = replace(spec, kwargs=spec.kwargs | {"deals": list(map(str, self.deals))})
        self._spec = spec

    @property
    def view(self) -> View:
        """What the agent sees now, for a player such as `greedy`."""
        return View(self._now())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Pick one of `deals`, or of all 10²⁰. `options={"deal": 7}` names a deal or a position."""
        if unknown := set(options or ()) - {"deal"}:
            raise ValueError(f"the only option is 'deal', not {quoted(unknown.pop())}")
        super().reset(seed=seed)
        lot = int.from_bytes(self.np_random.bytes(16), "big")
        by_chance = self.deals[lot % len(self.deals)] if self.deals else 1 + lot % LAST_DEAL
        deal = _deal_from((options or {}).get("deal", by_chance))
        self._position, self.deal = self._start_of(deal), deal
        return self._observation(), {"action_mask": self.action_masks()}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play `moves[action]`. The episode ends when the game is won or no move is legal."""
        index, before, info = whole_number(action), self._now(), dict[str, Any]()
        if index is None or not 0 <= index < len(self.moves):
            raise ValueError(
                f"an action is a whole number from 0 to {len(self.moves) - 1}, not {quoted(action)}"
            )
        try:
            self._position = before.after(self.moves[index])
        except IllegalMoveError as error:
            info["refusal"] = str(error)
        after = self._now()
        reward = sum(map(len, after.foundations)) - sum(map(len, before.foundations))
        info |= {"action_mask": self.action_masks(), "is_success": after.is_won}
        return self._observation(), float(reward), not after.legal_moves, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action and 0 for the others, as `action_space.sample` takes it."""
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self.actions[move] for move in self._now().legal_moves]] = 1
        return mask

    def render(self) -> Any:
        """The view as pixels, SVG or text, according to `render_mode`."""
        if self.render_mode == "rgb_array":
            from PIL import Image, ImageOps

            picture = ImageOps.contain(Image.open(BytesIO(pictures.png(self.view))), _FRAME)
            felt = picture.getpixel((picture.width // 2, 2))
            frame = Image.new("RGBA", _FRAME, felt)
            frame.alpha_composite(picture.convert("RGBA"))
            return np.array(frame.convert("RGB"))
        if self.render_mode == "svg":
            return self.view._repr_svg_()
        return str(self.view) if self.render_mode else None

    def _start_of(self, deal: int | Position) -> Position:
        start = position_of(deal, self.rules)
        if (size := len(start.stock + start.waste)) > _STOCK_SIZE:
            raise ValueError(
                f"an observation has room for {_STOCK_SIZE} cards of stock and waste, not {size}"
            )
        return start

    def _now(self) -> Position:
        if self._position is None:
            raise gymnasium.error.ResetNeeded("there is no deal yet: call reset() first")
        return self._position

    def _observation(self) -> Observation:
        view = self.view
        columns = [_coded(c.face_down + c.face_up, _COLUMN_SIZE) for c in view.columns]
        return {
            "stock": np.array(_coded(view.stock, _STOCK_SIZE), np.int16),
            "waste": np.array(_coded(view.waste, _STOCK_SIZE), np.int16),
            "foundations": np.array([len(cards) for cards in view.foundations], np.int16),
            "columns": np.array(columns, np.int16),
            "pass_number": np.array([view.pass_number], np.int16),
        }


def _rules_from(rules: RulesLike | str | Mapping[str, Any]) -> Rules:
    if isinstance(rules, str):
        return read_rules(rules)[0]
    if isinstance(rules, Mapping):  # as a spec's JSON holds them
        return Rules(**rules)
    return checked_rules(rules)


def _deals_from(deals: Iterable[object] | None) -> Sequence[int | Position]:
    if deals is None:
        return ()
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a list of deal numbers or positions, not {quoted(deals)}")
    checked = deals if isinstance(deals, range) else list(map(_deal_from, deals))
    if not checked:
        raise ValueError("deals is empty, so there is nothing to play")
    return checked


def _deal_from(deal: object) -> int | Position:
    if isinstance(deal, str) and "\n" in deal.strip():  # as a spec's JSON holds a position
        return Position.parse(deal)
    is_position = isinstance(getattr(deal, "position", deal), Position)
    return position_of(deal) if is_position else deal_number(deal)


def _positions_in(deals: Sequence[int | Position]) -> list[Position]:
    return [] if isinstance(deals, range) else [d for d in deals if isinstance(d, Position)]


def _coded(cards: Iterable[Card | None], size: int) -> list[int]:
    codes = [_CODES[card] for card in cards]
    return codes + [NO_CARD] * (size - len(codes))
