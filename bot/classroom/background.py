"""Ordering slow work from the worker process."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter

from bot.classroom.access import Visit
from bot.store import jobs
from bot.store.base import Json
from bot.store.jobs import Job, JobKind, JobState
from engine.errors import InputError
from engine.items import Card, Question
from engine.sentences import restored, sentence, stored

MAX_OPEN_JOBS = 5
# A teacher may order so many sets of questions at once, and then one more for each pause.
WRITING_BURST, WRITING_PAUSE = 30, timedelta(minutes=2)
CONTENTS = TypeAdapter(list[Card | Question])


def packed(contents: Sequence[Card | Question]) -> Any:
    return CONTENTS.dump_python(list(contents), mode="json")


def outcome(
    contents: Sequence[Card | Question] = (), notes: Sequence[str] = (), **more: object
) -> Json:
    """A job's result as it is stored."""
    return {"items": packed(contents), "notes": [stored(note) for note in notes], **more}


def notes_in(result: Json) -> list[str]:
    return [restored(note) for note in result["notes"]]


def _charge_for_writing(visit: Visit) -> None:
    rested_at = max(visit.person.rested_at or visit.now, visit.now) + WRITING_PAUSE
    if rested_at - visit.now > WRITING_BURST * WRITING_PAUSE:
        raise InputError(
            sentence("I have written a lot for you just now. Try again in a few minutes.")
        )
    visit.person.rested_at = rested_at


async def order(
    visit: Visit, kind: JobKind, title: str, request: Json, *, set_id: int | None = None
) -> Job:
    if len(await jobs.ordered_by(visit.session, visit.person.id)) >= MAX_OPEN_JOBS:
        raise InputError(
            sentence(
                "I am still working on {count} things for you. Try again shortly.",
                count=MAX_OPEN_JOBS,
            )
        )
    if kind in jobs.WRITING:
        _charge_for_writing(visit)
    state = JobState.FETCHING if kind is JobKind.IMPORT else JobState.WAITING
    job = Job(
        kind=kind,
        owner_id=visit.person.id,
        set_id=set_id,
        title=title,
        request=request,
        state=state,
    )
    visit.session.add(job)
    await visit.session.flush()
    return job


async def cancel(visit: Visit) -> Sequence[Job]:
    cancelled = await jobs.ordered_by(visit.session, visit.person.id)
    for job in cancelled:
        await visit.session.delete(job)
    return cancelled
