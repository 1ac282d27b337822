"""A table as plain text, for where a picture cannot be shown."""

from collections.abc import Sequence

from .svg import printable


def aligned(rows: Sequence[Sequence[object]], *, to_right: bool = False) -> list[str]:
    """The lines of a table. `to_right` suits figures, and leaves the first column on the left."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    justify = str.rjust if to_right else str.ljust
    return [
        "  ".join([first.ljust(widths[0]), *map(justify, others, widths[1:])]).rstrip()
        for first, *others in cells
    ]
