"""Standing orders: the moves that they make, and what those count as."""

import random

import pytest

from stoneage.history.commit import canonical
from stoneage.proof.verdict import audit
from stoneage.rules import engine
from stoneage.rules import events as ev
from stoneage.rules.causes import Abandon, PlayOn
from stoneage.rules.events import Clock
from stoneage.rules.moves import Buy, Decline, Feed, PickDie, Place, Resolve, Starve, UseTools
from stoneage.rules.obeying import Obeyed, obey, without_placements
from stoneage.rules.orders import DiceOrder, FeedOrder, GatherOrder, PlaceOrder
from stoneage.rules.refusals import Refusal
from stoneage.rules.table import may_abort, when_waiting_ends
from stoneage.views.offers import offer
from tests.support.games import BOT, PERSON, Table, keen_move, random_game, rechained
from tests.support.samples import export_of
from tests.unit.rules.given import Given, resolving, tools

GATHER, FEED, DICE = GatherOrder(), FeedOrder(), DiceOrder(faces=(6, 5, 4, 3, 2, 1))
STANDING = (GATHER, FEED, DICE)


def queued(spot, people=1):
    return PlaceOrder(move=Place(spot=spot, people=people))


def follow_orders(table, orders=STANDING):
    """Plays until the orders give no move."""
    while move := obey(table.state, orders).move:
        assert table.move(move.model_dump(), by="orders") is None


def test_gathering_takes_the_free_spots_and_then_stops_for_what_is_affordable():
    given = resolving({"goods": {"wood": 1}}, card_1=1, hunt=1, toolmaker=1, dice=[2])
    for move in (Resolve(spot="toolmaker"), Resolve(spot="hunt")):
        assert obey(given.state, STANDING) == Obeyed(move, GATHER)
        given.when("resolve", spot=move.spot)
    assert given.asked == (0, "resolve")
    assert obey(given.state, STANDING) == Obeyed()


@pytest.mark.parametrize(
    ("tribe", "spots", "move"),
    [
        ({"goods": {"wood": 1}}, ["card_2"], Decline(spot="card_2")),
        ({"goods": {"wood": 1}}, ["card_1", "card_4"], None),
        ({"goods": {"wood": 1}, "choice_card": True}, ["card_3"], None),
        ({"goods": {"wood": 1}, "choice_card": True}, ["card_4"], Decline(spot="card_4")),
    ],
)
def test_a_purchase_is_declined_only_when_nothing_is_within_reach(tribe, spots, move):
    assert obey(resolving(tribe, **dict.fromkeys(spots, 1)).state, STANDING).move == move


def test_the_fewest_tools_that_bring_the_most_are_used_and_a_one_use_tool_is_kept():
    given = resolving({"tools": tools(2, 1, 1), "one_use_tools": [4]}, river=1, dice=[5])
    given.when("resolve", spot="river")
    assert obey(given.state, STANDING).move == UseTools(tools=(1,))
    assert obey(given.state, (FEED, DICE)).move is None


def test_feeding_pays_the_cheapest_resources_and_asks_if_it_takes_the_choice_card():
    goods = {"food": 2, "wood": 1, "brick": 1, "stone": 2, "gold": 2}
    rich = Given({"goods": goods}, phase="feeding").state
    assert obey(rich, STANDING) == Obeyed(Feed(pay={"wood": 1, "brick": 1, "stone": 1}), FEED)
    poor = Given({"goods": {"food": 2, "wood": 1}, "choice_card": True}, phase="feeding")
    assert (poor.asked, obey(poor.state, STANDING).move) == ((0, "feed"), None)


def test_the_first_face_that_is_there_is_taken_and_with_none_the_player_is_asked():
    state = random_game(1, 4, until=lambda state: state.decision.kind == "pick_die").state
    low, *_, high = sorted(set(state.roll.dice))
    absent = min(set(range(1, 7)) - set(state.roll.dice))
    assert obey(state, [DiceOrder(faces=(absent, low, high))]).move == PickDie(face=low)
    assert obey(state, [DiceOrder(faces=(absent,))]).move is None


def test_the_queue_skips_to_its_first_legal_placement():
    state = Given(spots={"field": [0, 1]}).state
    queue = [queued("field"), queued("hunt", 6), queued("hut", 2), queued("forest", 3)]
    assert obey(state, [GATHER, *queue]) == Obeyed(queue[2].move, queue[2], 3)
    assert obey(state, queue[:2]) == Obeyed(placements_used=2)
    assert without_placements([GATHER, *queue], 3) == (GATHER, queue[3])


def test_the_queue_is_left_alone_by_other_decisions():
    assert obey(resolving(forest=1).state, [queued("hunt"), GATHER]).placements_used == 0


def test_in_whole_games_orders_play_the_pages_proposal_and_never_buy_or_starve():
    kinds = set()
    for step in (step for number in (1, 2) for step in random_game(number, 4).steps):
        state = step.game.state
        if (move := obey(state, STANDING).move) is None:
            continue
        kinds.add(type(move))
        legal, offered = engine.legal_moves(state), offer(state, state.decision)
        assert move in legal and not isinstance(move, Buy | Starve)
        if isinstance(move, Decline):
            assert not any(isinstance(each, Buy) for each in legal)
        if isinstance(move, UseTools):
            assert move.tools == offered["options"][0]["tools"]
        if isinstance(move, Feed):
            assert canonical(move.pay) == canonical(offered["payments"][0]["pay"])
    assert kinds == {Resolve, Decline, UseTools, PickDie, Feed}


def test_a_game_played_with_orders_verifies_and_counts_no_miss_and_no_bots_move():
    table, rng = Table([PERSON] * 3, clock=Clock(seconds=10)), random.Random(3)
    while not table.state.over:
        assert table.move(keen_move(table.state, rng).model_dump()) is None
        follow_orders(table)
    assert audit(export_of(table.lines)).fault is None
    assert {(seat.misses, seat.bot_moves) for seat in table.state.seats} == {(0, 0)}
    assert not any(score.forfeited for score in table.state.result.scores)


def test_a_move_cannot_be_passed_off_as_made_by_orders_or_by_hand():
    table = Table()
    table.move(by="orders")
    table.move()
    for index, by in ((-2, "player"), (-1, "orders")):
        lines = table.lines
        lines[index]["cause"]["by"] = by
        assert audit(export_of(rechained(lines))).fault.check == "rules"


def test_orders_between_misses_do_not_keep_the_stand_in_away():
    table = Table([PERSON, PERSON], clock=Clock(seconds=10))
    while not table.state.seats[0].stand_in:
        if table.state.decision.seat == 1:
            table.move()
        else:
            # All five hunt, so each round has one miss, and moves by orders after it.
            table.now_ms = table.game.deadline_ms
            table.move({"type": "place", "spot": "hunt", "people": 5}, by="clock")
        follow_orders(table)
    assert ev.OrdersFollowed(seat=0) in table.events
    assert table.events.count(ev.ClockExpired(seat=0)) == 3
    table.play(random.Random(1), until=lambda state: state.decision[1:] == (0, "resolve"))
    assert obey(table.state, STANDING) == Obeyed()
    assert table.move(by="orders") is Refusal.STAND_IN_PLAYS


def test_two_absent_players_with_orders_are_all_away_and_both_forfeit():
    table, rng = Table(clock=Clock(seconds=10)), random.Random(2)
    while not table.state.over:
        move = keen_move(table.state, rng).model_dump()
        if table.state.all_away:
            table.act(PlayOn())
        elif table.state.bot_to_move:
            table.move(move)
        else:
            table.now_ms = table.game.deadline_ms
            table.move(move, by="clock")
        follow_orders(table)
    assert table.events.count(ev.WaitEnded()) == 1
    assert table.state.result.winners == ()


def test_with_no_clock_orders_stop_at_the_next_placement_which_can_be_abandoned():
    table = random_game(1, until=lambda state: state.stage == "resolution")
    follow_orders(table)
    assert when_waiting_ends(table.state) == Abandon(seat=table.state.decision.seat)


def test_orders_that_come_late_take_the_time_out_of_the_bank():
    table = Table(clock=Clock(seconds=10, bank_seconds=60))
    seat = table.state.decision.seat
    table.wait(25)
    table.move(by="orders")
    assert table.game.timer.banks_ms[seat] == 45_000
    assert not may_abort(table.state, seat)


def test_orders_move_for_no_bot_and_in_no_game_of_the_first_rules():
    assert Table([BOT, BOT]).move(by="orders") is Refusal.NO_SUCH_SEAT
    assert Table(rules=1).move(by="orders") is Refusal.OLDER_RULES
