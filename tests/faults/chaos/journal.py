"""Which fault was in force when, so that a finding can name the faults that it came under."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

# A fault's effects outlast it by about this much: a lease runs out, or a reply is given up.
AFTERMATH_SECONDS = 3.0


@dataclass
class Entry:
    number: int
    kind: str
    # The processes, links or disks that it was done to.
    victims: str
    began: float
    ended: float | None = None

    def overlaps(self, first, last):
        return self.began <= last and (self.ended is None or self.ended >= first)


class Journal:
    """Its times are times of day. It shows them as seconds since it was made."""

    def __init__(self):
        self.entries = []
        self._began = time.time()

    @contextmanager
    def in_force(self, kind, victims=""):
        entry = Entry(len(self.entries) + 1, kind, victims, time.time())
        self.entries.append(entry)
        try:
            yield entry
        finally:
            entry.ended = time.time()

    def during(self, first, last):
        return [entry for entry in self.entries if entry.overlaps(first, last)]

    def just_before(self, moment):
        recent = self.during(moment - AFTERMATH_SECONDS, moment)
        return [entry for entry in recent if not entry.overlaps(moment, moment)]

    def clock(self, moment):
        return f"{moment - self._began:.1f} s"

    def line(self, entry):
        span = f"{self.clock(entry.began)} to {self.clock(entry.ended or time.time())}"
        return f"#{entry.number} {entry.kind} {entry.victims}".rstrip() + f" ({span})"
