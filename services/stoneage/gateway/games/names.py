"""Completing a stored view with what the log does not hold: names, a platform's ids, the time."""

from stoneage.history.record import Record
from stoneage.history.times import format_time
from stoneage.runtime.context import now_ms
from stoneage.views.offers import Json


def with_names(view: Json, record: Record, *, refs: bool = False, now: bool = True) -> Json:
    """Changes `view` and returns it. `refs` shows the platform's ids; `now` sets the clock."""
    for player, name in zip(view["players"], record.names, strict=True):
        player["name"] = name
    if record.unlisted:
        view["unlisted"] = True
    if refs:
        view["ref"] = record.ref
        for player, ref in zip(view["players"], record.refs, strict=True):
            player["ref"] = ref
    if now and view["clock"] is not None:
        view["clock"]["now"] = format_time(now_ms())
    return view
