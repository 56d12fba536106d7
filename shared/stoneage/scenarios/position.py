"""From a scenario's position to a state, with its dice and piles standing in for chance."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from stoneage.rules.buildings import BUILDINGS, STACK_SIZE
from stoneage.rules.cards import CARDS, DISPLAY_SIZE
from stoneage.rules.placement import RESOURCE_SPOT_ROOM
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, GATHERED_AT, VILLAGE, Spot
from stoneage.rules.state import Seat, Stack, State, Tribe
from stoneage.rules.tools import Tool, in_order
from stoneage.scenarios.format import Player, Position


class ImpossiblePositionError(Exception):
    """A position has the right shape, but could not lie on a table."""


class OutOfDiceError(Exception):
    """The rules roll more dice than the scenario lists."""


class Script(NamedTuple):
    """Chance as a scenario spells it out."""

    first: SeatNumber
    dice: Sequence[int]
    deck: Sequence[str]
    stacks: Sequence[Sequence[str]]

    def first_player(self, players: int) -> SeatNumber:
        return self.first

    def die(self, index: int) -> int:
        if index >= len(self.dice):
            raise OutOfDiceError
        return self.dice[index]

    def card(self, left: int) -> str:
        return self.deck[-left]

    def building(self, stack: int, left: int) -> str:
        return self.stacks[stack][-left]


def set_up(position: Position, dice: Sequence[int]) -> tuple[State, Script]:
    """The state at the start of the position's phase, before anything follows from it."""
    _check_seats(position)
    display, deck, stacks = _dealt(position)
    first_player = _first_player(position)
    scores = position.house_rules.starting_points or (0,) * len(position.players)
    state = State(
        status="playing",
        stage=position.phase,
        round=position.round,
        first_player=first_player,
        turn=first_player,
        tribes=tuple(map(_tribe, position.players, scores)),
        house_rules=position.house_rules,
        seats=(Seat(),) * len(position.players),
        spots={spot: tuple(people) for spot, people in position.spots.items() if any(people)},
        display=tuple(display),
        deck=len(deck),
        stacks=tuple(Stack(stack[0] if stack else None, len(stack)) for stack in stacks),
    )
    for spot, standing in state.spots.items():
        if mistake := _misplaced(state, spot, standing):
            raise ImpossiblePositionError(f"spots.{spot}: {mistake}")
    for seat in state.seat_numbers:
        if state.idle_people(seat) < 0:
            raise ImpossiblePositionError(f"spots: seat {seat} has fewer people than stand here")
    return state, Script(first_player, dice, deck, stacks)


def _first_player(position: Position) -> SeatNumber:
    if position.first_player is not None:
        return position.first_player
    agreed = position.house_rules.first_player
    return SeatNumber(
        0 if agreed is None else (agreed + position.round - 1) % len(position.players)
    )


def _tribe(player: Player, starting_points: int) -> Tribe:
    return Tribe(
        score=starting_points if player.score is None else player.score,
        people=player.people,
        agriculture=player.agriculture,
        goods=Tribe().goods._replace(**{str(good): held for good, held in player.goods.items()}),
        tools=in_order(Tool(tool.value, tool.used) for tool in player.tools),
        one_use_tools=tuple(sorted(player.one_use_tools, reverse=True)),
        choice_card=player.choice_card,
        cards=tuple(player.cards),
        face_down=tuple(player.face_down),
        buildings=tuple(player.buildings),
    )


def _check_seats(position: Position) -> None:
    players = len(position.players)
    try:
        position.house_rules.check_seats(players)
    except ValueError as error:
        raise ImpossiblePositionError(f"house_rules: {error}") from None
    if _first_player(position) >= players:
        raise ImpossiblePositionError(f"first_player: the seats are 0 to {players - 1}")
    if position.stacks is not None and len(position.stacks) != players:
        raise ImpossiblePositionError(f"stacks: {players} players have {players} stacks")
    for seat, player in numbered(position.players):
        if player.seat not in (None, seat):
            raise ImpossiblePositionError(f"players[{seat}].seat: list the players in seat order")


def _dealt(position: Position) -> tuple[Sequence[str | None], list[str], list[list[str]]]:
    """The display, deck and stacks; those left out take the pieces named nowhere else."""
    piles: list[Sequence[str | None]] = [position.display or [], position.deck or []]
    piles += position.stacks or []
    piles += [player.cards + player.face_down + player.buildings for player in position.players]
    named = Counter(piece for pile in piles for piece in pile if piece)
    for piece, count in named.items():
        if count > 1:
            raise ImpossiblePositionError(f"{piece} is named {count} times, and there is only one")
    cards = [card for card in CARDS if card not in named]
    tiles = [tile for tile in BUILDINGS if tile not in named]
    display, stacks = position.display, position.stacks
    if display is None:
        display = [*cards, *[None] * DISPLAY_SIZE][:DISPLAY_SIZE]
        cards = cards[DISPLAY_SIZE:]
    if stacks is None:
        starts = range(0, STACK_SIZE * len(position.players), STACK_SIZE)
        stacks = [tiles[start : start + STACK_SIZE] for start in starts]
    return display, cards if position.deck is None else position.deck, stacks


def _misplaced(state: State, spot: Spot, standing: tuple[int, ...]) -> str | None:
    if state.stage == "feeding":
        return "the board is empty when feeding starts"
    if len(standing) != state.players:
        return f"give the people of each of the {state.players} seats"
    if spot in GATHERED_AT:
        crowded = spot != "hunt" and sum(standing) > RESOURCE_SPOT_ROOM
        return f"it holds {RESOURCE_SPOT_ROOM} people at most" if crowded else None
    room = VILLAGE.get(spot, 1)
    if sum(standing) != room or max(standing) != room:
        return f"it holds exactly {room} of one player's people"
    if spot in CARD_SPOTS and state.display[CARD_SPOTS[spot]] is None:
        return "no card lies there"
    stack = BUILDING_SPOTS.get(spot)
    if stack is not None and (stack >= len(state.stacks) or state.stacks[stack].top is None):
        return "no building lies there"
    return None
