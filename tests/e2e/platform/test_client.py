"""The Python client."""

import random
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from stoneage.client import ApiError, Client
from stoneage.proof.export import parse_export
from stoneage.proof.verdict import audit
from stoneage.rules.events import SeedRevealed
from tests.support.api import SEED, Api
from tests.support.platforms import SEATS
from tests.support.waiting import PATIENCE_SECONDS, until

AGAINST_A_BOT = [{"name": "Ada"}, {"bot": "greedy"}]


class Forgetful(BaseHTTPRequestHandler):
    """Passes every request on, and loses the first answer to each POST."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"] or 0))
        answer = self.server.api.request(
            self.command, self.path, content=body, headers=dict(self.headers)
        )
        if self.command == "POST" and (self.path, body) not in self.server.lost:
            self.server.lost.add((self.path, body))
            return
        self.send_response(answer.status_code)
        self.send_header("Content-Type", answer.headers["content-type"])
        self.end_headers()
        self.wfile.write(self.server.reword(answer.content))

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def forgetful(host):
    with ThreadingHTTPServer(("127.0.0.1", 0), Forgetful) as proxy:
        proxy.api, proxy.lost, proxy.reword = Api(host.url), set(), bytes
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        yield proxy
        proxy.shutdown()


def test_a_request_whose_answer_is_lost_acts_once(forgetful, platform, receiver):
    with Client(f"http://127.0.0.1:{forgetful.server_port}", platform.key) as client:
        client.add_webhook(receiver.url)
        game = client.create([{}, {"bot": "greedy"}], public=True)
        seat = client.join(game.id, None, "Ada")
        legal = until(lambda: (legal := seat.moves()).moves and legal, "a turn")
        receipt = seat.move(legal.decision, legal.moves[0])
        seat.resign()
        moved = [c.seq for c in client.commits(game.id) if c.cause and c.cause.by == "player"]
        assert len(forgetful.lost) == 5
        assert len(moved) == 3
        assert receipt.seq == moved[1]
        assert [each.id for each in client.games()] == [game.id]
        assert len(client.webhooks()) == 1


def test_what_a_later_server_adds_is_handed_on(forgetful, platform, new_receiver):
    def as_a_later_server(content):
        for now, later in {
            b'"platform"': b'"referee"',
            b'"GameStarted"': b'"TableLaid"',
            b'"game.started"': b'"game.laid"',
            b'"token":"seat': b'"token":"other',
            b'"type":': b'"added":1,"type":',
        }.items():
            content = content.replace(now, later)
        return content

    forgetful.reword = as_a_later_server
    with Client(f"http://127.0.0.1:{forgetful.server_port}", platform.key) as client:
        hook = client.add_webhook(new_receiver(status=500).url, ["game.started"])
        game = client.create([{}, {"name": "Ben"}])
        assert client.join(game.id, game.seats[0].token, "Ada").token.startswith("other")
        failure, *_ = until(lambda: client.failures(hook.id), "a failure")
        view = client.view(game.id, after=client.abort(game.id).seq - 1)
        commits = list(client.commits(game.id))
        (listed,) = until(lambda: list(client.games()), "the game to be listed")
    assert hook.events == [failure.payload.type] == ["game.laid"]
    assert failure.payload.data.game == game.id
    assert view.abort_reason == listed.reason == commits[-1].cause.by == "referee"
    events = {event.type: event for commit in commits for event in commit.events}
    assert len(events["TableLaid"].display) == 4
    assert events["GameAborted"].reason == "referee"
    assert isinstance(events["SeedRevealed"], SeedRevealed)


def test_games_are_filtered_where_a_gateway_ignores_the_filters(forgetful, platform):
    wanted, _ = platform.create(ref="match-1"), platform.create(ref="match-2")
    unfiltered = until(
        lambda: len((page := platform.get("/v1/games")).json()["games"]) == 2 and page
    )
    forgetful.reword = lambda _: unfiltered.content
    with Client(f"http://127.0.0.1:{forgetful.server_port}", platform.key) as client:
        assert [each.id for each in client.games(ref="match-1")] == [wanted.id]
        assert list(client.games(status="aborted")) == []


def test_an_export_shows_refs_only_if_they_are_asked_for(host, platform):
    with Client(host.url, platform.key) as client:
        game = client.create([{"name": "Ada", "ref": "user-1"}, {}])
        assert b"user-1" not in client.export(game.id)
        assert b"user-1" in client.export(game.id, refs=True)


def test_printing_an_answer_shows_no_token(host, platform):
    with Client(host.url, platform.key) as client:
        game = client.create(SEATS)
        reissued = client.reissue(game.id, 0)
    assert game.seats[0].token not in f"{game} {game!r}"
    assert reissued.token not in f"{reissued} {reissued!r}"


@pytest.mark.slow
def test_a_game_is_played_and_followed_through_a_killed_server(start_server):
    server, rng, asked = start_server(), random.Random(1), []
    with Client(server.url) as client, ThreadPoolExecutor(2) as pool:
        game = client.create(AGAINST_A_BOT, seed=SEED)
        followed = pool.submit(lambda: list(client.commits(game.id)))

        def choose(view, moves):
            asked.append(view.decision.id)
            if len(asked) == 10:
                server.stop(signal.SIGKILL)
                pool.submit(server.start)
            return rng.choice(moves)

        view = client.seat(game.id, 0, game.seats[0].token).play(choose)
        assert view.status == "finished"
        assert len(asked) == len(set(asked)) > 10
        assert [each.seq for each in followed.result(PATIENCE_SECONDS)] == [*range(1, view.seq + 1)]
        assert list(client.commits(game.id, after=view.seq)) == []
        assert audit(parse_export(client.export(game.id).decode())).fault is None


def test_a_bot_that_the_clock_overtakes_plays_on(host):
    with Client(host.url) as client:
        game = client.create(AGAINST_A_BOT, clock={"seconds": 1})
        seat, asked = client.seat(game.id, 0, game.seats[0].token), []

        def choose(view, moves):
            asked.append(view.decision.id)
            if len(asked) == 1:
                until(lambda: seat.view().players[0].misses, "the clock to move")
            else:
                seat.resign()
            return moves[0]

        assert seat.play(choose).result.winners == [1]
        assert len(asked) == 2


def test_a_platform_runs_its_games(host, platform, receiver):
    with Client(host.url, platform.key) as client:
        hook = client.add_webhook(receiver.url, ["game.ended"])
        game = client.create(SEATS, clock={"seconds": 600}, ref="match-1")
        assert client.view(game.id, at=client.pause(game.id).seq).clock.paused
        assert not client.view(game.id, at=client.resume(game.id).seq).clock.paused
        assert client.seat(game.id, 1, client.reissue(game.id, 1).token).view().ref is None
        assert client.view(game.id, after=client.abort(game.id).seq - 1).ref == "match-1"
        assert client.view(host.api.create().id).ref is None
        receiver.wait_for("game.ended")
        assert (client.failures(hook.id), client.resend(hook.id)) == ([], 0)
        client.delete_webhook(hook.id)
        client.delete_webhook(hook.id)
        assert client.webhooks() == []
        made = {game.id, *[client.create([{}, {}]).id for _ in range(52)]}
        until(lambda: {each.id for each in client.games()} == made, "two pages of games")


def test_a_refusal_and_a_server_that_stays_away_are_errors_with_a_code(host):
    with Client(host.url) as client:
        game = client.create([{"name": "Ada"}, {}])
        with pytest.raises(ValueError, match="needs `join`"):
            client.seat(game.id, 1, game.seats[1].token)
        with pytest.raises(ValueError, match="not the token of seat 1"):
            client.seat(game.id, 1, game.seats[0].token)
        with pytest.raises(ApiError, match="not_started: The game has not started") as refused:
            client.seat(game.id, 0, game.seats[0].token).resign()
        assert refused.value.status == 409
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with Client(url, patience=0.3) as client, pytest.raises(ApiError) as away:
            client.view(game.id)
    assert (away.value.status, away.value.code) == (0, "unreachable")


def test_a_client_and_its_seats_share_one_connection(host):
    def connections():
        mine = psutil.Process().net_connections("tcp")
        return {each.laddr for each in mine if each.raddr and each.raddr.port == host.port}

    before, used = connections(), set()
    with Client(host.url) as client:
        for _ in range(2):
            game = client.create(AGAINST_A_BOT)
            used |= connections() - before
            client.seat(game.id, 0, game.seats[0].token).view()
            used |= connections() - before
    assert len(used) == 1


@pytest.mark.slow
def test_a_platform_runs_a_tournament(host, platform):
    with Client(host.url, platform.key) as client:
        made = client.create_tournament("Cup", ["Ada", "Ben", "Cy"], table_size=2, spectators=False)
        cup = made.id
        (dee,) = client.add_players(cup, ["Dee"])
        client.withdraw(cup, dee.number)
        client.take_back(cup, dee.number)
        again = client.reissue_entry(cup, dee.number, "The link was lost.")
        assert client.invitations(cup).players[-1].token == again.token != dee.token
        client.change_settings(cup, rounds=2)
        client.change_points(cup, {"two": [3, 1]}, "As on the poster.")
        entered = client.join_tournament(cup, made.players[0].token)
        first, second = client.start_round(cup).tables
        with Client(host.url, session=entered.token) as ada:
            (own,) = ada.my_tables(cup)
            assert ada.join(own.game).number == own.seat
        live = client.live_tables(cup)
        assert {each.game for each in live} == {first.game, second.game}
        client.report_absent(cup, 1, 3 - own.table)
        client.void_result(cup, 1, 3 - own.table, "Nobody came.")
        client.correct_result(cup, 1, own.table, [1 + own.seat, 2 - own.seat], "By agreement.")
        client.finish_tournament(cup)
        view = client.tournament(cup)
        assert (view.status, view.settings["rounds"]) == ("finished", 2)
        assert (view.standings[0].name, view.standings[0].points) == ("Ada", 3)
        assert cup.encode() in client.export_tournament(cup)
        client.cancel_tournament(client.create_tournament("Other").id, "No interest.")
        assert [each.status for each in client.tournaments()] == ["cancelled", "finished"]
