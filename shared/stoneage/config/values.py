"""Reading numbers, switches and lists as people type them. A refusal is a one-line ValueError."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from stoneage.files.wording import quoted

# Any longer time means "never" just as well, and would not fit Redis's numbers in milliseconds.
FOREVER_SECONDS = 10**12

_QUOTES = ('""', "''", "“”", "‘’", "„“")
_DECIMAL = r"\d{1,30}(?:\.\d{1,30})?"
_GROUPED = re.compile(r"\d{1,3}(?:[,' ]\d{3})+")
_FACTORS = {"": 1, "k": 1_000, "K": 1_000, "M": 1_000_000}
_SECONDS = {
    name: seconds
    for names, seconds in (
        ("ms", Fraction(1, 1000)),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 24 * 3600),
        ("w week weeks", 7 * 24 * 3600),
        ("y year years", 365 * 24 * 3600),
    )
    for name in names.split()
}
_SWITCH = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "enable", "enabled"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "disable", "disabled"), False),
}


def unquoted(text: str) -> str:
    """Without the spaces and quotes around it, which `docker --env-file` and others leave on."""
    text = text.strip()
    while len(text) > 1 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip()
    return text


def text(typed: object) -> str:
    return unquoted(str(typed))


def items(typed: object) -> list[str]:
    """Separated by commas, semicolons or spaces. It may be written as a JSON or YAML list."""
    if isinstance(typed, list | tuple):
        return [unquoted(str(item)) for item in typed]
    text = unquoted(str(typed))
    # Brackets also belong to an IPv6 address, as in `[::1]`.
    if text[:1] + text[-1:] == "[]" and not re.match(r"\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*\]", text):
        text = text[1:-1]
    words = (word.strip("".join(_QUOTES)) for word in re.split(r"[\s,;]+", text))
    return [word for word in words if word]


def switch(typed: object) -> bool:
    text = unquoted(str(typed))
    if text.lower() not in _SWITCH:
        raise ValueError(f"give true or false, not {quoted(text)}")
    return _SWITCH[text.lower()]


def one_of(*choices: str, aliases: Mapping[str, str]) -> Callable[[object], str]:
    def read(typed: object) -> str:
        text = unquoted(str(typed))
        choice = aliases.get(text.lower(), text.lower())
        if choice not in choices:
            raise ValueError(f"give {', '.join(choices[:-1])} or {choices[-1]}, not {quoted(text)}")
        return choice

    return read


def count(least: int, most: int | None = None, unit: str = "") -> Callable[[object], int]:
    """Reads `10000`, `10,000`, `10k` and `1e4`. The `unit` may follow."""

    def read(typed: object) -> int:
        text = unquoted(str(typed))
        number = _number(text.removesuffix(unit).rstrip())
        if number is None or number < least or (most is not None and number > most):
            bounds = f"from {least} up" if most is None else f"from {least} to {most}"
            raise ValueError(f"give a whole number {bounds}, not {quoted(text)}")
        return number

    return read


def seconds(least: int) -> Callable[[object], int]:
    """Reads a number of seconds, and `90s`, `1.5h`, `1h 30m` and `14 days`."""

    def read(typed: object) -> int:
        text = unquoted(str(typed))
        number = _duration(text.lower()) if re.search("[a-z]$", text, re.I) else _number(text)
        if number is None or number < least:
            raise ValueError(
                f"give whole seconds from {least} up, or a time such as 30m, 12h or 14d, "
                f"not {quoted(text)}"
            )
        return min(number, FOREVER_SECONDS)

    return read


def _number(text: str) -> int | None:
    text = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text.replace("_", "")
    found = re.fullmatch(rf"([+-]?{_DECIMAL}(?:[eE]\+?\d\d?)?) ?([kKM]?)", text)
    return found and _whole(Fraction(found[1]) * _FACTORS[found[2]])


def _duration(text: str) -> int | None:
    part = rf"({_DECIMAL}) *([a-z]+) *"
    parts = re.findall(part, text)
    if re.sub(part, "", text) or any(unit not in _SECONDS for _, unit in parts):
        return None
    return _whole(sum((Fraction(amount) * _SECONDS[unit] for amount, unit in parts), Fraction()))


def _whole(number: Fraction) -> int | None:
    return int(number) if number.denominator == 1 else None
