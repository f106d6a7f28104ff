"""A row of the table: one job through one interface, done our way and the usual way."""

import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks import timing
from benchmarks.timing import Cost

SCALES = (1, 10)
MOST_RUNS, ENOUGH_SECONDS = 5, 0.5


class Through(StrEnum):
    CHAT = "chat"
    COMMAND = "command"
    LIBRARY = "library"


# Does the job once on an input of this size. Returns its cost, and how much output there was.
Way = Callable[[int], tuple[Cost, int]]


@dataclass(frozen=True)
class Row:
    job: str
    through: Through
    size: int
    unit: str
    ours: Way
    usual: Way | None = None
    usual_name: str = "none"
    # The amounts of output that are right for a size, if not just that size.
    expected: Callable[[int], range] = lambda size: range(size, size + 1)
    # Work that remembers its input is timed once, after a warm-up on other input.
    remembers: bool = False
    scales: Sequence[int] = SCALES

    @property
    def name(self) -> str:
        return f"{self.job}, {self.through}"

    def is_picked(self, picks: Sequence[str]) -> bool:
        name = self.name.lower()
        return not picks or any(all(word in name for word in p.lower().split()) for p in picks)


class Measured(NamedTuple):
    """`costs` holds ours and the usual one, at each scale. It is empty if the row failed."""

    job: str
    through: Through
    input: str
    usual_name: str
    costs: list[tuple[Cost, Cost | None]]

    name = Row.name


# Given a folder for its files, yields rows. It does no work until one of them is timed.
Group = Callable[[Path], Iterable[Row]]


def exactly(amount: int) -> Callable[[int], range]:
    return lambda _: range(amount, amount + 1)


def nearly_all(size: int) -> range:
    """A gap or a card stays without options if none are safe."""
    return range(size * 7 // 10, size + 1)


def in_library(
    work: Callable[[], Callable[[Any], Any]],
    given: Callable[[int], Any],
    amount: Callable[[Any], int] = len,
) -> Way:
    """`work` loads what is needed, and returns the function that is timed."""

    def way(size: int) -> tuple[Cost, int]:
        cost, result = timing.call(work(), given(size))
        return cost, amount(result)

    return way


def as_command(
    arguments: Callable[[int], Sequence[object]],
    amount: Callable[[bytes], int],
    program: Sequence[str] = timing.CLOZEBOT,
    settings: Callable[[int], dict[str, str]] = lambda _: {},
) -> Way:
    def way(size: int) -> tuple[Cost, int]:
        cost, output = timing.command(*program, *arguments(size), **settings(size))
        return cost, amount(output)

    return way


def as_script(
    main: Callable[..., object],
    arguments: Callable[[int], Sequence[object]],
    amount: Callable[[bytes], int],
) -> Way:
    """A new interpreter calls `main` with the arguments."""
    code = f"import sys; from {main.__module__} import {main.__name__} as main; main(*sys.argv[1:])"
    return as_command(arguments, amount, (sys.executable, "-c", code))


def _best_costs(row: Row, size: int) -> tuple[Cost, Cost | None]:
    """The two ways take turns, so that a busy moment falls on both."""
    runs: dict[Way, list[Cost]] = {way: [] for way in (row.ours, row.usual) if way}
    # The first run of a warm way is its warm-up. Every run of a command is cold.
    least = 1 if row.remembers or row.through is Through.COMMAND else 2
    for number in range(1 if row.remembers else MOST_RUNS):
        for way, costs in runs.items():
            if number < least or sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
                cost, amount = way(size)
                if amount not in row.expected(size):
                    who = "clozebot" if way is row.ours else row.usual_name
                    raise RuntimeError(f"{row.name}: {who} gave {amount} at size {size}")
                costs.append(cost)
    return min(runs[row.ours]), min(runs[row.usual]) if row.usual else None


def measure(group: Group, picks: Sequence[str], tell: Callable[[Measured], None]) -> list[Measured]:
    measured = []
    with TemporaryDirectory() as folder:
        for row in filter(lambda row: row.is_picked(picks), group(Path(folder))):
            try:
                costs = [_best_costs(row, row.size * scale) for scale in row.scales]
            except Exception:  # The other rows are still worth having.
                traceback.print_exc()
                costs = []
            given = f"{row.size:,} {row.unit}" if row.unit else ""
            measured.append(Measured(row.job, row.through, given, row.usual_name, costs))
            tell(measured[-1])
    return measured
