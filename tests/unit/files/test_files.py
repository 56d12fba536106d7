"""Exports and scenarios, as people keep them."""

import gzip
import json

import orjson
import pytest

from stoneage.files.text import MAX_BYTES
from tests.support.games import jsonl
from tests.support.paths import FIXTURES
from tests.support.samples import HOST, plain, signed_export


def values(data):
    return [json.loads(line) for line in data.splitlines()]


def reversed_keys(data):
    lines = (
        json.loads(line, object_pairs_hook=lambda p: dict(p[::-1])) for line in data.splitlines()
    )
    return jsonl(lines)


def powershell(data):
    return data.decode().replace("\n", "\r\n").encode("utf-16")


FORMS = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "powershell": powershell,
    "utf-16-be": lambda data: data.decode().encode("utf-16-be"),
    "blank-lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\t\n"),
    "no-last-line-end": bytes.rstrip,
    "reordered-keys": reversed_keys,
    "pretty": lambda data: "\n".join(json.dumps(v, indent=2) for v in values(data)).encode(),
    "array": lambda data: json.dumps(values(data)).encode(),
    "pretty-array": lambda data: json.dumps(values(data), indent="\t").encode(),
    "whole-numbers-as-floats": lambda data: jsonl(
        json.loads(line, parse_int=float) for line in data.splitlines()
    ),
    "gzip": gzip.compress,
    "gzip-of-powershell": lambda data: gzip.compress(powershell(data)),
    "gzip-in-parts": lambda data: gzip.compress(data[:999]) + gzip.compress(data[999:]),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_export_verifies_like_the_clean_one(stoneage, saved, form):
    clean = stoneage("verify", saved(signed_export()), "--key", HOST.key)
    assert stoneage("verify", saved(FORMS[form](signed_export())), "--key", HOST.key) == clean
    assert clean.status == 0


@pytest.mark.parametrize("form", FORMS)
def test_scenarios_pass_like_the_clean_ones(stoneage, saved, form):
    data = (FIXTURES / "scenarios.jsonl").read_bytes()
    ran = stoneage("scenario", saved(FORMS[form](data)))
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "27 passed, 0 failed")


def test_the_answer_of_the_events_route_verifies_too(stoneage, saved):
    assert ": verified" in stoneage("verify", saved(jsonl([{"commits": plain().lines}]))).out


@pytest.mark.parametrize("command", ["verify", "replay", "scenario"])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it is empty"),
        (b" \n[]", "it is empty"),
        (b"{}\n<html>\x1b[2J", "line 2: expected a JSON object, found '<html>\\x1b[2J'"),
        (b"{}\n[1]", "line 2: expected a JSON object, found '1]'"),
        (b'{}\n\n{"seq": 1, "at": "20', "line 3: the file is cut short"),
        (b'{"prev": nu', "line 1: the file is cut short"),
        (b"[{},\n{}", "line 2: the file is cut short"),
        (b'{\n"a": 1,\n}', "not JSON at column"),
        (b'{}\n{"a": 1 "b": 2}\n{}', "line 2: not JSON at column 9: expecting ',' delimiter"),
        (b'{}\n{"a": "caf\xe9"}', "line 2: this is not UTF-8 text"),
        (b'{"seq": 1, "seq": 2}', "line 1: the key 'seq' appears twice"),
        (b'{"seq": NaN}', "line 1: the number NaN is outside the limit"),
        (b'{"seq": 9007199254740993}', "is outside the limit"),
        (b'{"seq":9007199254740993}', "is outside the limit"),
        (b'{"seq":1e20}', "is outside the limit"),
        (orjson.dumps({"seq": 1e20}), "is outside the limit"),
        (b'{"seq":1,"seq":1}', "the key 'seq' appears twice"),
        (b'{"seq":"\\ud800"}', "half of a surrogate pair"),
        (b"{}\n" * 100_001, "more than the limit of 100,000 objects"),
        (b'{"seq": %b}' % (b"9" * 9999), "is outside the limit"),
        (b'{"seq": "\\ud800"}', "half of a surrogate pair"),
        (b'{"a":' * 33 + b"1" + b"}" * 33, "deeper than the limit of 32 levels"),
        (b'{"a":' + b"[" * 200_000, "deeper than the limit of 32 levels"),
        (b"{}" * 100_001, "more than the limit of 100,000 objects"),
        (b"{}" * 2_000_001, "more than the limit of 2,000,000 values"),
        (gzip.compress(b"{}" * 999)[:-9], "the gzip data is cut short"),
        (b"\x1f\x8b" + b"junk" * 9, "the gzip data is damaged"),
        (b"PK\x03\x04", "packed with zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_gets_one_line_with_the_cause(stoneage, saved, command, data, message):
    status, out, err = stoneage(command, saved(data))
    assert (status, (out + err).count("\n")) == (2, 1)
    assert message in out + err


def test_a_file_past_the_limit_is_refused_zipped_or_not(stoneage, saved):
    bomb = saved(gzip.compress(b" " * 2**20) * 4096)
    huge = saved(b"", "huge.jsonl")
    with huge.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for path in (bomb, huge):
        assert "more than the limit of 64 MiB" in stoneage("verify", path).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"status": 404, "code": "no_such_game"}, "it is not an export"),
        ({"seq": 41, "players": []}, "it is a view of a game"),
        ({"seq": 1, "format": 99}, "format 99: this needs a newer stoneage"),
        ({"seq": 1, "events": [{"rules": 99}]}, "version 99 of the rules"),
        ({"names": [1]}, "`names` is not a list of names"),
    ],
)
def test_json_that_is_no_export_of_this_release_says_what_it_is(stoneage, saved, line, message):
    ran = stoneage("verify", saved(jsonl([line])))
    assert (ran.status, message in ran.out) == (2, True)


@pytest.mark.parametrize("command", ["verify", "replay", "scenario"])
def test_a_missing_file_is_bad_usage(stoneage, tmp_path, command):
    status, out, err = stoneage(command, tmp_path / "nothing")
    assert (status, "no such file" in out + err) == (2, True)
