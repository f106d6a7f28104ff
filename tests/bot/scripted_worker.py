"""The real worker process, with no models. Its jobs last, crash or hang as they are told to."""

import os
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from bot.classroom.background import outcome
from bot.jobs import tasks, worker
from bot.store.jobs import JobKind


def follow_script(job, progress):
    script = job.request
    with Path(script["diary"]).open("a") as diary:
        print(job.title, os.getpid(), file=diary)
    if script.get("crash"):
        os.kill(os.getpid(), signal.SIGKILL)
    if script.get("hang"):
        threading.Event().wait()
    while "until" in script and not Path(script["until"]).exists():
        progress(1, 2)
        time.sleep(0.02)
    return outcome(verdict="correct", pid=os.getpid())


if __name__ == "__main__":
    tasks.TASKS.update(dict.fromkeys(JobKind, follow_script))
    worker.LANES = [replace(lane, prepare=lambda: None) for lane in worker.LANES]
    worker.LONGEST_STEP_SECONDS = float(os.environ.get("LONGEST_STEP_SECONDS", 600))
    worker.LOOK_EVERY_SECONDS = float(os.environ.get("LOOK_EVERY_SECONDS", 0.1))
    Path(os.environ["READY_FOLDER"], f"ready-{sys.argv[1]}").touch()
    worker.main()
