"""Retraining from the log, for the command line and for the worker.

The worker does it in a child process. So its memory is given back afterwards, a typed answer never
waits for it, and no fault in it reaches the models that serve.
"""

import asyncio
import logging
import os
from functools import partial

from bot.classroom import evidence
from bot.clock import utc_now
from bot.jobs.supervisor import end_with_parent, run_child
from bot.logs import start_logging
from bot.settings import Settings, load_settings
from bot.store.schema import read_once
from engine.errors import ClozebotError
from engine.learning.contest import retrain
from engine.progress import QUIET
from engine.versions import Model

# After a start, so that a bot that is restarted every day learns too.
FIRST_RUN_HOURS = 1.0

log = logging.getLogger("bot.jobs.retraining")


def learn(model: Model, database_url: str, *, unattended: bool = False) -> list[str]:
    """Train, compare, and serve the winner. Returns the report."""
    from engine.learning.grader import compete as for_grader
    from engine.learning.options import compete as for_ranker

    if model is Model.RANKER:
        compete = partial(for_ranker, *read_once(database_url, evidence.about_options))
    else:
        compete = partial(for_grader, read_once(database_url, evidence.about_answers))
    return retrain(model, compete.args, compete, utc_now(), unattended=unattended)


async def keep_learning(settings: Settings) -> None:
    hours = min(FIRST_RUN_HOURS, settings.learn_every_hours)
    while hours:
        await asyncio.sleep(hours * 3600)
        if status := await run_child("bot.jobs.retraining", settings.database_url):
            log.error("Retraining ended with status %s; the models stay as they are", status)
        hours = settings.learn_every_hours


if __name__ == "__main__":
    os.environ[QUIET] = "1"
    start_logging()
    end_with_parent()
    for each in Model:
        try:
            for line in learn(each, load_settings().database_url, unattended=True):
                log.info(line)
        except ClozebotError as error:
            log.warning("The %s was not retrained: %s", each, error)
