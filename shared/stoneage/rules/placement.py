"""The opening of a round, and phase 1: placing people."""

from functools import cache

from stoneage.rules.cards import DISPLAY_SIZE
from stoneage.rules.chance import Chance
from stoneage.rules.decisions import ask
from stoneage.rules.events import DisplayFilled, Event, PeoplePlaced, PlacementEnded, RoundStarted
from stoneage.rules.moves import Move, Place
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, GATHERED_AT, SPOTS, VILLAGE, Spot
from stoneage.rules.state import State

RESOURCE_SPOT_ROOM = 7

# By the number of players.
TRIBES_AT_A_RESOURCE = {2: 1, 3: 2, 4: 4}
VILLAGE_SPOTS_IN_USE = {2: 2, 3: 2, 4: 3}

# Gathering spots first: they are the likeliest to have room, so a search ends soonest.
_ROOMIEST = sorted(SPOTS, key=lambda spot: spot not in GATHERED_AT)


def open_round(state: State, chance: Chance) -> list[Event]:
    first_player = state.next_seat(state.first_player) if state.round else state.first_player
    events: list[Event] = [RoundStarted(round=state.round + 1, first_player=first_player)]
    kept = [card for card in state.display if card is not None]
    drawn = [chance.card(state.deck - taken) for taken in range(DISPLAY_SIZE - len(kept))]
    if drawn:
        events.append(DisplayFilled(display=(*kept, *drawn)))
    return events


def next_events(state: State, chance: Chance) -> list[Event]:
    """Asks the next seat that can place, or ends the phase."""
    if state.stage == "opening":
        return open_round(state, chance)
    for seat in state.seats_from(state.turn):
        if _can_place(state, seat):
            return ask(state, seat, "place")
    return [PlacementEnded()]


def place(state: State, seat: SeatNumber, move: Place, _chance: Chance) -> list[Event] | Refusal:
    idle = state.idle_people(seat)
    allowed = room(state, seat, move.spot, idle)
    if isinstance(allowed, Refusal):
        return allowed
    if move.people in allowed:
        return [_placed(seat, move.spot, move.people)]
    if move.people < allowed.start or move.spot == "hut":
        return Refusal.WRONG_NUMBER_OF_PEOPLE
    return Refusal.NOT_ENOUGH_PEOPLE if move.people > idle else Refusal.SPOT_FULL


def legal_moves(state: State, seat: SeatNumber) -> list[Move]:
    idle = state.idle_people(seat)
    moves: list[Move] = []
    for spot in SPOTS:
        allowed = room(state, seat, spot, idle)
        if isinstance(allowed, range):
            moves += [_place(spot, people) for people in allowed]
    return moves


def room(state: State, seat: SeatNumber, spot: Spot, idle: int) -> range | Refusal:
    """How many of a seat's `idle` people may go to a spot, or why none may."""
    standing = state.spots.get(spot)
    if standing and standing[seat]:
        return Refusal.ALREADY_PLACED
    fewest = most = 1
    if spot in GATHERED_AT:
        most = idle if spot == "hunt" else RESOURCE_SPOT_ROOM
        if standing and spot != "hunt":
            if len(standing) - standing.count(0) >= TRIBES_AT_A_RESOURCE[len(standing)]:
                return Refusal.TOO_MANY_TRIBES
            most -= sum(standing)
            if not most:
                return Refusal.SPOT_FULL
    elif standing:
        return Refusal.SPOT_FULL
    elif spot in VILLAGE:
        if len(VILLAGE.keys() & state.spots.keys()) >= VILLAGE_SPOTS_IN_USE[state.players]:
            return Refusal.VILLAGE_CLOSED
        fewest = most = VILLAGE[spot]
    elif spot in CARD_SPOTS:
        if state.display[CARD_SPOTS[spot]] is None:
            return Refusal.SPOT_EMPTY
    elif BUILDING_SPOTS[spot] >= len(state.stacks):
        return Refusal.NO_SUCH_STACK
    elif state.stacks[BUILDING_SPOTS[spot]].top is None:
        return Refusal.SPOT_EMPTY
    if idle < fewest:
        return Refusal.NOT_ENOUGH_PEOPLE
    return range(fewest, (most if most < idle else idle) + 1)


def _can_place(state: State, seat: SeatNumber) -> bool:
    idle = state.idle_people(seat)
    if idle > 0:
        for spot in _ROOMIEST:
            if isinstance(room(state, seat, spot, idle), range):
                return True
    return False


@cache
def _placed(seat: SeatNumber, spot: Spot, people: int) -> Event:
    return PeoplePlaced(seat=seat, spot=spot, people=people)


@cache
def _place(spot: Spot, people: int) -> Place:
    return Place(spot=spot, people=people)
