import pytest

from stoneage.rules import events as ev
from stoneage.rules.refusals import Refusal
from tests.unit.rules.given import Given


def test_a_player_places_people_and_the_next_seat_is_asked():
    game = Given(players=3, first_player=2)
    assert game.when("place", seat=2, spot="forest", people=3) == [
        ev.PeoplePlaced(seat=2, spot="forest", people=3)
    ]
    assert game.state.spots == {"forest": (0, 0, 3)}
    assert game.asked == (0, "place")


def test_only_the_seat_that_is_asked_may_move():
    assert Given().refusal("place", seat=1, spot="hunt", people=1) is Refusal.NOT_YOUR_TURN


@pytest.mark.parametrize("move", [{"kind": "starve"}, {"kind": "resolve", "spot": "hunt"}])
def test_nobody_passes_by_making_another_kind_of_move(move):
    assert Given().refusal(**move) is Refusal.WRONG_MOVE


@pytest.mark.parametrize("spot", ["hunt", "forest", "clay_pit", "quarry", "river", "field"])
def test_nobody_places_on_a_spot_twice_in_a_round(spot):
    game = Given(players=4, spots={spot: [1, 0, 0, 0]})
    assert game.refusal("place", spot=spot, people=1) is Refusal.ALREADY_PLACED


@pytest.mark.parametrize(
    ("spot", "people", "refusal"),
    [
        ("hunt", 0, Refusal.WRONG_NUMBER_OF_PEOPLE),
        ("hunt", 6, Refusal.NOT_ENOUGH_PEOPLE),
        ("forest", 6, Refusal.NOT_ENOUGH_PEOPLE),
        ("hut", 1, Refusal.WRONG_NUMBER_OF_PEOPLE),
        ("hut", 3, Refusal.WRONG_NUMBER_OF_PEOPLE),
        ("toolmaker", 2, Refusal.SPOT_FULL),
        ("field", 2, Refusal.SPOT_FULL),
        ("card_1", 2, Refusal.SPOT_FULL),
        ("building_1", 2, Refusal.SPOT_FULL),
        ("building_3", 1, Refusal.NO_SUCH_STACK),
    ],
)
def test_each_spot_takes_its_own_number_of_people(spot, people, refusal):
    assert Given().refusal("place", spot=spot, people=people) is refusal


def test_the_hut_is_closed_to_a_player_with_one_person_left():
    game = Given(spots={"hunt": [4, 0]})
    assert game.refusal("place", spot="hut", people=2) is Refusal.NOT_ENOUGH_PEOPLE


@pytest.mark.parametrize(
    ("spot", "people"),
    [("toolmaker", 1), ("field", 1), ("hut", 2), ("card_4", 1), ("building_4", 1)],
)
def test_a_village_spot_a_card_and_a_building_admit_one_player(spot, people):
    game = Given(players=4, spots={spot: [0, people, 0, 0]})
    assert game.refusal("place", spot=spot, people=people) is Refusal.SPOT_FULL


def test_a_resource_spot_holds_seven_people_in_all():
    game = Given(players=4, spots={"river": [0, 0, 2, 2]})
    assert game.refusal("place", spot="river", people=4) is Refusal.SPOT_FULL
    game.when("place", spot="river", people=3)
    assert game.refusal("place", spot="river", people=1) is Refusal.SPOT_FULL


def test_one_large_tribe_cannot_put_eight_on_a_resource_but_can_hunt_with_ten():
    game = Given({"people": 10}, {"people": 10}, spots={"hunt": [0, 9]})
    assert game.refusal("place", spot="forest", people=8) is Refusal.SPOT_FULL
    game.when("place", spot="hunt", people=10)
    assert game.state.spots["hunt"] == (10, 9)


@pytest.mark.parametrize("others", [[1], [1, 1]])
def test_a_resource_spot_admits_one_of_two_players_and_two_of_three(others):
    game = Given(players=len(others) + 1, spots={"quarry": [0, *others], "hunt": [0, *others]})
    assert game.refusal("place", spot="quarry", people=1) is Refusal.TOO_MANY_TRIBES
    game.when("place", spot="hunt", people=1)


@pytest.mark.parametrize("others", [[1, 0], [1, 1, 1]])
def test_a_resource_spot_admits_a_second_of_three_players_and_all_of_four(others):
    game = Given(players=len(others) + 1, spots={"quarry": [0, *others]})
    game.when("place", spot="quarry", people=1)
    assert game.state.spots["quarry"] == (1, *others)


@pytest.mark.parametrize(("players", "is_open"), [(2, False), (3, False), (4, True)])
def test_the_third_village_spot_is_open_only_to_four_players(players, is_open):
    last = [0] * (players - 1)
    game = Given(players=players, spots={"field": [*last, 1], "hut": [*last, 2]})
    assert any(move.spot == "toolmaker" for move in game.moves) == is_open
    if not is_open:
        assert game.refusal("place", spot="toolmaker", people=1) is Refusal.VILLAGE_CLOSED


def test_nobody_stands_on_a_missing_card_or_an_empty_stack():
    game = Given(display=["C01", None, "C02", "C03"], stacks=[[], ["B01"]])
    assert game.refusal("place", spot="card_2", people=1) is Refusal.SPOT_EMPTY
    assert game.refusal("place", spot="building_1", people=1) is Refusal.SPOT_EMPTY


def test_a_player_with_nobody_left_is_skipped():
    game = Given(spots={"hunt": [0, 5]})
    game.when("place", spot="forest", people=1)
    assert game.asked == (0, "place")


def test_a_player_with_people_but_no_legal_spot_is_skipped():
    mine = ["hunt", "forest", "clay_pit", "quarry", "river", "field", "toolmaker", "building_1"]
    theirs = ["card_1", "card_2", "card_3", "card_4", "building_2"]
    spots = {spot: [1, 0] for spot in mine} | {spot: [0, 1] for spot in theirs}
    game = Given({"people": 10}, {"people": 6}, spots=spots)
    assert game.asked == (1, "place")
    game.when("place", spot="hunt", people=1)
    assert game.all(ev.PlacementEnded)


def test_resolution_starts_with_the_first_player_once_nobody_can_place():
    game = Given(first_player=1, spots={"hunt": [4, 5]})
    game.when("place", seat=0, spot="river", people=1)
    assert game.events[1:] == [
        ev.PlacementEnded(),
        ev.DecisionOpened(decision=2, seat=1, kind="resolve"),
    ]
