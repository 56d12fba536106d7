"""Rolling: gathering with tools, and the item dice that go round the table."""

from functools import cache

from stoneage.rules import gains
from stoneage.rules.chance import Chance
from stoneage.rules.decisions import ask
from stoneage.rules.events import (
    DiceRolled,
    DiePicked,
    Event,
    GoodsGained,
    GoodsGathered,
    ToolsUsed,
)
from stoneage.rules.goods import VALUE, Good
from stoneage.rules.moves import Move, PickDie, UseTools
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import Roll, State, Tribe
from stoneage.rules.tools import ready, subsets

ITEM_RESOURCES: dict[int, Good] = {1: "wood", 2: "brick", 3: "stone", 4: "gold"}
TOOL_FACE = 5
AGRICULTURE_FACE = 6


def roll(
    state: State, seat: SeatNumber, count: int, good: Good | None, chance: Chance
) -> list[Event]:
    faces = tuple([chance.die(state.dice_rolled + index) for index in range(count)])
    return [DiceRolled(seat=seat, dice=faces, good=good)]


def yield_of(good: Good, total: int) -> int:
    return total // VALUE[good]


def after_roll(state: State, rolled: Roll) -> list[Event]:
    """Asks the player if a choice could change the outcome, and else gives what was rolled."""
    seat, faces, good = rolled
    if good is None:
        if len(set(faces)) > 1:
            return ask(state, seat, "pick_die")
        return _pick(state, seat, faces[0])
    total = sum(faces)
    if yield_of(good, total + state.tribes[seat].tool_bonus) > yield_of(good, total):
        return ask(state, seat, "tools")
    return [_gathered(seat, good, total)]


def use_tools(
    state: State, seat: SeatNumber, move: UseTools, _chance: Chance
) -> list[Event] | Refusal:
    rolled, tribe = state.roll, state.tribes[seat]
    if rolled is None or rolled.good is None:
        return Refusal.WRONG_MOVE
    if move.tools not in subsets(ready(tribe.tools)):
        return Refusal.TOOL_NOT_READY
    if move.one_use not in subsets(tribe.one_use_tools):
        return Refusal.TOOL_NOT_READY
    return [
        _tools_used(seat, move.tools, move.one_use),
        _gathered(seat, rolled.good, sum(rolled.dice) + sum(move.tools) + sum(move.one_use)),
    ]


def pick_die(
    state: State, seat: SeatNumber, move: PickDie, _chance: Chance
) -> list[Event] | Refusal:
    if state.roll is None or state.roll.good is not None:
        return Refusal.WRONG_MOVE
    return _pick(state, seat, move.face) if move.face in state.roll.dice else Refusal.NO_SUCH_DIE


def legal_moves(state: State, rolled: Roll) -> list[Move]:
    if rolled.good is None:
        return [PickDie(face=face) for face in sorted(set(rolled.dice))]
    choices = tool_choices(state.tribes[rolled.seat])
    return [UseTools(tools=tools, one_use=one_use) for tools, one_use in choices]


def tool_choices(tribe: Tribe) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Every choice of lasting tools and one-use tools."""
    lasting = subsets(ready(tribe.tools))
    return [(tools, one_use) for one_use in subsets(tribe.one_use_tools) for tools in lasting]


@cache
def _gathered(seat: SeatNumber, good: Good, total: int) -> Event:
    return GoodsGathered(seat=seat, good=good, amount=yield_of(good, total), total=total)


@cache
def _tools_used(seat: SeatNumber, tools: tuple[int, ...], one_use: tuple[int, ...]) -> Event:
    return ToolsUsed(seat=seat, tools=tools, one_use=one_use)


@cache
def _picked(seat: SeatNumber, face: int) -> Event:
    return DiePicked(seat=seat, face=face)


@cache
def _resource_picked(seat: SeatNumber, face: int) -> Event:
    return GoodsGained(seat=seat, good=ITEM_RESOURCES[face], amount=1, source="die")


def _pick(state: State, seat: SeatNumber, face: int) -> list[Event]:
    picked = _picked(seat, face)
    if face == TOOL_FACE:
        return [picked, *gains.tool(state, seat, "die")]
    if face == AGRICULTURE_FACE:
        return [picked, *gains.agriculture(state, seat, "die")]
    return [picked, _resource_picked(seat, face)]
