"""Signing up and in, passwords, recovery, and the limits on guessing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api, bearer, problem
from tests.support.people import PASSWORD, sign_up, unique_name
from tests.support.platforms import Platform
from tests.support.processes import Server, stoneage

NEW_PASSWORD = "ochre handprints in a cave"
WRONG = (401, "bad_credentials")
LIMITED = (429, "too_many_attempts")


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Its limits are low, and it believes `X-Forwarded-For`."""
    folder = tmp_path_factory.mktemp("strict")
    (folder / "names.txt").write_text("admin\n")
    settings = {
        "trusted_proxies": "127.0.0.1",
        "forbidden_names": folder / "names.txt",
        "password_tries": 1,
        "password_tries_per_address": 3,
        "sign_ups_per_day": 3,
    }
    server = Server(folder, env=settings).start()
    yield server
    server.stop()


def at(server, number):
    api = Api(server.url)
    api.headers["X-Forwarded-For"] = f"192.0.2.{number}"
    return api


def sign_in(api, name, password=PASSWORD):
    return api.post("/v1/sessions", json={"name": name, "password": password})


def recover(api, name, code, password=NEW_PASSWORD):
    return api.post(
        "/v1/recoveries", json={"name": name, "recovery_code": code, "password": password}
    )


def test_an_account_is_signed_in_to_by_its_name_in_any_case(server):
    ada = sign_up(server)
    answer = sign_in(server.api, f" {ada.name.upper()} ")
    assert answer.status_code == 201
    assert "set-cookie" not in answer.headers
    me = server.api.get("/v1/me", headers=bearer(answer.json()["token"])).json()
    assert (me["id"], me["name"], me["moderator"]) == (ada.id, ada.name, False)


def test_of_rivals_for_a_name_and_its_look_alikes_one_gets_it(server):
    name = unique_name("Bill")
    names = [name, name.upper(), name.replace("ll", "II"), name.replace("B", "В")]

    def ask(name):
        return server.api.post("/v1/accounts", json={"name": name, "password": PASSWORD})

    with ThreadPoolExecutor() as threads:
        assert sorted(each.status_code for each in threads.map(ask, names)) == [201, 409, 409, 409]


def test_a_weak_password_or_an_unfit_name_makes_no_account(server):
    name = unique_name()
    weak = server.api.post("/v1/accounts", json={"name": name, "password": "password1"})
    assert problem(weak) == (422, "weak_password")
    unfit = server.api.post("/v1/accounts", json={"name": f"{name}/..", "password": PASSWORD})
    assert problem(unfit) == (422, "malformed")
    assert sign_up(server, name).name == name


def test_an_unknown_name_is_answered_as_a_wrong_password_is(strict):
    ada = sign_up(at(strict, 1))
    known, unknown = (
        [sign_in(at(strict, number), name, "wrong").json() for _ in range(2)]
        for number, name in ((2, ada.name), (3, "Nobody\0"))
    )
    assert known == unknown
    assert [(each["status"], each["code"]) for each in known] == [WRONG, LIMITED]


def test_strangers_who_guess_are_stopped_and_do_not_shut_the_owner_out(strict):
    ada = sign_up(at(strict, 10))
    for number in range(11, 16):
        assert problem(sign_in(at(strict, number), ada.name, "wrong")) == WRONG
    refused = sign_in(at(strict, 16), ada.name)
    assert problem(refused) == LIMITED
    assert 0 < int(refused.headers["retry-after"]) <= 900
    assert [sign_in(at(strict, 10), ada.name).status_code for _ in range(2)] == [201, 201]
    assert recover(at(strict, 17), ada.name, ada.recovery_code).status_code == 201


def test_an_owner_who_has_used_up_their_tries_signs_in_again_after_a_recovery(strict):
    api = at(strict, 18)
    ada = sign_up(api)
    assert [problem(sign_in(api, ada.name, "wrong")) for _ in range(2)] == [WRONG, LIMITED]
    recover(api, ada.name, ada.recovery_code).raise_for_status()
    assert sign_in(api, ada.name, NEW_PASSWORD).status_code == 201


def test_an_address_has_only_so_many_wrong_tries_and_new_accounts(strict):
    api = at(strict, 20)
    assert [problem(recover(api, unique_name(), "x")) for _ in range(4)] == [*[WRONG] * 3, LIMITED]
    assert problem(sign_in(api, unique_name())) == LIMITED
    for _ in range(3):
        sign_up(api)
    fourth = api.post("/v1/accounts", json={"name": unique_name(), "password": PASSWORD})
    assert problem(fourth) == (429, "too_many_accounts")


def test_a_session_cannot_be_used_to_guess_its_password(strict):
    ada = sign_up(at(strict, 30))
    tries = [ada.post("/v1/me/recovery-code", json={"password": "wrong"}) for _ in range(2)]
    assert list(map(problem, tries)) == [(403, "wrong_password"), LIMITED]


def test_a_forbidden_name_is_refused_to_all_but_a_platform(strict):
    api, name = strict.api, "The Adm1n"
    joining = {"name": name, "nonce": "a-nonce-of-some-length"}
    for path, body in (
        ("/v1/accounts", {"name": name, "password": PASSWORD}),
        ("/v1/games", {"seats": [{"name": name}, {}]}),
        (f"{api.create([{}, {}], public=True).path}/join", joining),
    ):
        assert problem(api.post(path, json=body)) == (422, "name_forbidden")
    game = Platform.of(strict).create([{"name": name}, {}])
    invitation = bearer(game.created["seats"][1]["token"])
    assert api.post(f"{game.path}/join", json=joining, headers=invitation).status_code == 200


def test_a_new_password_needs_the_old_one_and_ends_the_other_sessions(server):
    ada = sign_up(server)
    phone = ada.on_another_device()

    def change(old, new):
        return ada.put("/v1/me/password", json={"password": old, "new_password": new})

    assert problem(change("wrong", NEW_PASSWORD)) == (403, "wrong_password")
    assert problem(change(PASSWORD, "12345678")) == (422, "weak_password")
    assert change(PASSWORD, NEW_PASSWORD).json() == {"ended": 1}
    assert [each.get("/v1/me").status_code for each in (ada, phone)] == [200, 401]
    assert problem(sign_in(server.api, ada.name)) == WRONG
    assert sign_in(server.api, ada.name, NEW_PASSWORD).status_code == 201


def test_a_recovery_code_works_once_and_only_for_its_account(server):
    ada, ben, api = sign_up(server), sign_up(server), server.api
    assert problem(recover(api, ada.name, ben.recovery_code)) == WRONG
    assert problem(recover(api, ada.name, ada.recovery_code, "short")) == (422, "weak_password")
    recovered = recover(api, ada.name, ada.recovery_code.lower()).json()
    assert problem(ada.get("/v1/me")) == (401, "bad_session")
    assert problem(recover(api, ada.name, ada.recovery_code)) == WRONG
    renewed = api.post(
        "/v1/me/recovery-code", json={"password": NEW_PASSWORD}, headers=bearer(recovered["token"])
    )
    assert problem(recover(api, ada.name, recovered["recovery_code"])) == WRONG
    assert recover(api, ada.name, renewed.json()["recovery_code"]).status_code == 201


def test_no_secret_is_stored_or_logged_as_it_is(server):
    ada = sign_up(server)
    sign_in(server.api, PASSWORD, PASSWORD)
    files = [*server.data.glob("stoneage.sqlite*"), *server.data.glob("redis/**/*.aof"), server.log]
    stored = b"".join(file.read_bytes() for file in files)
    assert f"sessions:{ada.id}".encode() in stored
    assert b"$argon2id$" in stored
    for secret in (PASSWORD, ada.recovery_code, ada.token[-64:]):
        assert secret.encode() not in stored


def test_an_operator_resets_an_account_with_a_new_recovery_code(server):
    ada = sign_up(server)
    mistyped = server.command("accounts", "reset", ada.name.replace("A", "А"))
    assert (mistyped.returncode, "no account is called" in mistyped.stderr) == (2, True)
    code = server.command("accounts", "reset", ada.name.lower()).stdout
    assert problem(ada.get("/v1/me")) == (401, "bad_session")
    assert problem(sign_in(server.api, ada.name)) == WRONG
    assert recover(server.api, ada.name, code).status_code == 201


@pytest.mark.slow
@pytest.mark.parametrize("setting", [{"sign_up": "off"}, {"keys_only": "on"}])
def test_closed_sign_up_still_lets_people_sign_in(start_server, setting):
    server = start_server()
    ada = sign_up(server)
    server.stop()
    server.env |= setting
    server.start()
    refused = server.api.post("/v1/accounts", json={"name": "Ben", "password": PASSWORD})
    assert problem(refused) == (403, "sign_up_closed")
    assert server.api.get("/v1/server").json()["sign_up"] is False
    assert sign_in(server.api, ada.name).status_code == 201


@pytest.mark.slow
def test_a_missing_list_of_forbidden_names_stops_the_start(tmp_path):
    ran = stoneage("up", "--port", 0, "--data", tmp_path, env={"forbidden_names": tmp_path / "x"})
    assert ran.returncode == 2
    assert ran.stderr.endswith(f"FORBIDDEN_NAMES: {tmp_path}/x: no such file or directory\n")
