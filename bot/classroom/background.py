"""Ordering slow work from the worker process."""

from collections.abc import Sequence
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
