"""Lines of chances, such as a learning curve."""

from collections.abc import Mapping
from itertools import cycle

from .svg import COLOURS, FAINT_INK, RULE, label, panel, round_ticks, shortened, stroke

_WIDTH, _LEFT, _TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 720, 56, 48, 490, 200


def chance_chart(title: str, across: str, lines: Mapping[str, Mapping[int, float]]) -> str:
    """SVG text. Each named line maps counts, which `across` names, to chances from 0 to 1."""
    for name, line in lines.items():
        if not all(count >= 0 and 0 <= chance <= 1 for count, chance in line.items()):
            raise ValueError(f"the line {name!r} must map counts from 0 to chances from 0 to 1")
    ticks = round_ticks(max((count for line in lines.values() for count in line), default=1), 8)

    def point(count: int, chance: float) -> tuple[float, float]:
        return _LEFT + _PLOT_WIDTH * count / ticks[-1], _TOP + _PLOT_HEIGHT * (1 - chance)

    bottom, right = _TOP + _PLOT_HEIGHT, _LEFT + _PLOT_WIDTH
    parts = [label(title, 16, 26, bold=True, size=15)]
    for chance in 0, 0.25, 0.5, 0.75, 1:
        _, y = point(0, chance)
        parts.append(stroke(f"M{_LEFT} {y}H{right}", RULE))
        parts.append(label(f"{chance:.0%}", _LEFT - 8, y + 4, anchor="end"))
    parts += [label(f"{n:,}", point(n, 0)[0], bottom + 18, anchor="middle") for n in ticks]
    parts.append(label(across, (_LEFT + right) / 2, bottom + 38, anchor="middle", ink=FAINT_INK))

    for row, ((name, line), colour) in enumerate(zip(lines.items(), cycle(COLOURS))):
        if points := ["{:.1f} {:.1f}".format(*point(*each)) for each in sorted(line.items())]:
            parts.append(stroke(f"M{'L'.join(points)}h0", colour, 2.5))
        y = _TOP + 20 * row
        parts.append(stroke(f"M{right + 18} {y}h16", colour, 2.5))
        parts.append(label(shortened(str(name), 18), right + 42, y + 4))
    return panel("".join(parts), _WIDTH, bottom + 52, title)
