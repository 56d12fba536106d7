"""Running the product with a small change to its source, as a contributor might make it."""

import shutil

from tests.support.paths import ROOT


def edited(folder, *edits):
    """Copies each edited package into `folder`, which then goes first on PYTHONPATH.

    An edit is a file's path in the repository, a text that it holds, and that text's replacement.
    """
    for path, old, new in edits:
        top, _, package, *rest = path.split("/")
        copy = folder / "stoneage" / package
        if not copy.exists():
            shutil.copytree(ROOT / top / "stoneage" / package, copy)
        file = copy.joinpath(*rest)
        assert old in file.read_text(), f"{path} does not hold {old!r}"
        file.write_text(file.read_text().replace(old, new, 1))
    return str(folder)
