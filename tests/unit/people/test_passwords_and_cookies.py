"""The parts of signing in that need no server."""

import asyncio

import argon2
import pytest
from pydantic import ValidationError
from starlette.responses import Response

from stoneage.config.settings import Settings
from stoneage.gateway.access.cookies import SESSION_COOKIE, is_own_origin
from stoneage.people import passwords
from stoneage.people.passwords import BusyError, Passwords, WeakPasswordError

PUBLIC = {"public_url": "https://play.example"}


def scope(scheme="http", **headers):
    named = {"host": "play.example", **headers}
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in named.items()]
    return {"type": "http", "scheme": scheme, "headers": pairs}


@pytest.mark.parametrize(
    "password", ["x7#Qv!", "password123", "P@ssw0rd", "a" * 200, "Quillfeather1", "StoneAge2026"]
)
def test_a_short_or_guessable_password_is_refused(password):
    with pytest.raises(WeakPasswordError):
        passwords.check_strength(password, "Quillfeather", 8)


@pytest.mark.parametrize("name", ["Quillfeather", "a", "S", "or"])
@pytest.mark.parametrize("password", ["password1", "Password123!", "passwordpassword"])
def test_no_name_makes_a_common_password_pass(password, name):
    with pytest.raises(WeakPasswordError):
        passwords.check_strength(password, name, 8)


async def test_an_ordinary_passphrase_is_taken():
    for password in (
        "correct horse battery staple",
        "a long enough password",
        "hunter2-hunter2",
        "hunter2hunter2",
        "secret-password-1",
        "Quillfeather-password",
        "testpass123",
    ):
        assert await Passwords(8).hash_new(password, "Quillfeather")


async def test_a_password_is_hashed_with_argon2id_and_all_of_it_counts():
    hasher, password = Passwords(8), "Bären 🐻 jagen nachts " * 10
    stored = await hasher.hash_new(password, "Ada")
    assert stored.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert await hasher.matches(password.replace("ä", "a\N{COMBINING DIAERESIS}"), stored)
    assert not await hasher.matches(password[:-1], stored)


async def test_an_unknown_account_costs_a_hash_too(monkeypatch):
    hashed = []
    monkeypatch.setattr(argon2.PasswordHasher, "hash", lambda _, password: hashed.append(password))
    assert not await Passwords(8).matches("guess", None)
    assert hashed == ["guess"]


async def test_only_so_many_passwords_wait_for_their_hash(monkeypatch):
    monkeypatch.setattr(passwords, "MOST_WAITING", 2)
    hasher = Passwords(8)
    tries = [hasher.matches("guess", None) for _ in range(3)]
    *served, refused = await asyncio.gather(*tries, return_exceptions=True)
    assert (served, type(refused)) == ([False, False], BusyError)
    assert not await hasher.matches("guess", None)


def test_a_recovery_code_works_as_people_copy_it_out():
    stored = passwords.recovery_hash("10AB-CDEF")
    assert passwords.is_recovery_code(" lo ab – cdef\n", stored)
    assert not passwords.is_recovery_code("10AB-CDEG", stored)
    assert not passwords.is_recovery_code("", None)


@pytest.mark.parametrize(
    ("headers", "settings", "own"),
    [
        ({}, {}, True),
        ({"origin": "http://play.example"}, {}, True),
        ({"origin": "https://play.example", "host": "gateway:8000"}, PUBLIC, True),
        ({"origin": "https://a.example", "x_forwarded_host": "a.example"}, {}, True),
        ({"origin": "https://a.example", "sec_fetch_site": "same-origin"}, {}, True),
        ({"origin": "http://play.example"}, PUBLIC, False),
        ({"origin": "http://play.example:8080"}, {}, False),
        ({"origin": "https://blog.play.example"}, PUBLIC, False),
        ({"origin": "null"}, {}, False),
        ({"origin": "null"}, PUBLIC, False),
        ({"sec_fetch_site": "same-site"}, {}, False),
        ({"sec_fetch_site": "cross-site"}, {}, False),
    ],
)
def test_only_our_own_pages_count_as_our_origin(headers, settings, own):
    assert is_own_origin(scope(**headers), Settings(**settings)) is own


@pytest.mark.parametrize(
    ("asked", "settings", "name", "flags"),
    [
        (scope(), {}, "stoneage_session", {"Path=/"}),
        (scope("https"), {}, "__Host-stoneage_session", {"Path=/", "Secure"}),
        (scope(origin="https://play.example"), {}, "__Host-stoneage_session", {"Path=/", "Secure"}),
        (
            scope(),
            {**PUBLIC, "path_prefix": "/x"},
            "__Secure-stoneage_session",
            {"Path=/x/", "Secure"},
        ),
    ],
)
def test_the_cookies_flags_fit_the_address_in_the_browser(asked, settings, name, flags):
    response = Response()
    SESSION_COOKIE.set(response, asked, Settings(**settings), "token", 60)
    expected = {f"{name}=token", "HttpOnly", "SameSite=strict", "Max-Age=60", *flags}
    assert set(response.headers["set-cookie"].split("; ")) == expected
    assert SESSION_COOKIE.read(scope(cookie=f"{name}=token"), Settings(**settings)) == "token"


def test_over_https_a_cookie_that_plain_http_could_have_planted_is_ignored():
    assert SESSION_COOKIE.read(scope("https", cookie="stoneage_session=x"), Settings()) is None


def test_a_page_on_plain_http_cannot_use_the_secure_cookie():
    asked = scope("wss", origin="http://play.example", cookie="__Host-stoneage_session=x")
    assert SESSION_COOKIE.read(asked, Settings()) is None


def test_a_provider_is_given_whole_and_over_https():
    document = '"https://id.example/realms/a/.well-known/openid-configuration"'
    settings = Settings(oidc_issuer=document, oidc_client_id=" stoneage ")
    assert (settings.oidc_issuer, settings.oidc_client_id) == (
        "https://id.example/realms/a",
        "stoneage",
    )
    with pytest.raises(ValidationError, match="give both"):
        Settings(oidc_issuer="https://id.example")
    with pytest.raises(ValidationError, match="https://"):
        Settings(oidc_issuer="http://id.example", oidc_client_id="stoneage")
