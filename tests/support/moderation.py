"""An account that the operator has made a moderator."""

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
