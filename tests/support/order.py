"""The order in which workers are handed files."""

# A worker's shared servers last from their first use to its end, and each uses CPU while it idles.
# So the folders that need none come first, and the one that needs two comes last.
FOLDERS = ["faults", "unit", "services", "deploy", "browser", "e2e"]
# A worker takes a whole file. Were one of these to come last, the other workers would sit idle.
LONGEST_FIRST = [
    "tests/faults/test_upgrade.py",
    "tests/faults/test_chaos.py",
    "tests/browser/test_firefox_and_webkit.py",
    "tests/browser/test_table.py",
    "tests/browser/test_api_page.py",
    "tests/e2e/operations/test_up.py",
    "tests/e2e/games/test_clocks.py",
    "tests/e2e/platform/test_fuzzing.py",
    "tests/e2e/operations/test_own_parts.py",
    "tests/e2e/operations/test_backup.py",
    "tests/e2e/platform/test_examples.py",
    "tests/e2e/platform/test_generated_clients.py",
]


def put_in_order(items):
    """Within a folder, the files that are not listed keep their order."""
    folders = {folder: place for place, folder in enumerate(FOLDERS)}
    files = {file: place for place, file in enumerate(LONGEST_FIRST)}

    def place(item):
        file = item.nodeid.partition("::")[0]
        folder = file.removeprefix("tests/").partition("/")[0]
        return folders.get(folder, len(folders)), files.get(file, len(files))

    items.sort(key=place)
