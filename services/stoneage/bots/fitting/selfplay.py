"""Games played to learn from, with a snapshot of each before and after every round."""

from random import Random
from typing import NamedTuple

from stoneage.bots import greedy
from stoneage.bots.arena import new_game
from stoneage.bots.strong import features, player
from stoneage.bots.strong.model import Model, sure_points
from stoneage.bots.strong.placing import PlacementSearch
from stoneage.bots.strong.tribe_evaluator import with_agriculture, with_tool
from stoneage.rules import engine
from stoneage.rules.cards import DISPLAY_SIZE
from stoneage.rules.goods import GOODS, RESOURCES, Goods
from stoneage.rules.seats import numbered
from stoneage.rules.state import MAX_PEOPLE, State, Tribe

# Weights from an early generation may stall a game. It is then dropped.
MAX_ROUNDS = 30


class Snapshot(NamedTuple):
    """Each tribe's points if the game ended now, and its features."""

    points: list[int]
    features: list[list[float]]


class Trajectory(NamedTuple):
    """One game. Each round leads from its snapshot in `starts` to that in `ends`."""

    lengths: list[list[float]]
    starts: list[Snapshot]
    ends: list[Snapshot]


def all_features(tribe: Tribe, unseen: features.CardTotals, turn: int) -> dict[str, float]:
    found = features.tribe_features(tribe, unseen, turn)
    found |= features.food_features(tribe.goods.food, tribe.people - tribe.agriculture)
    for good in RESOURCES:
        found |= features.pile_features(good, tribe.goods.of(good))
    return found | features.pile_features("resources", tribe.goods.resources, features.STOCK_KNOTS)


def play(model: Model | None, players: int, width: int, seed: str) -> Trajectory | None:
    """A game of `strong` against itself, or of `greedy` while there is no model yet."""
    game, chance = new_game(["strong"] * players, seed)
    state, random = game.state, Random(seed)
    trajectory = Trajectory([], [], [])
    unseen = features.card_totals(features.unseen_cards(state))
    while not state.over:
        if state.round > MAX_ROUNDS:
            return None
        state = _perturbed(state, random)
        heights = [stack.left for stack in state.stacks]
        trajectory.lengths.append(
            [*features.length_features(state.deck + DISPLAY_SIZE, heights).values()]
        )
        trajectory.starts.append(_snapshot(state, unseen))
        # The bot scores a plan before the next cards are dealt, so the snapshot at the end of the
        # round must count those cards as unseen too.
        unseen, this_round = features.card_totals(features.unseen_cards(state)), state.round
        # One search serves the whole round, so that its caches are reused.
        search = PlacementSearch(model, state) if model else None
        while state.decision and state.round == this_round:
            seat = state.decision.seat
            if search is None:
                move = greedy.choose(state, seat)
            elif state.stage == "placement":
                move = search.place(state, seat, width)
            else:
                move = player.choose(search.position.model, state, seat)
            played = engine.play(state, seat, move, chance)
            assert isinstance(played, State), played
            state = played
        trajectory.ends.append(_snapshot(state, unseen))
    return trajectory


def _snapshot(state: State, unseen: features.CardTotals) -> Snapshot:
    return Snapshot(
        [tribe.score if state.over else sure_points(tribe) for tribe in state.tribes],
        [
            [*all_features(tribe, unseen, (seat - state.first_player) % state.players).values()]
            for seat, tribe in numbered(state.tribes)
        ],
    )


def _perturbed(state: State, random: Random) -> State:
    """Random gifts and losses, so that the fit learns causes and not mere correlations."""
    tribes = [_perturbed_tribe(tribe, random) for tribe in state.tribes]
    giver, taker = random.sample(range(state.players), 2)
    if tribes[giver].cards and random.random() < 0.3:
        cards = list(tribes[giver].cards)
        moved = cards.pop(random.randrange(len(cards)))
        tribes[giver] = tribes[giver]._replace(cards=tuple(cards))
        tribes[taker] = tribes[taker]._replace(cards=(*tribes[taker].cards, moved))
    return state._replace(tribes=tuple(tribes))


def _perturbed_tribe(tribe: Tribe, random: Random) -> Tribe:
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
