"""What a check has found."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

# The subject of a warning that games have been lost, or will be.
DATA = "data"


class Finding(NamedTuple):
    """A service refuses to start on an error, and logs a warning."""

    level: Literal["ok", "warning", "error"]
    # The part that was checked, such as "Redis", "archive", "database" or "secret"; or DATA.
    subject: str
    # What is so. It names the part, so that it can be read without `subject`.
    problem: str
    # What to do about it. Empty if nothing is wrong.
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.problem}: {self.remedy}" if self.remedy else self.problem


def errors_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.level == "error"]


def in_one_line(findings: Iterable[Finding]) -> str:
    return ". Also, ".join(map(str, findings))
