"""This release and 0.1.0 each read the views that the other's projection stores and announces."""

import json
import subprocess

import pytest

from stoneage.gateway.games.names import with_names
from stoneage.history.record import Record
from stoneage.store.readmodels.views import Announcement, render
from stoneage.views.view import view_of
from tests.support.games import random_game
from tests.support.release import as_released

RECORD = {"players": "4", "name:0": "Ada", "name:1": '"name":null,"ref":null', "ref:2": "user-2"}
VIEWERS = (None, 0, 1, 2, 3)

# For each case, what the release would announce, and what its gateway makes of our announcement.
IN_THE_RELEASE = """
import json, sys
from stoneage.history.commit import Entry
from stoneage.history.game import Game, read
from stoneage.store.record import Record
from stoneage.store.views import Names, News, by_viewer, render

given, answers = json.load(sys.stdin), []
names = Names(Record(given["record"]), refs=True)
entries = [Entry(commit.encode(), private.encode()) for commit, private in given["entries"]]
for ours in given["announcements"]:
    news = News.parse(ours.encode())
    views = by_viewer(news.views)
    seen = [json.loads(names.join(views.get(seat, views[None]))) for seat in (None, 0, 1, 2, 3)]
    game = read(Game(given["game"]), entries[: news.seq])
    theirs = News.heading(game, [entries[news.seq - 1].commit]) + render(game)
    answers.append({"announcement": theirs.decode(), "seen": seen, "follows": news.follows})
json.dump(answers, sys.stdout)
"""


def expected(game):
    views = [json.loads(json.dumps(view_of(game, viewer))) for viewer in VIEWERS]
    return [with_names(view, Record(RECORD), refs=True) for view in views]


@pytest.mark.slow
def test_each_release_reads_the_others_views(release):
    def has_secrets_and_must_feed(state):
        feeding = state.decision and state.decision.kind == "feed"
        return feeding and any(tribe.face_down for tribe in state.tribes)

    tables = (random_game(number, 4, has_secrets_and_must_feed, rules=1) for number in range(20))
    table = next(table for table in tables if not table.state.over)
    steps = [table.steps[0], table.steps[5], table.steps[-1]]
    given = {
        "game": table.game.id,
        "record": RECORD,
        "entries": [[part.decode() for part in entry] for entry in table.entries],
        "announcements": [
            (Announcement.header(step.game, [step.entry.commit]) + render(step.game)).decode()
            for step in steps
        ],
    }
    printed = subprocess.check_output(
        [release.python, "-I", "-c", IN_THE_RELEASE], input=json.dumps(given), text=True
    )
    for step, answer in zip(steps, json.loads(printed), strict=True):
        theirs = Announcement.parse(answer["announcement"].encode())
        read = [with_names(theirs.views.view(seat), Record(RECORD), refs=True) for seat in VIEWERS]
        assert answer["seen"] == expected(step.game)
        assert [*map(as_released, read)] == [*map(as_released, expected(step.game))]
        follows = json.loads(step.entry.commit)["prev"] or ""
        assert (theirs.hash, theirs.follows) == (step.game.hash, follows)
        assert answer["follows"] == follows
    assert any(view != read[0] for view in read), "no seat had a secret"
