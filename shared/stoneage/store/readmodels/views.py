"""Views as the projection stores and announces them: JSON that is serialised once."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Self

import orjson

from stoneage.history.commit import prev_in
from stoneage.history.game import Game
from stoneage.history.record import Record
from stoneage.views.dumping import dumped


def render(game: Game) -> bytes:
    """The spectators' view, then a line for each part that a seat sees otherwise.

    Such a line has the seat, where the part starts and ends, and what that seat sees there.
    """
    public, secrets = dumped(game)
    lines = [public]
    for seat, hidden, shown in secrets:
        start = public.index(hidden)
        lines.append(b"%d %d %d %b" % (seat, start, start + len(hidden), shown))
    return b"\n".join(lines)


def by_viewer(rendered: bytes) -> dict[int | None, bytes]:
    public, *parts = rendered.split(b"\n")
    views: dict[int | None, bytes] = {None: public}
    # From the end, so that no change moves the place of the next.
    for part in reversed(parts):
        seat, start, end, shown = part.split(b" ", 3)
        view = views.get(int(seat), public)
        views[int(seat)] = view[: int(start)] + shown + view[int(end) :]
    return views


class Names:
    """Joins a record into views, which hold no user's text and so no false match."""

    _BLANK = b'"name":null,"ref":null'

    def __init__(self, record: Record, *, refs: bool = False, now: bool = True) -> None:
        """`refs` shows the platform's ids; `now` gives a clock the server's time."""
        self._seats = [
            orjson.dumps({"name": name, "ref": ref if refs else None})[1:-1]
            for name, ref in zip(record.names, record.refs, strict=True)
        ]
        self._ref = b'"ref":%b' % orjson.dumps(record.ref) if refs and record.ref else None
        self._clock = now and "clock" in record.fields

    def join(self, view: bytes) -> bytes:
        head, *rest = view.split(self._BLANK)
        if self._clock:
            now = datetime.now(UTC).isoformat(timespec="milliseconds")[:-6]
            head = head.replace(b'"now":null', b'"now":"%bZ"' % now.encode())
        if self._ref:
            head = head.replace(b'"ref":null', self._ref)
        parts = [head]
        for seat, following in zip(self._seats, rest, strict=True):
            parts += (seat, following)
        return b"".join(parts)


class News(NamedTuple):
    """A new view, and the commits that lead to it from the one whose hash is `follows`."""

    seq: int
    hash: str
    follows: str
    # The commits' JSON, joined by commas.
    commits: bytes
    views: bytes

    @staticmethod
    def heading(game: Game, commits: Sequence[bytes]) -> bytes:
        """All of an announcement that comes before its views."""
        digest, follows = (game.hash or "").encode(), prev_in(commits[0]) if commits else b""
        return b"%d %b %b\n%b\n" % (game.seq, digest, follows, b",".join(commits))

    @classmethod
    def parse(cls, announcement: bytes) -> Self:
        facts, commits, views = announcement.split(b"\n", 2)
        seq, digest, follows = facts.decode().split(" ")
        return cls(int(seq), digest, follows, commits, views)
