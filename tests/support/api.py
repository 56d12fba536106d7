"""Playing over HTTP, with nothing but the public routes."""

import json
import random

import httpx

from tests.support.waiting import PATIENCE_SECONDS, until

SEED = "01" * 32
PEOPLE = [{"name": "Ada"}, {"name": "Ben"}]
# Each client would load the certificates again, which takes longer than a dozen requests.
TLS = httpx.create_ssl_context(trust_env=False)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def problem(response):
    """The status and code of a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


class Api(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=TLS)

    def create(self, seats=PEOPLE, **options):
        response = self.post("/v1/games", json={"seats": seats, **options})
        assert response.status_code == 201, response.text
        return RemoteGame(self, response.json())


class RemoteGame:
    def __init__(self, api, created):
        self.api, self.created, self.id = api, created, created["id"]
        self.tokens = [seat.get("token") for seat in created["seats"]]
        self.path = f"/v1/games/{self.id}"
        self.seq = 0

    @property
    def socket_url(self):
        return f"{str(self.api.base_url).rstrip('/').replace('http', 'ws', 1)}{self.path}/ws"

    def get(self, route="", seat=None, **params):
        return self.api.get(self.path + route, params=params, headers=self._bearer(seat))

    def post(self, route, seat=None, body=None):
        response = self.api.post(self.path + route, json=body, headers=self._bearer(seat))
        if response.status_code == 200:
            self.seq = max(self.seq, response.json().get("seq", 0))
        return response

    def view(self, seat=None, **params):
        return self.get("", seat, **params).raise_for_status().json()

    def view_when(self, condition, seat=None):
        """The first view, no older than this client's last move, of which `condition` holds."""

        def seen():
            view = self.view(seat, after=max(0, self.seq - 1))
            return view if view["seq"] >= self.seq and condition(view) else None

        return until(seen, f"a view of {self.id}")

    def settled(self):
        """The view once a person is to move, or the game is over."""
        return self.view_when(
            lambda view: (
                view["status"] in ("finished", "aborted")
                or (view["decision"] and not _bot_plays(view["players"][view["decision"]["seat"]]))
            )
        )

    def ended(self):
        return self.view_when(lambda view: view["status"] in ("finished", "aborted"))

    def join(self, seat, name="Cy", nonce=""):
        response = self.post("/join", seat, {"name": name, "nonce": nonce})
        self.tokens[seat] = response.raise_for_status().json()["token"]

    def turn(self):
        """The seat that is to move, and a body for its first legal move."""
        decision = self.settled()["decision"]
        moves = self.get("/moves", decision["seat"]).json()["moves"]
        return decision["seat"], {"decision": decision["id"], "move": moves[0]}

    def move(self, seat, body):
        """Sends a move until its outcome is known."""

        def outcome():
            response = self.post("/moves", seat, body)
            return response if response.status_code not in (202, 503) else None

        return until(outcome, "the outcome of a move")

    def play(self, choose=None, stop=lambda view: False):
        """Plays every person's seat, with `choose(view, moves)`, to the end or until `stop`."""
        rng = random.Random(self.created["commitment"])
        while (view := self.settled())["decision"] and not stop(view):
            seat = view["decision"]["seat"]
            moves = self.get("/moves", seat).json()["moves"]
            move = choose(self.view(seat), moves) if choose else rng.choice(moves)
            self.move(seat, {"decision": view["decision"]["id"], "move": move}).raise_for_status()
        return view

    def commits(self):
        return self.get("/events").raise_for_status().json()["commits"]

    def events(self):
        return [event for commit in self.commits() for event in commit["events"]]

    def export(self):
        return [json.loads(line) for line in self.get("/export").raise_for_status().iter_lines()]

    def _bearer(self, seat):
        return bearer(self.tokens[seat] if isinstance(seat, int) else seat)


def _bot_plays(player):
    return player["bot"] or player["resigned"] or player["stand_in"]
