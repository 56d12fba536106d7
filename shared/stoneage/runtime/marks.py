"""Holding a running process to its deployment's marks, and storing them again if they are lost."""

from stoneage.archive.files import Archive
from stoneage.observability.health import Health
from stoneage.observability.logs import logger
from stoneage.store.deployment import marks
from stoneage.store.deployment.marks import Marks
from stoneage.store.redis.client import Redis


class MarkKeeper:
    def __init__(self, redis: Redis, archive: Archive, health: Health) -> None:
        self._redis = redis
        self._archive = archive
        self._health = health
        self._known = Marks()

    @property
    def stored_secret(self) -> str:
        return self._known.stored_secret

    def hold_to(self, known: Marks) -> None:
        self._known = known
        self._archive.expected_id = known.id or None

    async def keep(self) -> None:
        """After a FLUSHALL, the tokens of new games must still be good at the next start."""
        known, found = self._known, await marks.read(self._redis)
        if lost := _lost(known, found):
            await marks.write_missing(self._redis, lost)
            found = await marks.read(self._redis)
            logger("redis").error("Redis has lost data; the deployment's marks are stored again")
        if known.id and found.id not in ("", known.id):
            self._health.give_up("Redis now holds another deployment: see STONEAGE_REDIS_URL")
        elif known.secret_fingerprint and found.expected_fingerprint not in (
            "",
            known.expected_fingerprint,
        ):
            self._health.give_up("the deployment's secret has changed: see STONEAGE_SECRET")
        elif not _lost(known, found):
            self.hold_to(found)


def _lost(known: Marks, found: Marks) -> dict[str, str]:
    """A part's marks are put back together, and never into those of another deployment."""
    names = []
    if not found.id:
        names += ["id", "archive", "last_archived"] if known.id else []
    if not found.secret_fingerprint:
        names += ["secret_fingerprint", "secret_source"]
    if known.secret_source == marks.OWN and found.secret_source != marks.GIVEN:
        names += ["stored_secret"]
    names += ["signing_key_source"]
    values = {name: getattr(known, name) for name in names if not getattr(found, name)}
    return {name: value for name, value in values.items() if value}
