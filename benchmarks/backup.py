"""How long backups, restores and moves take, as commands, and their most memory.

    python -m benchmarks.backup [--answers 1000000] [--postgresql URL]

The database at URL is emptied.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import school

LEARNERS = 500


def timed(name, url, *arguments):
    began, most = time.perf_counter(), 0
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    environment = os.environ | {"CLOZEBOT_DATABASE_URL": url}
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.05)
    assert process.returncode == 0
    print(f"{name}: {time.perf_counter() - began:.1f} s, {most / 1e6:.0f} MB", flush=True)


async def fill(url, answers, postgresql):
    async with school.empty_database(postgresql), school.new_school(url, LEARNERS, answers):
        pass


def measure(folder, answers, postgresql):
    url, backup = f"sqlite:///{folder}/bot.db", folder / "backup.db"
    asyncio.run(fill(url, answers, postgresql))
    timed("backup of SQLite", url, "backup", backup)
    print(f"its size: {backup.stat().st_size / 1e6:.0f} MB")
    timed("restore into SQLite", f"sqlite:///{folder}/restored.db", "restore", backup)
    if postgresql:
        timed("move to PostgreSQL", url, "move", postgresql)
        timed("backup of PostgreSQL", postgresql, "backup", folder / "second.db")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--postgresql", metavar="URL")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(Path(scratch), options.answers, options.postgresql)
