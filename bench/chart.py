"""The comparison as an SVG of bars."""

from bench.load import Figures
from bench.versus import ROWS

PANELS = (
    ("CPU a move at full speed, ms (less is better)", "full speed", "cpu_ms", ".2f"),
    ("Moves a second (more is better)", "full speed", "moves_a_second", ",.0f"),
    ("Median latency at 250 ms a move, ms (less is better)", "paced", "p50_ms", ".1f"),
)
OURS = {row.label for row in ROWS.values() if row.flags is not None}
WIDTH, LABELS, LONGEST, ROW = 720, 290, 350, 24


def chart(figures: dict[str, Figures]) -> str:
    shapes, y = [], 8
    for title, pace, figure, style in PANELS:
        measured = [row.label for row in ROWS.values() if f"{row.label}, {pace}" in figures]
        values = {name: figures[f"{name}, {pace}"][figure] for name in sorted(measured)[::-1]}
        if not values:
            continue
        y += ROW
        shapes.append(f'<text x="16" y="{y}" font-weight="bold">{title}</text>')
        for name, value in values.items():
            y += ROW
            length = LONGEST * value / max(values.values())
            label = f"stoneage {name}, synced" if name in OURS else name
            colour = "#b4541e" if name in OURS else "#8a8f98"
            shapes += [
                f'<text x="{LABELS - 10}" y="{y}" text-anchor="end">{label}</text>',
                f'<path d="M{LABELS} {y - 14}h{length:.0f}v18H{LABELS}z" fill="{colour}"/>',
                f'<text x="{LABELS + length + 8:.0f}" y="{y}">{value:{style}}</text>',
            ]
        y += 12
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 8}" role="img"'
            ' font-family="sans-serif" font-size="14" fill="#222">',
            "<title>stoneage beside boardgame.io</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )
