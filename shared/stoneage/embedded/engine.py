"""Which server wrote a data folder's files, and which can read them."""

import re
from typing import Literal, NamedTuple, Self

# Valkey was forked from this Redis. Since then each has had formats that the other cannot read.
FORKED_AT = (7, 2)


class Engine(NamedTuple):
    family: Literal["Redis", "Valkey"]
    # The format of the files does not change with a patch release.
    version: tuple[int, int]

    @classmethod
    def named_in(cls, text: str) -> Self | None:
        """Reads `str(engine)`, what `--version` prints, or the start of a snapshot."""
        found = re.search(
            r"(?is)(redis|valkey|^server)(?:-ver.| server v=| v=| )(\d+)\.(\d+)", text
        )
        if found is None:
            return None
        version = int(found[2]), int(found[3])
        return cls("Redis" if found[1].lower() == "redis" else "Valkey", version)

    def can_read(self, writer: "Engine") -> bool:
        related = self.family == writer.family or (
            writer.family == "Redis" and writer.version <= FORKED_AT
        )
        return related and self.version >= writer.version

    def __str__(self) -> str:
        return f"{self.family} {self.version[0]}.{self.version[1]}"
