"""Tables as plain lines of text, the same on a terminal of any width and in a pipe."""

import io
from collections.abc import Container, Iterable, Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from stoneage.proof.words import safe

# Wider than any table, so that rich never wraps or shortens a cell.
_WIDTH = 1_000_000


def table(
    header: Sequence[str], rows: Iterable[Sequence[object]], left: Container[int]
) -> list[str]:
    """Columns are flush right, but for those whose index is in `left`."""
    columns = [
        Column(Text(title), justify="left" if index in left else "right", no_wrap=True)
        for index, title in enumerate(header)
    ]
    grid = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        # Given a plain string, rich would read a name such as "[red]Ada" as markup.
        grid.add_row(*[Text(safe(str(cell))) for cell in row])
    text = io.StringIO()
    Console(file=text, width=_WIDTH, height=1, color_system=None, force_terminal=False).print(grid)
    return [line.rstrip() for line in text.getvalue().splitlines()]
