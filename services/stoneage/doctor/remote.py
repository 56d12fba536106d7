"""A server as the doctor reaches it: nothing is retried, and each failure says what to mend."""

import time
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urljoin

import httpx
import orjson

MAX_ANSWER_BYTES = 8 * 2**20

_ASK_STATUS = "run `stoneage doctor` and `stoneage status` beside the server"
_BY_CODE = {
    "bad_key": "give --key one that `stoneage keys add` has made on this server",
    "bad_token": "let the proxy pass Authorization on, and give every gateway one STONEAGE_SECRET",
    "server_full": "raise Redis's maxmemory, and see that ended games are archived",
    "too_many_games": "wait a minute, or raise the limit",
    "too_many_requests": "wait a minute, or raise the limit",
    "not_found": "give the address of the first page, and set STONEAGE_PATH_PREFIX to its path",
}


class Fault(Exception):
    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedy = remedy


class Answer(NamedTuple):
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    # This end of the connection, as an address and a port.
    sent_from: tuple[str, int]

    @property
    def media_type(self) -> str:
        return str(self.headers.get("content-type", "")).partition(";")[0].strip()

    @property
    def redirect(self) -> str | None:
        moved = 300 <= self.status < 400 and "location" in self.headers
        return urljoin(self.url, self.headers["location"]) if moved else None

    def json(self) -> dict[str, Any]:
        """The body of a success."""
        if self.status not in (200, 201):
            raise self.fault()
        with suppress(orjson.JSONDecodeError):
            if isinstance(found := orjson.loads(self.body), dict):
                return found
        raise Fault(
            f"{self.url} answers with {self.media_type or 'something'} that is not stoneage's",
            "check the address, and that the proxy passes every path below it on",
        )

    def fault(self) -> Fault:
        said = f"{self.url} answers {self.status}"
        with suppress(orjson.JSONDecodeError, KeyError, TypeError):
            problem = orjson.loads(self.body)
            detail = str(problem["detail"])[:200].rstrip(".")
            return Fault(f"{said} ({detail})", _BY_CODE.get(problem["code"], _ASK_STATUS))
        if self.status == 202:
            return Fault(f"{said}: no service has dealt with it", _ASK_STATUS)
        if self.status >= 500:
            return Fault(f"{said} from a proxy", "start the gateway, or correct the proxy's target")
        if self.redirect:
            return Fault(
                f"{said}, and points to {self.redirect}", "use that address, if it is right"
            )
        return Fault(
            f"{said}, and not from stoneage",
            "check the address, and that the proxy passes this request on without a login",
        )


class Remote:
    """It goes round any HTTP_PROXY, which would hide what the server's own proxy does."""

    def __init__(self, url: str, patience: float) -> None:
        self.url = url
        # How many seconds any one step may take.
        self.patience = patience
        self.tls = httpx.create_ssl_context()
        self.http = httpx.Client(timeout=patience, verify=self.tls, trust_env=False)

    def get(self, path: str, bearer: str | None = None, **options: Any) -> Answer:
        return self.send("GET", self.url + path, bearer, **options)

    def post(self, path: str, bearer: str | None, body: Any = None) -> Answer:
        return self.send("POST", self.url + path, bearer, json=body)

    def send(self, method: str, url: str, bearer: str | None = None, **options: Any) -> Answer:
        if bearer:
            options["headers"] = {"Authorization": f"Bearer {bearer}"}
        deadline, body = time.monotonic() + self.patience, bytearray()
        try:
            with self.http.stream(method, url, **options) as response:
                here = response.extensions["network_stream"].get_extra_info("client_addr")
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_ANSWER_BYTES or time.monotonic() > deadline:
                        raise httpx.ReadTimeout("its answer does not end")
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise self.unreachable(url, error) from None
        return Answer(url, response.status_code, response.headers, bytes(body), here[:2])

    def unreachable(self, url: str, error: Exception) -> Fault:
        if isinstance(error, httpx.ReadTimeout):
            return Fault(f"{url} gives no whole answer within {self.patience:g} s", _ASK_STATUS)
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            remedy = "give the proxy a certificate for this name, or set SSL_CERT_FILE to your CA's"
        elif "SSL" in str(error):
            remedy = "that port may speak plain HTTP: try http://"
        else:
            remedy = "check the address, and that the server and its proxy run"
        return Fault(f"{url} cannot be reached ({error or type(error).__name__})", remedy)

    def stalled(self, what: str) -> Fault:
        return Fault(f"{what} within {self.patience:g} s", _ASK_STATUS)
