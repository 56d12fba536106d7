"""Whether the server tells players apart by their own addresses, as its limits need."""

from contextlib import suppress
from typing import Any

from stoneage.doctor.remote import Answer, Fault, Remote
from stoneage.network.addresses import is_public
from stoneage.preflight.findings import Finding

ROUTE = "/v1/connection"
# Reserved for documentation, and only ever sent as a header. A server that trusts everyone takes
# the first. One that takes the last trusts just this machine, which is no fault.
CLAIMED = ("192.0.2.1", "192.0.2.2")

_SHARED = "so all players share one address's limits"
_SET_HEADER = "let the proxy set X-Forwarded-For"
_IN_NGINX = "in nginx, `proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;`"


def is_from_a_proxy(answer: Answer) -> bool:
    """A gateway speaks no TLS, and sends neither of these headers."""
    return answer.url.startswith("https:") or any(map(answer.headers.get, ("server", "via")))


def check_address(remote: Remote) -> Finding:
    answer = remote.get(ROUTE)
    if answer.status == 404:
        problem = "the server does not say which address it sees"
        return Finding("warning", "address", problem, "upgrade it, to have this checked")
    finding = judge(answer.json(), answer.sent_from, is_from_a_proxy(answer))
    claimed = remote.get(ROUTE, headers={"X-Forwarded-For": ", ".join(CLAIMED)}).json()
    if claimed["address"] == CLAIMED[0]:
        raise Fault(
            "the server believes any X-Forwarded-For, so a client can choose its address",
            "name the proxy in STONEAGE_TRUSTED_PROXIES, not *, or let it replace the header",
        )
    return finding


def judge(seen: dict[str, Any], sent_from: tuple[str, int], proxied: bool) -> Finding:
    address, forwarded_for = seen["address"], seen["forwarded_for"]
    trust = f"add {address} to STONEAGE_TRUSTED_PROXIES"
    only_the_proxy = f"the server sees only the proxy's address {address}, {_SHARED}"
    if forwarded_for:
        behind_another = address in forwarded_for[1:] and address != forwarded_for[0]
        if not seen["forwarded"] or behind_another:
            raise Fault(only_the_proxy, trust)
    elif (address, seen["port"]) != sent_from and (proxied or address == sent_from[0]):
        raise Fault(only_the_proxy, f"{_SET_HEADER} ({_IN_NGINX}), and {trust}")
    with suppress(ValueError):
        # Behind a home's router, the public address is rightly not this machine's own.
        if address != sent_from[0] and not is_public(address):
            return Finding(
                "warning",
                "address",
                f"the server sees this machine, {sent_from[0]}, as {address}",
                f"if that is a proxy or Docker's bridge, all players share its limits: "
                f"{_SET_HEADER}, and let the next one trust it",
            )
    return Finding("ok", "address", f"the server sees this machine's own address, {address}")
