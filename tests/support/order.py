"""The order in which workers are handed files."""

# A worker takes a whole file. Were one of these to come last, the other workers would sit idle.
LONGEST_FIRST = [
    "tests/browser/test_firefox_and_webkit.py",
    "tests/faults/test_upgrade.py",
    "tests/browser/test_table.py",
    "tests/e2e/platform/test_fuzzing.py",
    "tests/browser/test_whole_games.py",
    "tests/e2e/games/test_clocks.py",
    "tests/faults/test_chaos.py",
    "tests/unit/rules/test_properties.py",
]


def longest_first(items):
    """The other files keep their order, which ends with the short ones of `unit/`."""
    places = {file: place for place, file in enumerate(LONGEST_FIRST)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0], len(places)))
