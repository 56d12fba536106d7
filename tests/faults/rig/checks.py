"""The whole-game check: what the players were told, against what the server has in the end."""

import asyncio
import sys
import time
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import orjson

from stoneage.catalog import INBOXES
from stoneage.history.ids import partition_of
from stoneage.proof.export import parse_export
from stoneage.proof.replayer import Replayer
from stoneage.proof.verdict import audit
from stoneage.store.deployment import registry
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import pairs
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.views.view import view_of
from tests.faults.rig.players import fingerprint
from tests.support.release import as_released

# The "add garbage" fault gives its entries this field, so that their dead letters are expected.
GARBAGE = "garbage"
# The last three are uvicorn's, for requests that still wait on Redis when a gateway is stopped.
EXPECTED_ERRORS = (
    '"event":"dead letter"',
    '"event":"could not archive"',
    "timeout graceful shutdown exceeded",
    '"service":"uvicorn.error","error":"CancelledError',
    "assert not self.eof_sent",
)


class Finding(NamedTuple):
    kind: str
    where: str
    detail: str
    # The two times of day between which it happened, if that is known.
    when: tuple[float, float] | None = None


def check_game(game, export_text, final_view, keys, failed_over=False):
    """With `failed_over`, what was shown but never accepted may have been taken back."""
    export = parse_export(export_text)
    commits = {item.fields["seq"]: item.fields for item in export.commits}
    found = [("protocol", error, (at, at)) for error, at in game.errors.items()]
    last = final_view["seq"]
    if not game.over or final_view["status"] != "finished":
        found.append(("unfinished", f"{final_view['status']} at commit {last}", game.time_of(last)))
    elif fault := audit(export, keys).fault:
        detail = f"{fault.check} at commit {fault.seq}: {fault.cause}"
        found.append(("unverified", detail, game.time_of(fault.seq or last)))
    found += check_receipts(game, commits)
    kept = {(seq, commit["hash"]) for seq, commit in commits.items()}
    shown = [*game.views, (final_view["seq"], final_view["hash"], None, fingerprint(final_view))]
    if not failed_over:
        found += [("taken back", how, (at, at)) for how, at in game.taken_back.items()]
        if gone := (game.pushed | {view[:2] for view in shown}) - kept:
            seq = min(gone)[0]
            detail = f"commit {seq} was shown, and is not in the log"
            found.append(("taken back", detail, game.time_of(seq)))
    if game.over and last != len(commits):
        found.append(("projection", f"the view is at {last} of {len(commits)}", game.time_of(last)))
    found += _views(game, export, shown)
    return [Finding(kind, game.id, detail, when) for kind, detail, when in found]


def check_receipts(game, commits):
    """Yields the kind, detail and time of each finding. `commits` has the log's, by `seq`."""
    for receipt in game.receipts:
        seq, digest, seat, decision, move = receipt
        cause = {"by": "player", "seat": seat, "decision": decision, "move": move}
        commit = commits.get(seq, {})
        if (commit.get("hash"), commit.get("cause")) != (digest, cause):
            detail = f"the log lacks decision {decision}, accepted as commit {seq}"
            yield "lost", detail, game.receipt_times.get(digest)
    accepted, answered = {receipt.decision for receipt in game.receipts}, set()
    for seq, commit in commits.items():
        if "move" not in (cause := commit["cause"] or {}):
            continue
        if (decision := cause["decision"]) in answered:
            yield "twice", f"commit {seq} answers decision {decision} again", game.time_of(seq)
        answered.add(decision)
        if game.over and cause["seat"] in game.tokens and decision not in accepted:
            detail = f"decision {decision} was answered, and has no receipt"
            yield "unasked", detail, game.time_of(seq)


def _views(game, export, shown):
    by_commit = defaultdict(set)
    for seq, digest, viewer, seen in shown:
        by_commit[seq, digest].add((viewer, seen))
    replayer = Replayer(export.commits)
    for step in replayer:
        # Until the seed is revealed, a replay cannot know the cards that lie face down.
        if export.commits[-1].fields["events"][-1]["type"] != "SeedRevealed":
            return
        for viewer, seen in by_commit[step.game.seq, step.game.hash]:
            right = view_of(step.game, viewer)
            if seen != fingerprint(right) and seen != fingerprint(as_released(right)):
                detail = f"the view at commit {step.game.seq} is not that of the log"
                yield "projection", detail, game.time_of(step.game.seq)


async def check_games(gateways, games, failed_over=False):
    keys = [each["key"] for each in orjson.loads(await gateways.get("/v1/signing-keys"))["keys"]]
    findings = []
    for game in games:
        try:
            export, view = await gateways.get(f"{game.path}/export"), await gateways.get(game.path)
        except AssertionError as error:
            findings.append(Finding("lost", game.id, str(error), game.time_of(game.last_seq)))
        else:
            game.export = export
            findings += check_game(game, export.decode(), orjson.loads(view), keys, failed_over)
    return findings


async def check_redis(redis, games, seconds):
    """Waits for Redis to hold no unhandled entry and no ended game, and says what is left."""
    deadline, findings = time.monotonic() + seconds, [Finding("pending", "Redis", "no answer")]
    while findings and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        with suppress(RedisUnavailableError):
            findings = [finding async for finding in _pending(redis, games)]
    for partition in range((await registry.membership(redis)).partitions):
        for name, fields in await redis.call(
            partition, "XRANGE", keys_of(partition).dead, "-", "+"
        ):
            letter = pairs(fields)
            if GARBAGE not in (entry := orjson.loads(letter[b"entry"])):
                detail = f"{letter[b'service'].decode()}: {letter[b'error'].decode()}"
                at = int(name.partition(b"-")[0]) / 1000
                findings.append(Finding("dead letter", entry.get("game", ""), detail, (at, at)))
    return findings


async def _pending(redis, games):
    for partition in range((await registry.membership(redis)).partitions):
        keys = keys_of(partition)
        for stream in [*map(keys.inbox, INBOXES), keys.feed]:
            if waiting := await _unhandled(redis, partition, stream):
                yield Finding("pending", stream, waiting)
    for game in games:
        partition = partition_of(game.id)
        keys = keys_of(partition)
        left = [("EXISTS", keys.log(game.id), keys.view(game.id)), ("ZSCORE", keys.due, game.id)]
        if game.over and any(await redis.pipeline(partition, left)):
            yield Finding("pending", game.id, "it has not left Redis", game.time_of(sys.maxsize))


async def _unhandled(redis, partition, stream):
    if not (length := await redis.call(partition, "XLEN", stream)):
        return None
    if stream != keys_of(partition).feed:
        return f"{length} entries"
    ((last, _),) = await redis.call(partition, "XREVRANGE", stream, "+", "-", "COUNT", 1)
    groups = map(pairs, await redis.call(partition, "XINFO", "GROUPS", stream))
    places = [(group[b"name"], group[b"pending"], group[b"last-delivered-id"]) for group in groups]
    return None if (b"projection", 0, last) in places else f"its groups are at {places}"


def check_processes(copies):
    """None may have ended by itself, or logged an error that no fault accounts for."""
    findings = []
    for copy in copies:
        errors, when = defaultdict(list), None
        for text in copy.output.splitlines():
            line = _parsed(text)
            if "timestamp" in line:
                when = (datetime.fromisoformat(line["timestamp"]).timestamp(),) * 2
            expected = any(sign in text for sign in EXPECTED_ERRORS)
            if line.get("level") in ("error", "critical") and not expected:
                errors[line.get("game"), f"{line['event']}: {line.get('error')}"].append(when)
            elif text.startswith("Traceback"):
                errors[None, text].append(when)
        for (game, what), times in errors.items():
            where = f"{game} in {copy.name}" if game else copy.name
            findings.append(Finding("error", where, f"{what} ({len(times)}×)", times[0]))
        if not (copy.stopped_on_purpose or copy.alive):
            findings.append(Finding("crash", copy.name, copy.output[-500:], when))
    return findings


def _parsed(text):
    """A full disk can cut a line short."""
    with suppress(orjson.JSONDecodeError):
        if text.startswith("{"):
            return orjson.loads(text)
    return {}
