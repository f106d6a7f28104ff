"""One try at a job, in a thread."""

import logging
import time

from bot.classroom.background import outcome
from bot.classroom.sets import notes_on
from bot.jobs import tasks
from bot.jobs.models import generators_turns
from bot.store.base import Json
from bot.store.jobs import Job
from engine.errors import InputError
from engine.formats.material import AllSkippedError, Material
from engine.sentences import sentence

OUR_FAULT = sentence("Something went wrong on my side. Please try again, or try a shorter part.")

log = logging.getLogger(__name__)


class Progress:
    """Passed between the thread that works and the loop that reports on it."""

    def __init__(self) -> None:
        self.percent = 0
        self.cancelled = False
        self.moved_at = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        """Called between the job's steps, which is where it can pause or end."""
        self.percent = min(99, 100 * done // max(total, 1))
        if not self.cancelled:
            generators_turns.give_way()
        self.moved_at = time.monotonic()
        if self.cancelled:
            raise InputError(sentence("Cancelled."))


def attempt(job: Job, progress: Progress) -> Json:
    """A result that holds nothing but notes is a failure, and the notes say why."""
    generators_turns.begin_afresh()
    try:
        return tasks.TASKS[job.kind](job, progress)
    except AllSkippedError as error:
        return outcome(notes=[error.sentence, *notes_on(Material([], error.skipped, ""))])
    except InputError as error:
        return outcome(notes=[error.sentence])
    except Exception:
        log.exception("Job %s failed", job.id)
        return outcome(notes=[OUR_FAULT])
