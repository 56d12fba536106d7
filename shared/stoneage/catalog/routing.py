"""Who hears of a commit: each service that subscribes to one of its events."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from stoneage.catalog import CATALOG
from stoneage.history.game import Game
from stoneage.rules.events import Event


class Subscription(NamedTuple):
    event: type[Event]
    # Narrows it by the game as it stands after the commit.
    when: Callable[[Game], bool] | None = None
    # Narrows it to the games whose record has the field that this names. The append looks it up.
    if_record_has: Callable[[Game], str] | None = None


class Router:
    def __init__(self, subscriptions: Mapping[str, Sequence[Subscription]]) -> None:
        self._subscribers: dict[type[Event], list[tuple[str, Subscription]]] = {}
        self._subscribers_if: dict[type[Event], list[tuple[str, Subscription]]] = {}
        for service, its_own in subscriptions.items():
            for subscription in its_own:
                by_event = self._subscribers_if if subscription.if_record_has else self._subscribers
                by_event.setdefault(subscription.event, []).append((service, subscription))

    def receivers(self, game: Game) -> list[str]:
        """The services whose inboxes get the game's latest commit, each once."""
        found: list[str] = []
        for event in game.latest_events:
            for service, (_, when, _) in self._subscribers.get(event, ()):
                if service not in found and (when is None or when(game)):
                    found.append(service)
        return found

    def receivers_if(self, game: Game) -> dict[str, str]:
        """The services that get it too if the game's record has a field, each with that field."""
        return {
            service: field_of(game)
            for event in game.latest_events
            for service, (_, when, field_of) in self._subscribers_if.get(event, ())
            if field_of is not None and (when is None or when(game))
        }


@cache
def declared_subscriptions() -> dict[str, Sequence[Subscription]]:
    """What each service's folder declares as `SUBSCRIPTIONS`.

    A rule service has them in `app.py`, with its handlers. Any other keeps them in
    `subscriptions.py`, so that the processes that route to it need not import its libraries.
    """
    modules = {
        entry.name: f"stoneage.{entry.name}.{'app' if entry.rules else 'subscriptions'}"
        for entry in CATALOG
    }
    return {
        service: importlib.import_module(module).SUBSCRIPTIONS
        for service, module in modules.items()
        if find_spec(module)
    }
