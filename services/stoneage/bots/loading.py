"""Finds a simulation's bot by name: a built-in level, or a user's own `module:function`."""

import importlib
import reprlib
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import orjson
from pydantic import ValidationError

from stoneage.bots.levels import LEVELS
from stoneage.rules import engine
from stoneage.rules.moves import Move, parse_move
from stoneage.views.offers import Json
from stoneage.views.reading import state_of

MAX_FAULT_LENGTH = 300


class UnknownBotError(Exception):
    """The name is neither a built-in level nor a function that can be imported."""


class IllegalAnswerError(Exception):
    """A user's bot answered with something that is not one of its moves."""


def load_bot(name: str) -> Callable[[Json], Move]:
    if name in LEVELS:
        return LEVELS[name]
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise UnknownBotError(f"no bot {name!r}: give {', '.join(LEVELS)}, or module:function")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        with redirect_stdout(sys.stderr):
            function = getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise UnknownBotError(f"cannot load {name!r}: {describe_error(error)}") from error
    if not callable(function):
        raise UnknownBotError(f"{name!r} is not a function")
    return partial(_ask, function)


def describe_error(error: BaseException) -> str:
    """A fault on one line that is safe to print, with the place that raised it."""
    text = f"{type(error).__name__}: {error}"[:MAX_FAULT_LENGTH]
    frames = traceback.extract_tb(error.__traceback__)
    if frames and frames[-1].filename != __file__ and not frames[-1].filename.startswith("<"):
        text += f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def _ask(function: Callable[[Json, list[Json]], Any], view: Json) -> Move:
    legal = engine.legal_moves(state_of(view))
    # The bot gets copies to do with as it likes, and what it prints stays out of the results.
    with redirect_stdout(sys.stderr):
        answer = function(
            orjson.loads(orjson.dumps(view)), [move.model_dump(mode="json") for move in legal]
        )
    try:
        move = parse_move(answer)
    except ValidationError:
        raise IllegalAnswerError(f"{reprlib.repr(answer)} is not a move") from None
    if move not in legal:
        raise IllegalAnswerError(f"{move.model_dump_json()} is not one of the legal moves")
    return move
