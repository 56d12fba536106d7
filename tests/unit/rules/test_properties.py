"""What holds all through seeded random games. A failing test's id names its game."""

import random
import re
from functools import cache
from itertools import combinations_with_replacement, pairwise, product

import orjson
import pytest

from stoneage.history.game import Game, read
from stoneage.rules import engine
from stoneage.rules import events as ev
from stoneage.rules.cards import CARDS
from stoneage.rules.goods import GOODS
from stoneage.rules.moves import parse_move
from stoneage.rules.spots import SPOTS
from stoneage.store.readmodels.views import RenderedViews, render
from stoneage.views.reading import state_of
from stoneage.views.view import view_of
from tests.support.games import random_game

GAMES = 18


@cache
def played(number):
    return random_game(number, 2 + number % 3, builders=number >= 12, clock=ev.Clock(seconds=2))


@pytest.fixture(params=range(GAMES), ids="game-{}".format)
def table(request):
    return played(request.param)


def decisions(table):
    return [step.game for step in table.steps if step.game.state.decision]


def spelt(moves):
    return sorted(orjson.dumps(move.model_dump(), option=orjson.OPT_SORT_KEYS) for move in moves)


def piles(most):
    for size in range(most + 1):
        for goods in combinations_with_replacement(GOODS, size):
            yield {good: goods.count(good) for good in goods}


@cache
def conceivable_moves():
    """Wider than the legal moves in every direction, and made without asking the rules."""
    values = [v for size in range(4) for v in combinations_with_replacement(range(1, 5), size)]
    moves = [{"type": "starve"}]
    moves += [{"type": "place", "spot": s, "people": n} for s, n in product(SPOTS, range(12))]
    moves += [{"type": kind, "spot": s} for kind in ("resolve", "decline", "buy") for s in SPOTS]
    moves += [{"type": "pick_die", "face": face} for face in range(8)]
    moves += [{"type": "take_resources", "take": pile} for pile in piles(3)]
    tools = [{"type": "use_tools", "tools": a, "one_use": b} for a, b in product(values, values)]
    wide = {
        "tools": tools,
        "feed": [{"type": "feed", "pay": pile} for pile in piles(10)],
        **{s: [{"type": "buy", "spot": s, "pay": pay} for pay in piles(8) if pay] for s in SPOTS},
    }
    wide = {key: [parse_move(move) for move in each] for key, each in wide.items()}
    return [*map(parse_move, moves), *(each[0] for each in wide.values())], wide


def test_a_move_is_accepted_exactly_when_it_is_listed(table):
    always, wide = conceivable_moves()
    games = decisions(table)
    rare = [game for game in games if game.state.decision.kind in ("feed", "pick_die", "tools")]
    for game in random.Random(0).sample(games, 40) + rare[::3]:
        state, (_, seat, kind) = game.state, game.state.decision
        tried = always + wide.get(kind, [])[1:]
        if kind == "resolve":
            tried += [m for spot in state.spots if state.spots[spot][seat] for m in wide[spot][1:]]
        outcomes = (engine.decide(state, seat, move, game.secrets.chance) for move in tried)
        accepted = [m for m, each in zip(tried, outcomes, strict=True) if isinstance(each, list)]
        assert accepted, game.seq
        assert spelt(accepted) == spelt(engine.legal_moves(state)), game.seq


def test_reading_the_log_gives_the_live_game_at_every_commit(table):
    game = Game(table.game.id)
    for step in table.steps:
        game = read(game, [step.entry])
        assert game._replace(secrets=None) == step.game._replace(secrets=None)
    assert (game.secrets.seed, game.secrets.nonces) == (
        table.game.secrets.seed,
        table.game.secrets.nonces,
    )


def test_the_rules_alone_reach_the_same_states_as_the_commits(table):
    chance, state = table.game.secrets.chance, decisions(table)[0].state
    for commit in table.commits[decisions(table)[0].seq :]:
        if commit.cause is not None:
            state = engine.play(state, commit.cause.seat, commit.cause.move, chance)
    assert state == table.state


def test_no_amount_leaves_its_bounds_and_no_piece_is_lost_or_doubled(table):
    for step in table.steps[1:]:
        state = step.game.state
        for seat, tribe in enumerate(state.tribes):
            assert min(*tribe.goods, state.idle_people(seat), state.deck) >= 0
            assert 5 <= tribe.people <= 10
            assert 0 <= tribe.agriculture <= 10
            assert len(tribe.tools) <= 3
            assert all(1 <= tool.value <= 4 for tool in tribe.tools)
        cards = [card for card in state.display if card]
        cards += [card for tribe in state.tribes for card in tribe.cards + tribe.face_down]
        assert len(cards) == len(set(cards)) == 36 - state.deck
        tiles = [tile for tribe in state.tribes for tile in tribe.buildings]
        assert len(set(tiles)) + sum(stack.left for stack in state.stacks) == 7 * state.players


def test_every_point_has_a_cause_and_only_scoring_awards_any(table):
    totals = [0] * table.state.players
    for before, commit in pairwise(table.commits):
        deeds = {
            (event.seat, getattr(event, "building", None) or getattr(event, "card", None))
            for event in before.events
            if isinstance(event, (ev.BuildingBought, ev.TribeStarved))
            or (isinstance(event, ev.CardBought) and CARDS[event.card].effect == "points")
        }
        for event in commit.events:
            if isinstance(event, ev.PointsScored):
                assert commit.service == "scoring"
                totals[event.seat] += event.points
                if event.reason in ("building", "card", "starvation"):
                    deeds.remove((event.seat, event.piece))
                else:
                    score = table.state.result.scores[event.seat]
                    assert event.points == getattr(score, event.reason)
        assert not deeds
    assert totals == [score.total for score in table.state.result.scores]
    assert totals == [tribe.score for tribe in table.state.tribes]


def test_no_commit_or_view_shows_a_secret_before_the_end(table):
    secrets = table.game.secrets
    for step in table.steps[:-1]:
        state = step.game.state
        shown = {*state.display, *(card for tribe in state.tribes for card in tribe.cards)}
        for viewer in (None, *range(state.players)):
            view = view_of(step.game, viewer)
            mine = () if viewer is None else state.tribes[viewer].face_down
            assert view.pop("unseen") == sorted(CARDS.keys() - shown - set(mine))
            text = orjson.dumps(view).decode()
            assert set(re.findall(r"C\d\d", text)) <= shown | set(mine)
            text += step.entry.commit.decode()
            assert secrets.seed not in text
            assert secrets.nonces[-1] not in text
        assert set(re.findall(r"C\d\d", step.entry.commit.decode())) <= shown


def test_the_stored_view_gives_each_viewer_their_own(table):
    for step in table.steps:
        stored = RenderedViews(render(step.game))
        for viewer in (None, *range(step.game.state.players)):
            assert orjson.dumps(stored.view(viewer)) == orjson.dumps(view_of(step.game, viewer))


def test_a_face_down_card_changes_nothing_in_anothers_view():
    drawn = [g for n in range(GAMES) for g in decisions(played(n)) if g.state.tribes[0].face_down]
    assert drawn
    for game in drawn[::10]:
        mine, *others = game.state.tribes
        swapped = (mine._replace(face_down=("C28" if "C18" in mine.face_down else "C18",)), *others)
        twin = game._replace(state=game.state._replace(tribes=swapped))
        assert [view_of(twin, each) == view_of(game, each) for each in (0, 1, None)] == [0, 1, 1]


def offered(decision):
    """The moves that a client builds from a view's decision."""
    kind, spots = decision["kind"], decision.get("spots", {})
    yield from ({"type": "take_resources", "take": take} for take in decision.get("takes", ()))
    for spot, offer in spots.items():
        if kind == "place":
            counts = range(offer["min"], offer["max"] + 1) if "min" in offer else ()
            yield from ({"type": "place", "spot": spot, "people": count} for count in counts)
        elif "payments" in offer:
            yield from ({"type": "buy", "spot": spot, "pay": p["pay"]} for p in offer["payments"])
            yield {"type": "decline", "spot": spot}
        else:
            yield {"type": "resolve", "spot": spot}
    for option in decision.get("options", ()):
        if kind == "tools":
            yield {"type": "use_tools", "tools": option["tools"], "one_use": option["one_use"]}
        else:
            yield {"type": "pick_die", "face": option["face"]}
    if kind == "feed":
        yield from ({"type": "feed", "pay": each["pay"]} for each in decision["payments"])
        yield {"type": "starve"}


def test_a_view_offers_exactly_the_legal_moves(table):
    for game in decisions(table):
        legal = engine.legal_moves(game.state)
        view = orjson.loads(orjson.dumps(view_of(game, game.state.decision.seat)))
        assert spelt(map(parse_move, offered(view["decision"]))) == spelt(legal), game.seq
        assert engine.legal_moves(state_of(view)) == legal, game.seq
        forced = view["decision"]["forced"]
        assert (forced and parse_move(forced)) == (legal[0] if len(legal) == 1 else None), game.seq


def test_a_round_that_is_the_last_was_announced_as_possibly_so(table):
    for game in decisions(table):
        announced, is_last = view_of(game)["last_round"], game.state.round == table.state.round
        assert announced is not None if is_last else announced != "certain", game.seq


def test_the_random_games_reach_every_decision_and_both_endings():
    tables = [played(number) for number in range(GAMES)]
    kinds = {game.state.decision.kind for table in tables for game in decisions(table)}
    assert kinds == {"place", "resolve", "tools", "pick_die", "feed"}
    assert {table.state.result.reason for table in tables} == {"cards", "buildings"}
