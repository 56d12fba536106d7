"""Games played to learn from, and what is noted of them between rounds."""

from random import Random
from typing import NamedTuple

from stoneage.bots import greedy
from stoneage.bots.arena import new_game
from stoneage.bots.strong import player, terms
from stoneage.bots.strong.model import Model, sure_points
from stoneage.bots.strong.outlook import with_agriculture, with_tool
from stoneage.bots.strong.placing import Placer
from stoneage.rules import engine
from stoneage.rules.cards import DISPLAY_SIZE
from stoneage.rules.goods import GOODS, RESOURCES, Goods
from stoneage.rules.state import MAX_PEOPLE, State, Tribe

# Weights from an early generation may stall a game. It is then dropped.
LONGEST_GAME = 30


class Note(NamedTuple):
    """Each tribe's sure points and terms."""

    points: list[int]
    terms: list[list[float]]


class Record(NamedTuple):
    """One game. Each round leads from its note in `starts` to its note in `ends`."""

    lengths: list[list[float]]
    starts: list[Note]
    ends: list[Note]


def all_terms(tribe: Tribe, unseen: terms.Bottoms, turn: int) -> dict[str, float]:
    found = terms.tribe_terms(tribe, unseen, turn)
    found |= terms.food_terms(tribe.goods.food, tribe.people - tribe.agriculture)
    for good in RESOURCES:
        found |= terms.heap_terms(good, tribe.goods.of(good))
    return found | terms.heap_terms("resources", tribe.goods.resources, terms.STOCK_BENDS)


def play(model: Model | None, players: int, width: int, seed: str) -> Record | None:
    """A game of `strong` against itself, or of `greedy` while there is no model yet."""
    game, chance = new_game(["strong"] * players, seed)
    state, random = game.state, Random(seed)
    record = Record([], [], [])
    unseen = terms.bottoms(terms.unseen_cards(state))
    while not state.over:
        if state.round > LONGEST_GAME:
            return None
        state = _jolted(state, random)
        heights = [stack.left for stack in state.stacks]
        record.lengths.append([*terms.length_terms(state.deck + DISPLAY_SIZE, heights).values()])
        record.starts.append(_note(state, unseen))
        # A plan is judged before the next cards are dealt, so that is what is learnt.
        unseen, this_round = terms.bottoms(terms.unseen_cards(state)), state.round
        # One placer serves the whole placement, so that what it has worked out is used again.
        placer = Placer(model, state) if model else None
        while state.decision and state.round == this_round:
            seat = state.decision.seat
            if placer is None:
                move = greedy.choose(state, seat)
            elif state.stage == "placement":
                move = placer.place(state, seat, width)
            else:
                move = player.choose(placer.judge.model, state, seat)
            played = engine.play(state, seat, move, chance)
            assert isinstance(played, State), played
            state = played
        record.ends.append(_note(state, unseen))
    return record


def _note(state: State, unseen: terms.Bottoms) -> Note:
    return Note(
        [tribe.score if state.over else sure_points(tribe) for tribe in state.tribes],
        [
            [*all_terms(tribe, unseen, (seat - state.first_player) % state.players).values()]
            for seat, tribe in enumerate(state.tribes)
        ],
    )


def _jolted(state: State, random: Random) -> State:
    """Random gifts and losses, which show what a thing causes rather than what it goes with."""
    tribes = [_jolted_tribe(tribe, random) for tribe in state.tribes]
    giver, taker = random.sample(range(state.players), 2)
    if tribes[giver].cards and random.random() < 0.3:
        cards = list(tribes[giver].cards)
        moved = cards.pop(random.randrange(len(cards)))
        tribes[giver] = tribes[giver]._replace(cards=tuple(cards))
        tribes[taker] = tribes[taker]._replace(cards=(*tribes[taker].cards, moved))
    return state._replace(tribes=tuple(tribes))


def _jolted_tribe(tribe: Tribe, random: Random) -> Tribe:
    goods = list(tribe.goods)
    if random.random() < 0.4:
        source, target = random.sample(range(len(GOODS)), 2)
        goods[source] = max(0, goods[source] - random.randint(0, 5))
        goods[target] += random.randint(0, 3 if target else 6)
    tribe = tribe._replace(goods=Goods(*goods))
    match random.randrange(40):
        case 0:
            return with_tool(tribe)
        case 1:
            return tribe._replace(tools=tribe.tools[:-1])
        case 2:
            return with_agriculture(tribe)
        case 3:
            return tribe._replace(agriculture=max(0, tribe.agriculture - 1))
        case 4:
            return tribe._replace(people=min(MAX_PEOPLE, tribe.people + 1))
        case 5:
            return tribe._replace(people=max(Tribe().people, tribe.people - 1))
    return tribe
