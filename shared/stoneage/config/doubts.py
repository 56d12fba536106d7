"""Finding settings that are accepted, but may not do what was meant. Each gets a warning."""

import re
from collections.abc import Iterator, Mapping
from typing import get_type_hints

from stoneage.config.addresses import ignored_proxies
from stoneage.config.misspellings import misspellings
from stoneage.config.settings import PREFIX, Settings
from stoneage.config.values import unquoted
from stoneage.files.wording import quoted

_NUMBERS = [
    name.upper() for name, kind in get_type_hints(Settings).items() if kind in (int, int | None)
]
# In much of Europe, a point sets off thousands.
_POINT_OR_THOUSANDS = re.compile(r"([1-9]\d{0,2})\.000( ?[A-Za-z]*)")


def doubts(environment: Mapping[str, str]) -> list[str]:
    """A sentence for each: what is doubtful, a colon, and what to do."""
    typed = {name.upper(): unquoted(text) for name, text in environment.items()}
    return [*misspellings(environment), *_ambiguous_numbers(typed), *_ignored_proxies(typed)]


def _ambiguous_numbers(typed: Mapping[str, str]) -> Iterator[str]:
    for name in _NUMBERS:
        if found := _POINT_OR_THOUSANDS.fullmatch(typed.get(PREFIX + name, "")):
            read, grouped = found.expand(r"\1\2"), found[0].replace(".", "")
            yield f"{PREFIX}{name}={found[0]} is read as {read}: give {grouped} or {read}"


def _ignored_proxies(typed: Mapping[str, str]) -> Iterator[str]:
    name = f"{PREFIX}TRUSTED_PROXIES"
    for item in ignored_proxies(typed.get(name, "")):
        yield (
            f"{name} lists {quoted(item)}, which is ignored: "
            "give addresses, networks such as 10.0.0.0/8 and host names, or * alone"
        )
