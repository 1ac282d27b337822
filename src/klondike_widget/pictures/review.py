"""The chance of winning along a game, with luck told from decisions, and some sentences below."""

from collections.abc import Iterator, Mapping, Sequence

from .notes import noted_panel
from .svg import BLUE, INK, RED, RULE, label, round_ticks, stroke

_WIDTH, _LEFT, _TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 720, 56, 48, 640, 180
_TITLE = "Chance of winning after each move"


def review_picture(
    chances: Sequence[float],
    luck: Sequence[float],
    mistakes: Mapping[int, str],
    sentences: Sequence[str],
) -> str:
    """The chart, as SVG text. All are indexed by the number of moves played, from 0."""
    moves = round_ticks(len(chances) - 1, 8)

    def point(number: int, chance: float) -> tuple[float, float]:
        return _LEFT + _PLOT_WIDTH * number / moves[-1], _TOP + _PLOT_HEIGHT * (1 - chance)

    def at(number: int, chance: float) -> str:
        return "{:.1f} {:.1f}".format(*point(number, chance))

    parts = [label(_TITLE, 16, 26, bold=True, size=15), *_key()]
    for chance in 0, 0.5, 1:
        parts.append(stroke(f"M{at(0, chance)}h{_PLOT_WIDTH}", RULE))
        parts.append(label(f"{chance:.0%}", _LEFT - 8, point(0, chance)[1] + 4, anchor="end"))
    parts += [label(n, point(n, 0)[0], _TOP + _PLOT_HEIGHT + 18, anchor="middle") for n in moves]

    # A move is a decision, and then the card that it turns up, which is a vertical step.
    decisions = turns = ""
    for number in range(1, len(chances)):
        decided = at(number, chances[number] - luck[number])
        decisions += f"M{at(number - 1, chances[number - 1])}L{decided}"
        if luck[number]:
            turns += f"M{decided}L{at(number, chances[number])}"
    parts += [stroke(decisions, INK, 1.5), stroke(turns, BLUE, 3.5)]
    parts += [stroke(f"M{at(n, chances[n] - luck[n])}h0", RED, 11) for n in mistakes]

    notes = [*sentences, *mistakes.values()]
    return noted_panel("".join(parts), _WIDTH, _TOP + _PLOT_HEIGHT + 36, _TITLE, notes)


def _key() -> Iterator[str]:
    yield stroke("M400 21h16", INK, 1.5) + label("decision", 422, 26)
    yield stroke("M496 14v14", BLUE, 3.5) + label("card turned up", 506, 26)
    yield stroke("M632 21h0", RED, 11) + label("mistake", 644, 26)
