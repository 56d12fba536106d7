"""Playing a scenario, and saying where it goes another way than it expects."""

from collections.abc import Iterator
from typing import Any

import orjson
from pydantic import ValidationError

from stoneage.files.objects import Item
from stoneage.files.text import UnreadableError
from stoneage.files.wording import first_mistake, quoted
from stoneage.rules import engine
from stoneage.rules.moves import parse_move
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import State
from stoneage.scenarios.format import Scenario, SeatedMove
from stoneage.scenarios.position import ImpossiblePositionError, OutOfDiceError, Script, set_up
from stoneage.views.view import board_of


def failures(item: Item) -> list[str]:
    """Nothing if the scenario passes. Raises UnreadableError if it is no scenario."""
    try:
        scenario = Scenario.model_validate(item.fields)
        state, script = set_up(scenario.position, scenario.dice)
    except ValidationError as error:
        raise UnreadableError(first_mistake(error), item.line) from error
    except ImpossiblePositionError as error:
        raise UnreadableError(f"position: {error}", item.line) from error
    state = engine.advance(state, script)[0]
    for index, move in enumerate(scenario.moves):
        try:
            outcome = _played(state, move, script)
        except OutOfDiceError:
            return [f"moves[{index}] is legal, and rolls more dice than `dice` lists"]
        if isinstance(outcome, State):
            if move.refused:
                return [f"moves[{index}] should be refused, but is legal"]
            state = outcome
        elif not move.refused:
            return [f"moves[{index}] is {outcome}"]
    view = orjson.loads(orjson.dumps(board_of(state, "all")))
    for shown, player in zip(view["players"], scenario.position.players, strict=True):
        shown["name"] = player.name
    return list(differences(scenario.expect, view, "expect"))


def differences(expected: Any, found: Any, path: str) -> Iterator[str]:
    """An object may leave keys out; lists and the view's `spots` match whole."""
    if isinstance(expected, dict) and isinstance(found, dict):
        if path == "expect.spots" and expected.keys() != found.keys():
            yield f"{path}: expected {quoted(expected)}, found {quoted(found)}"
            return
        for key, part in expected.items():
            if key in found:
                yield from differences(part, found[key], f"{path}.{key}")
            else:
                yield f"{path}: the view has no {quoted(key)} here"
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(pair[0], pair[1], f"{path}[{index}]")
    elif expected != found or isinstance(expected, bool) != isinstance(found, bool):
        yield f"{path}: expected {quoted(expected)}, found {quoted(found)}"


def _played(state: State, move: SeatedMove, script: Script) -> State | str:
    try:
        outcome = engine.play(state, move.seat, parse_move(move.model_extra), script)
    except ValidationError as error:
        return f"malformed: {first_mistake(error)}"
    if isinstance(outcome, Refusal):
        return f"refused ({outcome.code}): {outcome.rule}"
    return outcome
