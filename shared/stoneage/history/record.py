"""What is known of a game outside its log, and so can be changed or erased."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self


class Record(NamedTuple):
    """The fields of a game's Redis hash. Seats' fields are `name:N`, `ref:N` and `reissues:N`."""

    fields: Mapping[str, str]

    @classmethod
    def from_reply(cls, flat: Sequence[bytes]) -> Self | None:
        """None for a game that is not in Redis: unknown, or archived."""
        words = [word.decode() for word in flat]
        fields = dict(zip(words[::2], words[1::2], strict=True))
        return cls(fields) if "seq" in fields else None

    @property
    def seq(self) -> int:
        return int(self.fields["seq"])

    @property
    def hash(self) -> str:
        return self.fields["hash"]

    @property
    def over(self) -> bool:
        return not self.fields["holder"]

    @property
    def players(self) -> int:
        return int(self.fields["players"])

    @property
    def revision(self) -> int:
        return int(self.fields.get("revision", 0))

    @property
    def owner(self) -> str | None:
        """The id of the API key that created the game."""
        return self.fields.get("owner")

    @property
    def ref(self) -> str | None:
        """The platform's own id for the game."""
        return self.fields.get("ref")

    @property
    def names(self) -> list[str | None]:
        return [self.fields.get(f"name:{seat}") for seat in range(self.players)]

    @property
    def refs(self) -> list[str | None]:
        return [self.fields.get(f"ref:{seat}") for seat in range(self.players)]

    @property
    def signature(self) -> str | None:
        """The audit service's signature, as JSON."""
        return self.fields.get("signature")

    def reissues(self, seat: int) -> int:
        return int(self.fields.get(f"reissues:{seat}", 0))
