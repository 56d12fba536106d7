"""People with accounts."""

import secrets

from tests.support.api import Api, bearer

PASSWORD = "flint and tinder by the river"

_SIGN_IN = """async ({ name, password }) => {
  const body = JSON.stringify({ name, password, cookie: true });
  const answer = await (await fetch("v1/sessions", { method: "POST", body })).json();
  const key = `stoneage:${new URL(document.baseURI).pathname}:account`;
  localStorage.setItem(key, JSON.stringify(answer));
}"""


def unique_name(start="Ada"):
    return f"{start}{secrets.token_hex(4)}"


class Person(Api):
    """A client whose requests have the account's session, unless they name another bearer."""

    def __init__(self, url, answer, password=PASSWORD):
        super().__init__(url)
        self.id, self.name, self.token = answer["id"], answer["name"], answer["token"]
        self.password, self.recovery_code = password, answer.get("recovery_code")
        self.headers.update(bearer(self.token))

    @property
    def credentials(self):
        return {"name": self.name, "password": self.password}

    def on_another_device(self):
        answer = self.post("/v1/sessions", json=self.credentials).raise_for_status().json()
        return Person(self.base_url, answer, self.password)

    def sign_in_on(self, page):
        """Signs in a Playwright page that shows any of our pages, and loads it again."""
        page.evaluate(_SIGN_IN, self.credentials)
        page.reload()


def sign_up(server, name=None, password=PASSWORD):
    """`server` is anything with an `api`, or an `Api`."""
    api = getattr(server, "api", server)
    response = api.post("/v1/accounts", json={"name": name or unique_name(), "password": password})
    assert response.status_code == 201, response.text
    return Person(api.base_url, response.json(), password)


def use_every_account_route(person):
    """Those that change something. The last erases the account."""
    password = {"password": person.password}
    person.on_another_device()
    other = next(
        each for each in person.get("/v1/sessions").json()["sessions"] if not each["current"]
    )
    person.delete(f"/v1/sessions/{other['id']}")
    person.delete("/v1/sessions")
    person.put("/v1/me/password", json={**password, "new_password": person.password})
    code = person.post("/v1/me/recovery-code", json=password).json()
    person.delete("/v1/sessions/current")
    recovered = person.post("/v1/recoveries", json={**person.credentials, **code}).json()
    person.request("DELETE", "/v1/me", json=password, headers=bearer(recovered["token"]))
