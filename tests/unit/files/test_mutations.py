"""A forger alters, drops, repeats and reorders commits. A failing test's id holds its seed."""

import random

import orjson
import pytest

from stoneage.files.text import UnreadableError, decode
from stoneage.history.commit import canonical
from stoneage.proof.export import parse_export
from stoneage.proof.verdict import audit
from tests.support.games import jsonl, rechained
from tests.support.samples import HOST, eventful, export_of, plain, signature

ROUNDS = 60
JUNK = [None, True, False, 0, -1, 7, 2**53 - 1, 1.5, "", "1", "C01", "hunt", [], [1], {}, {"a": 1}]

# Nothing in the rules follows from these, so another value can make another legal history.
HOSTS_WORD = {"at", "seed_chosen", "public", "bot", "clock"}
# A token may be reissued without any other commit showing it, and so may the clock restart.
WITHOUT_TRACE = {"reissue", "restart"}


def places(value, path=()):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key, (*path, key)
        yield from places(value[key], (*path, key))


def alter(lines, index, rng):
    holder, key, path = rng.choice(list(places(lines[index])))
    old, how = holder[key], rng.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.25 and isinstance(holder, list):
        holder.insert(key, old)
    elif how < 0.25:
        holder["extra"] = 1
        path = ()
    elif how < 0.7 and type(old) is int:
        holder[key] = old + rng.choice([-1, 1])
    elif how < 0.7 and isinstance(old, str):
        alike = [h[k] for line in rng.sample(lines, 9) for h, k, _ in places(line) if k == key]
        holder[key] = rng.choice([*(each for each in alike if isinstance(each, str)), old[::-1]])
    else:
        holder[key] = rng.choice(JUNK)
    return bool(HOSTS_WORD & set(path))


def drop(lines, index, rng):
    return is_without_trace(lines.pop(index))


def repeat(lines, index, rng):
    lines.insert(index, lines[index])
    return is_without_trace(lines[index])


def reorder(lines, index, rng):
    other = index - 1 if rng.random() < 0.7 else rng.randrange(len(lines))
    lines[index], lines[other] = lines[other], lines[index]
    if rng.random() < 0.5:  # A careful forger keeps the times in order.
        lines[index]["at"], lines[other]["at"] = lines[other]["at"], lines[index]["at"]
    return is_without_trace(lines[index]) or is_without_trace(lines[other])


def is_without_trace(line):
    return (line["cause"] or {}).get("action") in WITHOUT_TRACE


def chosen(lines, rng):
    """The first, the last and the table's commits are few, and deserve their share."""
    rare = [n for n, line in enumerate(lines) if line["service"] == "table"] + [len(lines) - 1] * 3
    return rng.choice(rare) if rng.random() < 0.3 else rng.randrange(len(lines))


@pytest.mark.parametrize("game", [plain, pytest.param(eventful, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rechain", [False, True], ids=["as-is", "rechained"])
@pytest.mark.parametrize(("mutate", "seed"), [(alter, 1), (drop, 3), (repeat, 4), (reorder, 5)])
def test_every_illegal_history_is_caught_and_with_the_signature_every_change(
    game, rechain, mutate, seed
):
    honest, rng, caught = game().lines, random.Random(seed), 0
    spelt = [canonical(line) for line in honest]
    for attempt in range(ROUNDS if mutate is alter else ROUNDS // 3):
        lines = [orjson.loads(line) for line in spelt]
        may_be_legal = mutate(lines, chosen(lines, rng), rng)
        lines = rechained(lines) if rechain else lines
        forged = [canonical(line) for line in lines]
        if forged == spelt:
            continue
        fault = audit(export_of(lines, signature(honest)), [HOST.key]).fault
        assert fault is not None, attempt
        if fault.check == "signature":
            # The commits alone held: they must be a beginning of the game, or another legal one.
            assert forged == spelt[: len(forged)] or (rechain and may_be_legal), attempt
            continue
        caught += 1
        changed = next(n for n, line in enumerate(forged) if spelt[n : n + 1] != [line]) + 1
        assert fault.seq == changed or (rechain and fault.seq > changed), (attempt, fault)
    assert caught > ROUNDS // 5


@pytest.mark.slow
def test_a_running_game_with_no_seed_stands_the_same_abuse():
    honest, rng = eventful().lines[:150], random.Random(6)
    for attempt in range(3 * ROUNDS):
        lines = orjson.loads(orjson.dumps(honest))
        index = chosen(lines, rng)
        alter(lines, index, rng)
        if canonical(lines) != canonical(honest):
            assert audit(export_of(lines)).fault.seq == index + 1, attempt
            # Another roll that yields the same can be legal here, but nothing may crash.
            verdict = audit(export_of(rechained(lines)))
            assert verdict.game.seq >= index, attempt


def test_any_changed_byte_of_a_signed_file_is_caught_or_means_nothing():
    lines = plain().lines[:40]
    honest, rng = jsonl([*lines, signature(lines)]), random.Random(7)
    for attempt in range(5 * ROUNDS):
        data = bytearray(honest)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            export = parse_export(decode(bytes(data)))
        except UnreadableError:
            continue
        fault = audit(export, [HOST.key]).fault
        assert fault or canonical([each.fields for each in export.commits]) == canonical(lines), (
            attempt
        )
