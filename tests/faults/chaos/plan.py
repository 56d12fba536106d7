"""What a chaos run is asked to do. Each field is a flag of `make chaos`."""

from dataclasses import dataclass, fields

STAGES = ("storm", "splits", "upgrade")

MEANINGS = {
    "seed": "of the schedule and the games",
    "games": "how many are kept going in the storm",
    "faults": "how many must hit something in the storm",
    "gap_seconds": "between two faults, on average",
    "longest_seconds": "that a fault lasts",
    "most_at_once": "faults",
    "think_seconds": "before a person's move, on average",
    "timed_kills": "of each process, one at a time, after the faults",
    "back_within_seconds": "that a game may wait after such a kill",
    "split_seconds": "that a split of the network lasts",
    "finish_seconds": "for the games to end once the faults have",
}


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    games: int = 32
    faults: int = 2_000
    gap_seconds: float = 0.23
    # Beyond the time-outs: 1.5 s to lose a lease or an entry, and 3 s to give up on a reply.
    longest_seconds: float = 4.0
    most_at_once: int = 8
    think_seconds: float = 0.2
    timed_kills: int = 2
    back_within_seconds: float = 3.0
    # A gateway gives a silent replica up after about 7 s, and a failover takes about 4.
    split_seconds: float = 12.0
    finish_seconds: float = 240.0
    sabotage: str | None = None
    stages: str = ",".join(STAGES)

    @property
    def command(self):
        """The command that repeats the run."""
        changed = [
            f"{flag_of(field.name)} {getattr(self, field.name)}"
            for field in fields(self)
            if field.name == "seed" or getattr(self, field.name) != field.default
        ]
        return f'make chaos ARGS="{" ".join(changed)}"'


def flag_of(name):
    return f"--{name.replace('_', '-')}"
