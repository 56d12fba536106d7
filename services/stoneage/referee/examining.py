"""From files to a report, in two readings: a sample can be drawn only once all games are known."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from stoneage.bots.parallel import parallel_map
from stoneage.referee.agreement import compare
from stoneage.referee.evidence import Evidence
from stoneage.referee.reading import facts_in
from stoneage.views.offers import Json

DEFAULT_SAMPLE = 200

# Gets the results to come, their number and what is being done, and passes the results on.
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


def examine(
    paths: Sequence[str],
    *,
    keys: Sequence[str] = (),
    sample: int | None = DEFAULT_SAMPLE,
    seed: str = "",
    jobs: int = 1,
    progress: Progress = lambda results, _total, _doing: results,
) -> Json:
    """With no `sample`, the bots are asked about every real choice."""
    evidence = Evidence(sample, seed)
    read = parallel_map(partial(facts_in, keys=keys, seed=seed), paths, jobs)
    for games in progress(read, len(paths), "Verifying"):
        for game in games:
            evidence.add(game)
    wanted = evidence.wanted()
    compared = parallel_map(partial(compare, seed=seed), wanted, jobs)
    for found in progress(compared, len(wanted), "Asking the bots"):
        for each in found:
            evidence.add_compared(each)
    return evidence.report()
