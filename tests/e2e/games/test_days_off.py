"""An account's days off, from its request to the logs of its games."""

from stoneage.history.times import parse_time
from tests.support.account_games import game_between
from tests.support.api import problem
from tests.support.people import sign_up

PATH = "/v1/me/days-off"
DAY = {"seconds": 24 * 3600}


def game_of(server, *people, clock=DAY, **options):
    """The first person is to move."""
    rules = {"first_player": 0}
    game = game_between(*people, rated=False, clock=clock, house_rules=rules, **options)
    game.settled()
    return game


def take(person, days):
    return person.put(PATH, json={"days": days}).raise_for_status().json()


def clock_when(game, days_off):
    return game.view_when(lambda view: view.get("days_off") == days_off)["clock"]


def test_days_off_stop_a_running_clock_in_the_open_until_they_are_ended(server, stoneage, saved):
    ada = sign_up(server)
    game = game_of(server, ada, sign_up(server))
    status = take(ada, 3)
    assert (status["allowance"], status["left"]) == (30, 27)
    assert take(ada, 3) == status == ada.get(PATH).json()
    assert clock_when(game, [status["until"], None])["deadline"] > status["until"]

    assert ada.delete(PATH).json() == {"allowance": 30, "left": 29, "since": None, "until": None}
    assert clock_when(game, None)["deadline"] < status["until"]
    game.post("/resign", 0)
    game.ended()
    verified = stoneage("verify", saved(game.get("/export").content))
    assert (verified.status, verified.out.count("days off of")) == (0, 2)


def test_they_cover_a_game_that_starts_meanwhile_unless_it_is_fast_or_rules_them_out(server):
    ada, ben = sign_up(server), sign_up(server)
    ends = [take(ada, 2)["until"], take(ben, 5)["until"]]
    exempt = [
        game_of(server, ada, ben, days_off=False),
        game_of(server, ada, ben, clock={"seconds": 600}),
    ]
    game = game_of(server, ada, ben)
    clock_when(game, ends)
    game.move(*game.turn()).raise_for_status()
    assert parse_time(game.settled()["clock"]["deadline"]) == parse_time(ends[1]) + 86_400_000
    for other in exempt:
        assert "days_off" not in other.view()
        assert other.view()["clock"]["deadline"] < ends[0]
    assert exempt[0].events()[0]["days_off"] is False

    exempt[0].post("/resign", 0)
    exempt[0].ended()
    rematch = exempt[0].post("/rematch", 0).raise_for_status().json()
    commits = server.api.get(f"/v1/games/{rematch['id']}/events").json()["commits"]
    assert commits[0]["events"][0]["days_off"] is False


def test_with_no_clock_they_are_shown_in_a_running_game_and_in_one_that_starts_meanwhile(server):
    ada, ben = sign_up(server), sign_up(server)
    running = game_of(server, ada, ben, clock=None)
    running.move(*running.turn()).raise_for_status()
    running.settled()
    until = take(ben, 2)["until"]
    games = [running, game_of(server, ada, ben, clock=None)]
    for game in games:
        clock_when(game, [None, until])
    ben.delete(PATH)
    for game in games:
        clock_when(game, None)


def test_nobody_takes_more_than_they_have_and_a_guest_has_none(server):
    ada = sign_up(server)
    assert problem(ada.put(PATH, json={"days": 31})) == (409, "too_few_days_off")
    for days in (0, 1.5, "2", 366):
        assert problem(ada.put(PATH, json={"days": days})) == (422, "malformed")
    assert ada.delete(PATH).json()["left"] == 30
    status = take(ada, 2)
    assert problem(ada.put(PATH, json={"days": 1})) == (409, "already_away")
    assert ada.get(PATH).json() == status
    assert server.api.put(PATH, json={"days": 1}).status_code == 401


def test_days_off_are_in_an_accounts_data_and_go_when_it_is_erased(server):
    ada = sign_up(server)
    status = take(ada, 1)
    period = {"since": status["since"], "until": status["until"]}
    assert ada.get("/v1/me/data").json()["days_off"] == [period]
    assert server.redis().keys(f"*days_off:{ada.id}")
    ada.request("DELETE", "/v1/me", json={"password": ada.password}).raise_for_status()
    assert not server.redis().keys(f"*days_off:{ada.id}")
