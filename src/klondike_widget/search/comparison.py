"""Several runs side by side."""

from dataclasses import dataclass

from ..engine.errors import quoted
from .result import Result


@dataclass(frozen=True, repr=False)
class Comparison:
    """A table of runs. In a notebook it has their charts too."""

    results: tuple[Result, ...]

    def __repr__(self) -> str:
        rows = [["", *self.results[0]._cells()]]
        rows += [[result.name, *result._cells().values()] for result in self.results]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        )

    def _repr_svg_(self) -> str:
        from ..pictures.search_charts import runs_picture

        return runs_picture([result._charted() for result in self.results])


def compare(*results: Result, **named: Result) -> Comparison:
    """Set runs side by side, under their algorithms' names or under names given as keywords."""
    if not results and not named:
        raise ValueError("compare needs at least one result")
    for result in (*results, *named.values()):
        if not isinstance(result, Result):
            raise TypeError(
                "compare takes results, such as a_star(problem) or problem.report(), "
                f"one to an argument, not {quoted(result)}"
            )
    return Comparison((*results, *(result._named(name) for name, result in named.items())))
