"""Links that open a deal on the public site."""

import os
import re
from urllib.parse import urlencode

from ...engine import Rules
from ...engine.errors import quoted
from .rules import rules_to_fields


def checked_site(site: object = None) -> str | None:
    """The public site's address, from an argument or else from the environment."""
    site = site or os.environ.get("KLONDIKE_SITE") or None
    if site is None or (isinstance(site, str) and re.fullmatch(r"https?://[^\s?#]+", site)):
        return site
    raise ValueError(
        "site (or KLONDIKE_SITE) is an address such as https://example.org/klondike/, "
        f"not {quoted(site)}"
    )


def link_query(deal: int, rules: Rules) -> str:
    """What follows the `?` in a link to a deal."""
    return urlencode({"deal": deal, **rules_to_fields(rules)})
