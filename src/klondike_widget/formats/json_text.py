"""JSON from outside, read within limits."""

import json
import re
from itertools import accumulate
from typing import Any

from ..engine.errors import NotationError, quoted

MAX_DEPTH = 20
MAX_DIGITS = 100

# The closing quote is optional, so that an unclosed string is scanned only once.
STRING = re.compile(r'"(?:[^"\\]|\\.)*"?', re.DOTALL)


def read_json(text: str, first_line: int = 1) -> Any:
    """The value in `text`, which starts on `first_line` of what the user gave."""
    bare = STRING.sub("", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise NotationError(f"the JSON is nested more than {MAX_DEPTH} deep")
    if re.search(f"(?<![0-9])[0-9]{{{MAX_DIGITS + 1}}}", bare):
        raise NotationError(f"the JSON has a number of more than {MAX_DIGITS} digits")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        cause = (
            "it stops short" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at")
        )
        line = first_line + error.lineno - 1
        raise NotationError(f"line {line}: the JSON cannot be read: {cause}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise NotationError(f"the JSON has {quoted(key)} twice")
        fields[key] = value
    return fields
