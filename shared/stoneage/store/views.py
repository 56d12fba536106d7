"""Views as the projection stores and announces them: JSON that is serialised once."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Self

import orjson

from stoneage.history.game import Game
from stoneage.store.record import Record
from stoneage.views.view import seats_with_secrets, view_of


def render(game: Game) -> bytes:
    """The spectators' view, then a line for each seat that sees more: its digit and its view."""
    lines = [orjson.dumps(view_of(game, to_dump=True))]
    for seat in seats_with_secrets(game.state):
        lines.append(b"%d%b" % (seat, orjson.dumps(view_of(game, seat, to_dump=True))))
    return b"\n".join(lines)


def by_viewer(rendered: bytes) -> dict[int | None, bytes]:
    public, *private = rendered.split(b"\n")
    return {None: public, **{line[0] - ord("0"): line[1:] for line in private}}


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
    """A new view, and the commits that lead to it from the commit `since`."""

    seq: int
    hash: str
    since: int
    # The commits' JSON, joined by commas.
    commits: bytes
    views: bytes

    @staticmethod
    def heading(game: Game, commits: Sequence[bytes]) -> bytes:
        """All of an announcement that comes before its views."""
        facts = (game.seq, (game.hash or "").encode(), game.seq - len(commits))
        return b"%d %b %d\n%b\n" % (*facts, b",".join(commits))

    @classmethod
    def parse(cls, announcement: bytes) -> Self:
        facts, commits, views = announcement.split(b"\n", 2)
        seq, digest, since = facts.split()
        return cls(int(seq), digest.decode(), int(since), commits, views)
