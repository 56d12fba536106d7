"""The flag `--house-rules`. The rules' names and kinds all come from the model."""

import argparse
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from stoneage.cli.support.errors import CommandError
from stoneage.files.objects import objects
from stoneage.files.text import UnreadableError
from stoneage.files.wording import first_mistake, quoted
from stoneage.proof.words import listed, safe
from stoneage.rules.house_rules import HouseRules, kind_of

_EXAMPLES = {"flag": "", "number": "=N", "number_per_seat": "=N,N,...", "seat": "=SEAT"}
_FLAG_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def add_house_rules_option(parser: argparse.ArgumentParser) -> None:
    examples = " ".join(name + _EXAMPLES[kind_of(name)] for name in HouseRules.model_fields)
    parser.add_argument(
        "--house-rules",
        action="extend",
        nargs="+",
        default=[],
        metavar="RULE",
        help=f"a JSON object as in the API, or any of: {examples} (seats count from 0)",
    )


def parse_house_rules(words: Sequence[str], players: int) -> HouseRules | None:
    """None if the words choose no rule."""
    try:
        rules = HouseRules.model_validate(_fields(words))
        rules.check_seats(players)
    except ValidationError as error:
        cause = first_mistake(error)
    except UnreadableError as error:
        cause = error.cause.replace("the file", "the JSON")
    except ValueError as error:
        cause = str(error)
    else:
        return rules if rules.chosen() else None
    raise CommandError(safe(f"--house-rules: {cause}"))


def _fields(words: Sequence[str]) -> dict[str, Any]:
    fields = {}
    for name, value in (pair for word in words for pair in _pairs(word.strip())):
        if name not in HouseRules.model_fields:
            known = listed(HouseRules.model_fields)
            raise ValueError(f"there is no rule {quoted(name)}; the rules are {known}")
        if name in fields:
            raise ValueError(f"{name} is given twice")
        fields[name] = value
    return fields


def _pairs(word: str) -> Iterator[tuple[str, Any]]:
    if word.startswith("{"):
        for item in objects(word):
            yield from item.fields.items()
        return
    word = re.sub(r"\s*=\s*", "=", word).strip(", ")
    # A comma also stands between the numbers of a list, so a pair ends only before a letter.
    for pair in filter(None, re.split(r"[,\s]+(?=[A-Za-z])", word)):
        name, equals, text = pair.partition("=")
        name = name.replace("-", "_")
        known = name in HouseRules.model_fields
        yield name, _value(name, text if equals else None) if known else text


def _value(name: str, text: str | None) -> Any:
    """Text that is no value of the rule's kind stays text, for the model to refuse."""
    kind = kind_of(name)
    if kind == "flag":
        return True if text is None else _FLAG_WORDS.get(text.lower(), text)
    if not text:
        raise ValueError(f"{name} needs a value: {name}{_EXAMPLES[kind]}")
    if kind == "number_per_seat":
        return [_number(each) for each in re.split(r"\s*,\s*|\s+", text.strip("[] "))]
    return _number(text)


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else text
