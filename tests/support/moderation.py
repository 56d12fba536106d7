"""A moderator, and tables at which accounts sit."""

from tests.support.people import sign_up


class Moderator:
    def __init__(self, server):
        self.person = sign_up(server)
        assert server.command("moderators", "add", self.person.name).returncode == 0

    def get(self, route, **params):
        return self.person.get(f"/v1/moderation/{route}", params=params).raise_for_status().json()

    def find(self, query):
        return self.get("search", query=query)

    def tries(self, action, target, key=None, **more):
        body = {"action": action, "target": target, "reason": "Rude", **more}
        headers = {"Idempotency-Key": key} if key else {}
        return self.person.post("/v1/moderation/acts", json=body, headers=headers)

    def does(self, action, target, **more):
        response = self.tries(action, target, **more)
        assert response.status_code == 200, response.text
        return response.json()


def table_of(server, first, second, **options):
    """A running game. Its `tokens` are the two sessions, and `seat_token` is the second's own."""
    game = first.create([{"me": True}, {}], **options)
    game.api, invitation = server.api, game.tokens[1]
    joined = game.post("/join", second.token, {"invitation": invitation}).raise_for_status()
    game.tokens, game.seat_token = [first.token, second.token], joined.json()["token"]
    return game
