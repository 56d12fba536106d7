"""The host's OpenID Connect provider: the authorization code flow, with PKCE."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from stoneage.config.settings import Settings
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.observability.logs import describe, logger

TIMEOUT_SECONDS = 10


class Identity(NamedTuple):
    # The issuer, a space and the subject. Nothing else that a provider says is sure to be unique.
    id: str
    suggested_name: str


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def begin(self, redirect_uri: str) -> dict[str, str]:
        """Gives the `url` to go to, and the `state` and other secrets that `finish` needs."""
        with _explained():
            visit = await self._client.create_authorization_url(redirect_uri)
        return {**visit, "redirect_uri": redirect_uri}

    async def finish(self, visit: dict[str, str], code: str) -> Identity:
        """Authlib checks the ID token's signature, issuer, audience, times and nonce."""
        with _explained():
            token = await self._client.fetch_access_token(
                visit["redirect_uri"], code=code, code_verifier=visit["code_verifier"]
            )
            claims = await self._client.parse_id_token(token, visit["nonce"])
            if claims is None or not str(claims["sub"]).isprintable():
                raise ValueError("the provider gave no ID token with a subject")
        name = claims.get("preferred_username") or claims.get("nickname") or ""
        # A user name is often an email address, which is not for other players to see.
        return Identity(f"{claims['iss']} {claims['sub']}", str(name).partition("@")[0])

    @cached_property
    def _client(self) -> Any:
        from authlib.integrations.starlette_client import OAuth

        settings, secret = self._settings, self._settings.oidc_client_secret
        return OAuth().register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=secret and secret.get_secret_value(),
            server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid profile",
                "code_challenge_method": "S256",
                "timeout": TIMEOUT_SECONDS,
            },
        )


@contextmanager
def _explained() -> Iterator[None]:
    """The log gets the cause, which is most often a setting, and the player a plain answer."""
    from authlib.common.errors import AuthlibBaseError
    from httpx2 import HTTPError

    try:
        yield
    # Authlib raises the last two for an answer that is no JSON, or lacks something.
    except (AuthlibBaseError, HTTPError, ValueError, RuntimeError) as error:
        logger("gateway").warning("signing in with OpenID Connect failed", error=describe(error))
        raise Problem(ErrorCode.PROVIDER_FAILED) from None
