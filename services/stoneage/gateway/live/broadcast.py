"""The messages that one announcement becomes. Each is made once, however many sockets get it."""

from typing import Any

import orjson

from stoneage.gateway.games.names import with_names
from stoneage.gateway.live.changes import changes_between
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber
from stoneage.store.readmodels.views import Announcement
from stoneage.views.offers import Json


def update_message(**fields: Any) -> str:
    return orjson.dumps({"type": "update", **fields}).decode()


class Broadcast:
    def __init__(self, announcement: Announcement, record: Record) -> None:
        self.announcement = announcement
        self._record = record
        self._views: dict[SeatNumber | None, Json] = {}
        # By the viewer and the identity of the view before. Keeping that view keeps its `id` taken.
        self._messages: dict[tuple[SeatNumber | None, int], tuple[Json | None, str]] = {}

    def update_for(self, seat: SeatNumber | None, before: Json | None) -> tuple[Json, str]:
        """The seat's view, and a message with its changes from `before`, or else the whole of it.

        Seats that see the same get the same object, so they share the next patch too. Nobody may
        change it.
        """
        views, commits = self.announcement.views, self.announcement.commits
        viewer = views.viewer_for(seat)
        if (view := self._views.get(viewer)) is None:
            view = self._views[viewer] = with_names(views.view(viewer), self._record)
        if (made := self._messages.get((viewer, id(before)))) is None:
            if before is None:
                message = update_message(view=view, commits=commits)
            else:
                message = update_message(changes=changes_between(before, view), commits=commits)
            made = self._messages[viewer, id(before)] = before, message
        return view, made[1]
