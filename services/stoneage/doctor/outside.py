"""Every check that needs only a server's address, in the order in which a player meets them."""

from collections.abc import Callable
from urllib.parse import urlsplit

from stoneage.doctor import client_address, live, pages
from stoneage.doctor.remote import Answer, Fault, Remote
from stoneage.doctor.trial_game import TrialGame
from stoneage.network.addresses import plainly_private
from stoneage.preflight.findings import Finding

Report = Callable[[Finding], None]


def check_from_outside(url: str, key: str | None, patience: float, report: Report) -> None:
    remote = Remote(url, patience)
    with remote.http:
        _Visit(remote, key, report).run()


class _Visit:
    def __init__(self, remote: Remote, key: str | None, report: Report) -> None:
        self._remote = remote
        self._key = key
        self._report = report

    def run(self) -> None:
        remote, check = self._remote, self._check
        if not check("server", self._greet):
            return
        check("page", lambda: pages.check_page(remote))
        check("address", lambda: client_address.check_address(remote))
        if self._proxied or not plainly_private(remote.url):
            check("metrics", lambda: pages.check_metrics(remote))
        if not (check("services", self._ready) and check("game", self._create)):
            return
        game, public_url = self._game, self._facts["public_url"]
        try:
            check("public URL", lambda: pages.check_public_url(remote, public_url, game.id))
            if check("HTTP", self._move):
                check("WebSocket", lambda: live.check_websocket(game))
                check("event stream", lambda: live.check_event_stream(game, remote.patience))
                check("game", game.finish_the_round)
        finally:
            ended = check("clean-up", game.end)
        if ended:
            check("audit", game.check_signature)

    def _check(self, subject: str, step: Callable[[], Finding | None]) -> bool:
        try:
            finding = step()
        except Fault as fault:
            finding = Finding("error", subject, fault.problem, fault.remedy)
        except (LookupError, TypeError, ValueError, AttributeError):
            # Whatever answers at the address may be any program.
            problem = f"{self._remote.url} does not answer as stoneage does"
            finding = Finding("error", subject, problem, "check the address, and any cache")
        if finding:
            self._report(finding)
        return finding is None or finding.level != "error"

    def _greet(self) -> Finding:
        remote, route = self._remote, "/v1/server"
        answer = remote.get(route)
        if _moves_within_its_host(answer) and answer.redirect and answer.redirect.endswith(route):
            remote.url = answer.redirect.removesuffix(route)
            answer = remote.get(route)
        self._facts, self._proxied = answer.json(), client_address.is_from_a_proxy(answer)
        return Finding("ok", "server", f"stoneage {self._facts['version']} answers at {remote.url}")

    def _ready(self) -> Finding | None:
        """A proxy may keep /readyz to itself. The game then shows as much, only more slowly."""
        answer = self._remote.get("/readyz")
        if answer.status == 503:
            raise answer.fault()
        ready = answer.status == 200 and answer.media_type == "application/json"
        return Finding("ok", "services", "the server says that it is ready") if ready else None

    def _create(self) -> None:
        if self._facts["keys_only"] and not self._key:
            raise Fault(
                "no game could be tried, since this server takes an API key to create one",
                "make one with `stoneage keys add`, and give it as --key or STONEAGE_API_KEY",
            )
        self._game = TrialGame(self._remote, self._key)

    def _move(self) -> Finding:
        self._game.move()
        return Finding("ok", "HTTP", "a game was created, and a move accepted")


def _moves_within_its_host(answer: Answer) -> bool:
    """As from http to https. The API key is never taken to another host."""
    return urlsplit(answer.redirect or "").hostname == urlsplit(answer.url).hostname
