"""A progress bar on standard error, for work that turns out to be long."""

import os
import sys
from collections.abc import Iterable
from typing import TypeVar, cast

from tqdm import tqdm

QUIET = "TQDM_DISABLE"
DELAY_SECONDS = 2.0
SECONDS_BETWEEN_LOG_LINES = 5.0

Step = TypeVar("Step")


def progress(
    label: str, steps: Iterable[Step] | None = None, *, unit: str, total: int | None = None
) -> "tqdm[Step]":
    """Iterate over it, or call its `update`. A log or a pipe gets it too, but less often."""
    return tqdm(
        cast("Iterable[Step]", steps),  # Its stubs have no overload for "steps or None".
        label,
        total,
        unit=f" {unit}",
        delay=DELAY_SECONDS,
        mininterval=0.1 if sys.stderr.isatty() else SECONDS_BETWEEN_LOG_LINES,
        miniters=0,
        disable=bool(os.environ.get(QUIET)),
    )
