"""Quoting what a file holds in a message of one line."""

import json
import re
from typing import Any

from pydantic import ValidationError

_LONGEST_QUOTE = 400


def quoted(value: Any) -> str:
    """JSON in ASCII, which is safe in any terminal."""
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def first_mistake(error: ValidationError) -> str:
    """Where a value has the wrong shape, and why."""
    mistake = error.errors(include_url=False)[0]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"])
    if mistake["type"] == "extra_forbidden":
        cause = "no such key"
    elif mistake["type"] == "missing":
        cause = "it is missing"
    else:
        said = mistake["msg"].removeprefix("Value error, ").replace(" after validation", "")
        said = re.sub(r"^Tuple|(?<=a valid )tuple", "list", said)  # JSON has no tuples.
        cause = said[0].lower() + said[1:_LONGEST_QUOTE]
        if not isinstance(mistake["input"], (dict, list)):
            cause += f"; found {quoted(mistake['input'])}"
    return f"{path[:_LONGEST_QUOTE].lstrip('.')}: {cause}" if path else cause
