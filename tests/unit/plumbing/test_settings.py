"""Settings as people type them: each works, or gets one plain line."""

import os
import re
from pathlib import Path

import pytest
import structlog

from stoneage.config.doubts import doubts
from stoneage.config.misspellings import misspellings
from stoneage.config.settings import DAY, Settings
from stoneage.gateway.access import proxies

SECRETS = ("secret", "signing_key")
HOME = "/home/ada"


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("STONEAGE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", HOME)
    monkeypatch.chdir(tmp_path)
    yield
    structlog.reset_defaults()  # A command leaves it writing to this test's captured output.


@pytest.fixture
def read(monkeypatch):
    def read(name, typed):
        monkeypatch.setenv(f"STONEAGE_{name.upper()}", typed)
        value = getattr(Settings(), name)
        return value.get_secret_value() if hasattr(value, "get_secret_value") else value

    return read


UNDERSTOOD = [
    ("redis_url", "redis://db:6379", ["REDIS://db:6379", "db:6379", "valkey://db:6379"]),
    ("redis_url", "unix:///run/redis.sock", ["/run/redis.sock"]),
    ("data", Path(HOME, "my games"), ["~/my games/", "$HOME/my games", "${HOME}/my games"]),
    ("archive", f"{HOME}/old", ["~/old/", "$HOME/old"]),
    ("archive", "s3://Games/Old", ["S3://Games/Old"]),
    ("archive", "s3://games/ada@home", ["s3://games/ada@home"]),
    ("host", "0.0.0.0", ["*", "http://0.0.0.0/"]),
    ("host", "::1", ["::1", "[::1]"]),
    ("port", 8080, ["8080", ":8080"]),
    ("public_url", "https://g.example/Play", ["HTTPS://g.example/Play/"]),
    ("path_prefix", "/a/B", ["/a/B", "a/B", "/a/B/", "//a//B"]),
    ("path_prefix", "", ["/"]),
    ("embed_origins", ["https://p.example"], ["https://p.example/", "HTTPS://P.Example:443"]),
    ("embed_origins", ["https://xn--bcher-kva.example"], ["https://bücher.example"]),
    (
        "embed_origins",
        ["http://a:81", "http://[::1]"],
        [
            "http://a:81, http://[::1]",
            "http://a:81;http://[::1]/",
            '["http://a:81","http://[::1]"]',
        ],
    ),
    ("trusted_proxies", ["127.0.0.1", "::1"], ["localhost", "LocalHost:80", "127.0.0.1:80 [::1]"]),
    ("trusted_proxies", ["::1"], ["[::1]", "[::1]:80", '["::1"]']),
    (
        "trusted_proxies",
        ["10.0.0.0/8", "caddy"],
        ["10.1.2.3/8,Caddy", "[10.0.0.0/255.0.0.0, caddy]"],
    ),
    ("trusted_proxies", ["*"], ["*"]),
    ("trusted_proxies", ["10.0.0.1"], ["10.0.0.1, *", "10.0.0.*,10.0.0.1"]),
    ("trusted_proxies", [], ["none"]),
    ("keys_only", True, ["TRUE", "Yes", "on", "1", "t", "enabled"]),
    ("log_moves", False, ["False", "no", "OFF", "0"]),
    ("idle_seconds", 14 * DAY, ["1209600", "1,209,600", "14d", "14 Days", "2w", "1w 7d"]),
    ("archive_after_seconds", 5400, ["5400s", "90 min", "1.5h", "1h30m", "5400000ms"]),
    ("idle_seconds", 10**12, ["9" * 25]),
    ("games_per_day", 10_000, ["10_000", "10,000", "10 000", "10k", "1e4", "+10000", "10000.0"]),
    ("min_replicas", 0, ["0"]),
    ("memory_full_percent", 75, ["75%", "75 %"]),
    ("log_level", "warning", ["warn", "WARN", "Warning"]),
    ("log_format", "json", ["JSON"]),
]


@pytest.mark.parametrize(("name", "meant", "spellings"), UNDERSTOOD)
def test_a_value_is_understood_with_quotes_and_spaces_too(read, name, meant, spellings):
    for typed in spellings:
        for around in ("{}", '"{}"', " '{}' ", "{}\r"):
            assert read(name, around.format(typed)) == meant, around.format(typed)


def test_a_variable_with_nothing_in_it_is_unset(monkeypatch):
    unset = Settings()
    for blank in ("", " ", '""'):
        for name in Settings.model_fields:
            monkeypatch.setenv(f"STONEAGE_{name.upper()}", blank)
        assert Settings() == unset


@pytest.mark.parametrize("name", SECRETS)
def test_a_secret_is_taken_letter_by_letter(read, name):
    assert read(name, '"Sixteen letters" ') == '"Sixteen letters" '


def test_a_folder_that_was_made_with_quotes_in_its_name_is_still_used(read):
    Path('"/games"').mkdir(parents=True)
    assert read("data", '"/games"') == Path('"/games"')
    assert read("archive", '"/games"') == '"/games"'


REFUSED = [
    ("redis_url", "http://:hunter2@db", "redis://HOST:PORT"),
    ("data", "~nobody-at-all/games", "no home folder"),
    ("data", "$NO_SUCH_VARIABLE/games", "variable is not set"),
    ("data", '"/games', "quote is not closed"),
    ("data", "s3://games", "not a URL"),
    ("archive", "s3:/games", "s3://BUCKET/PREFIX"),
    ("archive", "s3://", "name the bucket"),
    ("archive", "s3://KEY:hunter2@games/old", "AWS_SECRET_ACCESS_KEY"),
    ("archive", "s3://KEY:a/hunter2@games", "AWS_SECRET_ACCESS_KEY"),
    ("secret", "hunter2", "at least 16 characters"),
    ("host", "0.0.0.0:8000", "STONEAGE_PORT"),
    ("host", "a..b", "an address of this machine"),
    ("port", "tcp://10.0.0.1:80", "enableServiceLinks"),
    ("port", "80000", "from 0 to 65535"),
    ("public_url", "games.example", "https://"),
    ("public_url", "https://ada:hunter2@games.example:port", "one address"),
    ("public_url", "https://games.example/?a", "without a ?"),
    ("path_prefix", "https://games.example/play", "only the path"),
    ("path_prefix", "/my games", "letters, digits"),
    ("embed_origins", "https://p.example/lobby", "give https://p.example and no more"),
    ("embed_origins", "https://*.example", "list each origin"),
    ("embed_origins", "p.example", "https://"),
    ("trusted_proxies", "10.0.0.*", "10.0.0.0/8"),
    ("trusted_proxies", "10.0.0.256", "10.0.0.0/8"),
    ("trusted_proxies", "10.0.0.0/33", "10.0.0.0/8"),
    ("trusted_proxies", "true", "host names or *"),
    ("keys_only", "maybe", "true or false"),
    ("idle_seconds", "2 months", "such as 30m"),
    ("idle_seconds", "500ms", "whole seconds"),
    ("idle_seconds", "0", "from 1 up"),
    ("games_per_day", "1,5", "whole number"),
    ("memory_full_percent", "0.8", "from 1 to 100"),
    ("log_level", "loud", "debug, info, warning or error"),
]


@pytest.mark.parametrize(("name", "typed", "advice"), REFUSED)
def test_a_bad_value_gets_one_plain_line(stoneage, monkeypatch, name, typed, advice):
    monkeypatch.setenv(f"STONEAGE_{name.upper()}", typed)
    status, out, err = stoneage("partitions", *(() if name == "data" else ("--data", "data")))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"STONEAGE_{name.upper()}: " in err
    assert advice in err
    assert "hunter2" not in err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", Settings.model_fields)
def test_no_value_gets_a_librarys_message(name):
    for typed in ("-1", "[", "\udcff", "a\nb", "http://[", "1e999", "9" * 5000, "1__", "٣"):
        try:
            Settings(**{name: typed})
        except ValueError as error:
            (message,) = [each["msg"] for each in error.errors()]
            assert re.fullmatch(r"Value error, (give|there is|\").*", message), ascii(typed)


@pytest.mark.parametrize("words", [["up", "--port", "http"], ["run", "table", "--host", "a:1"]])
def test_a_bad_flag_is_named(stoneage, words):
    status, _, err = stoneage(*words)
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith(f"stoneage: {words[-2]}: give ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("STONEAGE_REDIS_URI", "REDIS_URL"),
        ("STONEAGE_LOGLEVEL", "LOG_LEVEL"),
        ("STONEAGE_DATA_DIR", "DATA"),
        ("STONEAGE_IDLE", "IDLE_SECONDS"),
        ("STONE_AGE_PORT", "PORT"),
        ("stonage_secret", "SECRET"),
    ],
)
def test_a_misspelt_variable_is_told_the_nearest_name(stoneage, monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "hunter2")
    warning, _ = stoneage("status", "--data", "none").err.splitlines()
    assert f"{typed.upper()} is not a setting" in warning
    assert f"did you mean STONEAGE_{meant}?" in warning
    assert "hunter2" not in warning


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("GAMES_PER_DAY", "10.000", "is read as 10: give 10000 or 10"),
        ("MIN_REPLICAS", '"1.000"', "is read as 1: give 1000 or 1"),
        ("IDLE_SECONDS", "2.000s", "is read as 2s: give 2000s or 2s"),
        ("TRUSTED_PROXIES", "10.0.0.1,*", "which is ignored"),
        ("TRUSTED_PROXIES", "10.0.0.1,10.0.0.*", "which is ignored"),
    ],
)
def test_a_doubtful_value_is_accepted_with_a_warning(stoneage, monkeypatch, name, typed, said):
    monkeypatch.setenv(f"STONEAGE_{name}", typed)
    warning, error = stoneage("status", "--data", "none").err.splitlines()
    assert f"STONEAGE_{name}" in warning and said in warning
    assert "holds no server's data" in error
    assert said.partition(":")[0] in stoneage("doctor", "--data", "none").out


def test_a_plain_value_raises_no_doubt():
    plain = {"GAMES_PER_DAY": "10,000", "PORT": "8000.0", "DATA": "1.000", "TRUSTED_PROXIES": "*"}
    assert doubts({f"STONEAGE_{name}": typed for name, typed in plain.items()}) == []


def test_variables_that_belong_are_not_remarked_on():
    links = ["STONEAGE_DB_SERVICE_HOST", "STONEAGE_DB_PORT", "STONEAGE_DB_PORT_80_TCP_ADDR"]
    assert misspellings(["PATH", "stoneage_port", "STONEAGE_URL", *links]) == []


async def test_a_proxy_is_trusted_by_its_name_wherever_that_points(monkeypatch):
    known, seen = {"caddy": []}, []

    async def addresses_of(name):
        return known[name]

    async def app(scope, receive, send):
        seen.append(scope["client"][0])

    monkeypatch.setattr(proxies, "addresses_of", addresses_of)
    monkeypatch.setattr(proxies, "LOOK_UP_EVERY_SECONDS", -1)
    trusting = proxies.TrustedProxies(app, ["10.9.9.9", "caddy"])
    for known["caddy"] in ([], ["10.0.0.2"], ["10.0.0.3"]):
        headers = [(b"x-forwarded-for", b"192.0.2.7")]
        await trusting({"type": "http", "client": ("10.0.0.2", 1), "headers": headers}, None, None)
    assert seen == ["10.0.0.2", "192.0.2.7", "10.0.0.2"]
