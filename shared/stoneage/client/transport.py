"""Sending a request until it has an outcome. Every request of the client is safe to repeat."""

import itertools
import random
import time
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel

from stoneage.schemas.base import TOLERANT

M = TypeVar("M", bound=BaseModel)

# Longer than the server holds a long poll.
TIMEOUT = httpx.Timeout(35.0, connect=5.0)
# By default httpx drops a connection that was idle for 5 s, which is less than a player thinks.
# Proxies commonly keep one for a minute. The numbers of connections are httpx's own defaults.
LIMITS = httpx.Limits(max_connections=100, max_keepalive_connections=20, keepalive_expiry=55)
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 3.0

_RETRY_STATUSES = (202, 429, 502, 503, 504)
_TRANSIENT_ERRORS = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)


class ApiError(Exception):
    """The server refused, or gave no outcome in time. `status` is 0 if it was not reached."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(status, code, detail)
        self.status = status
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class Transport:
    def __init__(self, url: str, patience: float) -> None:
        if httpx.URL(url).scheme not in ("http", "https"):
            raise ValueError("a server's URL starts with http:// or https://")
        self._http = httpx.Client(base_url=f"{url.rstrip('/')}/v1/", timeout=TIMEOUT, limits=LIMITS)
        self._patience = patience

    def close(self) -> None:
        self._http.close()

    def get(self, model: type[M], path: str, bearer: str | None, **query: Any) -> M:
        given = {name: value for name, value in query.items() if value is not None}
        return _read(model, self.send("GET", path, bearer, params=given))

    def post(
        self, model: type[M], path: str, bearer: str | None, body: Any = None, **options: Any
    ) -> M:
        return _read(model, self.send("POST", path, bearer, json=body, **options))

    def put(self, model: type[M], path: str, bearer: str | None, body: Any) -> M:
        return _read(model, self.send("PUT", path, bearer, json=body))

    def send(self, method: str, path: str, bearer: str | None, **options: Any) -> httpx.Response:
        request = self._http.build_request(method, path, **options)
        if bearer is not None:
            request.headers["Authorization"] = f"Bearer {bearer.strip()}"
        give_up: float | None = None
        for failures in itertools.count():
            pause = min(LONGEST_PAUSE_SECONDS, FIRST_PAUSE_SECONDS * 2 ** min(failures, 10))
            try:
                response = self._http.send(request)
            except _TRANSIENT_ERRORS as cause:
                error = ApiError(
                    0, "unreachable", f"{self._http.base_url.netloc.decode()}: {cause}"
                )
            else:
                if response.is_success and response.status_code not in _RETRY_STATUSES:
                    return response
                error = _error_in(response)
                if error.status not in _RETRY_STATUSES:
                    break
                asked = response.headers.get("retry-after", "")
                pause = int(asked) if asked.isdecimal() else pause
            give_up = give_up or time.monotonic() + self._patience
            if time.monotonic() + pause > give_up:
                break
            # Jitter keeps all clients from reaching a restarted server at the same moment.
            time.sleep(pause * random.uniform(1, 1.25))
        raise error


def _read(model: type[M], response: httpx.Response) -> M:
    # A later server may add fields, to moves and events too.
    return model.model_validate_json(response.content, extra="ignore", context=TOLERANT)


def _error_in(response: httpx.Response) -> ApiError:
    if response.headers.get("content-type") == "application/problem+json":
        problem = response.json()
        return ApiError(response.status_code, problem["code"], problem["detail"])
    if response.status_code == 202:
        return ApiError(202, "queued", "The move has no outcome yet. Send it again.")
    return ApiError(response.status_code, "http_error", f"HTTP {response.status_code}")
