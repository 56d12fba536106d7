"""Runs benchmarks and prints each result as a line of JSON."""

import argparse
import json
from pathlib import Path

from bench.chart import chart
from bench.footprint import footprint
from bench.growth import ageing, capacity, crowd, growth, soak
from bench.replays import replays
from bench.versus import versus

BENCHMARKS = {
    each.__name__: each
    for each in (versus, replays, footprint, ageing, growth, crowd, capacity, soak)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    parser.add_argument("--runs", type=int, default=3, help="how many runs a median is taken of")
    parser.add_argument("--chart", type=Path, help="where to draw the result of versus")
    args = parser.parse_args()
    if unknown := set(args.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(unknown)}")
    for name in args.names or BENCHMARKS:
        results = {}
        for label, figures in BENCHMARKS[name](args.runs):
            results[label] = figures
            rounded = {figure: round(value, 2) for figure, value in figures.items()}
            print(json.dumps({"name": label, **rounded}), flush=True)
        if name == "versus" and args.chart:
            args.chart.write_text(chart(results))


if __name__ == "__main__":
    main()
