"""Reading the database's URL as people type it. A refusal is a ValueError that shows no login."""

import re
from urllib.parse import urlsplit

from stoneage.config import locations
from stoneage.config.values import unquoted

_SCHEME = re.compile(r"(?:jdbc:)?(postgres(?:ql)?|sqlite3?)(?:\+\w+)?://", re.IGNORECASE)
_FORMS = "give postgresql://USER:PASSWORD@HOST:PORT/NAME, or sqlite:///FILE"


def read(typed: object) -> str:
    """`postgres://`, and a driver's name as in `postgresql+asyncpg://`, mean `postgresql://`."""
    text = unquoted(str(typed))
    if (scheme := _SCHEME.match(text)) is None:
        raise ValueError(_FORMS)
    rest = text[scheme.end() :]
    return _sqlite(rest) if scheme[1].lower().startswith("sqlite") else _postgresql(rest)


def _sqlite(rest: str) -> str:
    if not rest.startswith("/") or rest in ("/", "/:memory:") or "?" in rest:
        raise ValueError("give sqlite:///FILE, or sqlite:////FILE from the root, with no options")
    return f"sqlite:///{locations.folder(rest[1:]).absolute()}"


def _postgresql(rest: str) -> str:
    url = f"postgresql://{rest}"
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        parts = None
    if parts is None or parts.fragment or "@" in parts.path or parts.netloc.count("@") > 1:
        raise ValueError(f"{_FORMS}. In a password, write @ / ? # as %40 %2F %3F %23")
    return url.removesuffix("/")
