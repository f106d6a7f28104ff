"""What a call, a command or a wait costs."""

import asyncio
import gc
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import psutil

CHECKOUT = Path(__file__).parents[1]
CLOZEBOT = (sys.executable, "-m", "bot")
IDLE_SECONDS = 0.4

Result = TypeVar("Result")


class Cost(NamedTuple):
    """`processor` counts all threads. `peak` is known only of a whole process."""

    seconds: float
    processor: float
    peak: float | None = None


def call(work: Callable[..., Result], *arguments: object) -> tuple[Cost, Result]:
    gc.collect()
    start, used = time.perf_counter(), time.process_time()
    result = work(*arguments)
    return Cost(time.perf_counter() - start, time.process_time() - used), result


def command(*arguments: object, **settings: str) -> tuple[Cost, bytes]:
    """Also returns what it printed. `settings` are added to its environment."""
    with TemporaryDirectory() as folder:  # Away from any .env file.
        figures, output = Path(folder, "figures"), Path(folder, "output")
        stopwatch = (sys.executable, "-S", Path(__file__).with_name("stopwatch.py"), figures)
        with output.open("wb") as stdout:
            run = subprocess.run(
                [*map(str, (*stopwatch, *arguments))],
                stdout=stdout,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(CHECKOUT)} | settings,
                check=False,
            )
        if run.returncode:
            raise RuntimeError(f"{arguments} failed:\n{run.stderr.decode()}")
        return Cost(*map(float, figures.read_text().split())), output.read_bytes()


def processor_seconds(pid: int) -> float:
    """What a running process and its children have used so far."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


async def until_idle(pid: int) -> None:
    """Wait until a process and its children use under a quarter of a core."""
    while True:
        used = processor_seconds(pid)
        await asyncio.sleep(IDLE_SECONDS)
        if processor_seconds(pid) - used < IDLE_SECONDS / 4:
            return


def peak_megabytes() -> float:
    """Of this process."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
