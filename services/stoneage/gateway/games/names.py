"""Completing a stored view with what the log does not hold: names, a platform's ids, the time."""

from itertools import compress

from stoneage.history.record import Record
from stoneage.history.times import format_time
from stoneage.runtime.context import now_ms
from stoneage.schemas.answers import LobbySeat
from stoneage.views.offers import Json


def with_names(view: Json, record: Record, *, refs: bool = False, now: bool = True) -> Json:
    """Changes `view` and returns it. `refs` shows the platform's ids; `now` sets the clock."""
    for player, name in zip(view["players"], record.names, strict=True):
        player["name"] = name
    if "accounts" in record.fields:
        for player in compress(view["players"], record.named_as_account):
            player["account"] = True
    if record.rated:
        view["rated"] = True
    if record.unlisted:
        view["unlisted"] = True
    if refs:
        view["ref"] = record.ref
        for player, ref in zip(view["players"], record.refs, strict=True):
            player["ref"] = ref
    if now and view["clock"] is not None:
        view["clock"]["now"] = format_time(now_ms())
    return view


def lobby_seats(view: Json, record: Record) -> list[LobbySeat]:
    """The seats as a list of games shows them."""
    return [
        LobbySeat(seat=each["seat"], name=name, bot=each["bot"], open=each["open"], account=account)
        for each, name, account in zip(
            view["players"], record.names, record.named_as_account, strict=True
        )
    ]
