"""Finding variables that look like settings and are none, since they would do nothing."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from stoneage.config.settings import PREFIX, Settings

# `export` and `doctor` read a server's URL and a key, and the browser tests a path.
_NAMES = [*(name.upper() for name in Settings.model_fields), "URL", "API_KEY", "CHROMIUM"]
# Kubernetes sets these for each Service whose name starts with stoneage.
_SERVICE_LINK = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP|SCTP)")
_NEARLY_PREFIXED = re.compile(r"(STONE?[_-]?AGE|STONEGE|STONEAG|SOTNEAGE|STOENAGE)[_.-]*(.*)")


def misspellings(variables: Iterable[str]) -> list[str]:
    """A sentence for each. None is refused, since a later release may know it."""
    names = {name.upper() for name in variables}
    links = {name.replace("_SERVICE_HOST", "_PORT") for name in names if "_SERVICE_HOST" in name}
    sentences = []
    for name in sorted(names - links - {PREFIX + known for known in _NAMES}):
        if (found := _NEARLY_PREFIXED.match(name)) and not _SERVICE_LINK.search(name):
            meant = _meant(found[2])
            hint = f"did you mean {PREFIX}{meant}?" if meant else "docs/settings.md lists them"
            sentences.append(f"{name} is not a setting, and is ignored: {hint}")
    return sentences


def _meant(name: str) -> str | None:
    longer = [known for known in _NAMES if known.startswith(f"{name}_")]
    shorter = [known for known in _NAMES if name.startswith(f"{known}_")]
    close = get_close_matches(name, _NAMES, 1, 0.75)
    return next(iter(close + longer + shorter), None)
