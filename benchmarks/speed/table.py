"""The measurements as one Markdown table."""

import sys
from collections.abc import Iterable, Iterator

from benchmarks.speed.rows import SCALES, Measured
from benchmarks.timing import Cost

GOAL = 2
HEADINGS = (
    "Job", "Through", "Input", "The usual way", "clozebot", "Usual", "Ratio",
    "×10: clozebot", "×10: usual", "×10: ratio",
)  # fmt: skip


def _time(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.00995 else 1}f} ms"


def _cells(ours: Cost, usual: Cost | None, clock: str) -> list[str]:
    def shown(cost: Cost) -> str:
        memory = f", {cost.peak / 2**20:,.0f} MB" if cost.peak else ""
        return _time(getattr(cost, clock)) + memory

    if usual is None or not getattr(ours, clock):  # A process's time is counted in steps of 10 ms.
        return [shown(ours), shown(usual) if usual else "", ""]
    ratio = getattr(usual, clock) / getattr(ours, clock)
    figure = f"{ratio:.{0 if ratio >= 10 else 1 if ratio >= GOAL else 2}f}×"
    return [shown(ours), shown(usual), figure if ratio >= GOAL else f"{figure} **miss**"]


def table(rows: Iterable[Measured], clock: str) -> Iterator[str]:
    """`clock` names a field of `Cost`."""
    lines = [HEADINGS, ["---"] * len(HEADINGS)]
    for row in rows:
        figures = [cell for costs in row.costs for cell in _cells(*costs, clock)]
        unmeasured = [""] * 3 * (len(SCALES) - len(row.costs))
        lines.append([row.job, row.through, row.input, row.usual_name, *figures, *unmeasured])
    return (f"| {' | '.join(cells)} |" for cells in lines)


def tell(names: list[str], clock: str, row: Measured) -> None:
    """A line of progress. `names` are those of all the rows to be timed."""
    figures = "; ".join(" | ".join(_cells(*costs, clock)) for costs in row.costs) or "failed"
    print(f"[{names.index(row.name) + 1}/{len(names)}] {row.name}: {figures}", file=sys.stderr)
