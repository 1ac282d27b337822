"""Numbers and lists, as they stand in a sentence."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    """For example `1 deal` or `1,200 deals`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], *, at_most: int = 6, joined_by: str = "and") -> str:
    """For example `2, 3 and 5`, or `2, 3 and 40 more`."""
    words = [str(item) for item in items[:at_most]]
    if len(items) > at_most:
        words.append(f"{len(items) - at_most} more")
    return f" {joined_by} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
