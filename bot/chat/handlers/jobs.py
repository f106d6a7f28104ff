"""The progress and the results of the worker's jobs."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.answers import spread
from bot.chat.handlers.preview import notes_screen, preview_screen
from bot.chat.handlers.renewal import spares_news
from bot.chat.handlers.typed import release_feedback
from bot.chat.pages import lines
from bot.chat.routes import on_event
from bot.chat.turn import Turn
from bot.chat.words import html, shorten, translate
from bot.classroom import background, corrections, marking, sets
from bot.classroom.sets import Content
from bot.store import answers, material
from bot.store.base import Json
from bot.store.inbox import Topic
from bot.store.jobs import Job, JobKind, JobState
from bot.store.tables.material import ItemSet
from engine.errors import InputError
from engine.formats.material import Format
from engine.sentences import sentence

BAR_STEPS = 10
NOTES_SHOWN, NOTE_CHARACTERS = 8, 400


def progress_label(job: Job) -> str:
    return f"job {job.id}"


async def order_job(
    turn: Turn, kind: JobKind, title: str, request: Json, *, set_id: int | None = None
) -> Job:
    job = await background.order(turn, kind, title, request, set_id=set_id)
    text = html("⏳ <b>{title}</b>: getting ready…", title=title)
    turn.say(text, label=progress_label(job))
    return job


def _listed(notes: Sequence[str]) -> str:
    shown = [shorten(translate(note), NOTE_CHARACTERS) for note in notes[:NOTES_SHOWN]]
    rest = len(notes) - len(shown)
    return lines(*shown, html("… and {count} more.", count=rest) if rest else "")


def _progress(job: Job) -> Markup:
    bar = ("▰" * (job.percent * BAR_STEPS // 100)).ljust(BAR_STEPS, "▱")
    return html(
        "⏳ <b>{title}</b>: working…\n{bar} {percent}%",
        title=job.title,
        bar=bar,
        percent=job.percent,
    )


def no_set(fault: InputError) -> Markup:
    return html("⚠️ No set was made. {fault}", fault=translate(fault.sentence))


@on_event(Topic.JOB_NEWS)
async def job_news(turn: Turn, job_id: int) -> None:
    job = await turn.session.get(Job, job_id)
    if job is None:  # Cancelled, or used on earlier news.
        return
    if job.kind is JobKind.JUDGE:
        await _verdict_arrived(turn, job)
    elif job.kind is JobKind.SPARES:
        await spares_news(turn, job)
    elif job.state in (JobState.DONE, JobState.FAILED):
        await _ended(turn, job)
    else:
        turn.say(_progress(job), label=progress_label(job))


async def _ended(turn: Turn, job: Job) -> None:
    request, result = await job.awaitable_attrs.request, await job.awaitable_attrs.result
    if job.state is JobState.DONE:
        turn.say(html("☑️ <b>{title}</b>: done.", title=job.title), label=progress_label(job))
        try:
            async with turn.undoable():
                await _use_result(turn, job, request, result)
        except InputError as fault:
            turn.say(no_set(fault))
    else:
        failed = html("⚠️ <b>{title}</b>: that did not work.", title=job.title)
        turn.say(lines(failed, _listed(background.notes_in(result))), label=progress_label(job))
    await turn.session.delete(job)


async def _use_result(turn: Turn, job: Job, request: Json, result: Json) -> None:
    notes = background.notes_in(result)
    if job.kind is JobKind.EXPORT:
        if notes:
            turn.say(_listed(notes))
        turn.send_file(job.title + Format(request["format"]).suffix, await job.awaitable_attrs.file)
        return
    item_set = await (turn.own_set(job.set_id) if job.set_id else sets.create(turn, job.title))
    item_set.language = item_set.language or result.get("language")
    if not job.set_id:
        item_set.source = result.get("source")
    contents = background.CONTENTS.validate_python(result["items"])
    await deliver(turn, item_set, job.title, contents, notes)


async def deliver(
    turn: Turn, item_set: ItemSet, title: str, contents: Sequence[Content], notes: Sequence[str]
) -> None:
    """Fill the set, and show what became of the material."""
    if item_set.name != title:
        renamed = sentence(
            "You have a set “{title}” already, so this is “{name}”.",
            title=title,
            name=item_set.name,
        )
        notes = [renamed, *notes]
    before = len(await material.current_ids(turn.session, item_set.id))
    await sets.add(turn, item_set, contents, notes)
    if item_set.notes:
        turn.say(await notes_screen(item_set, 0))
    turn.say(await preview_screen(turn, item_set, place=before))


async def _verdict_arrived(turn: Turn, job: Job) -> None:
    request, result = await job.awaitable_attrs.request, await job.awaitable_attrs.result
    found = await marking.ruling_awaiting(turn, job, request)
    if found is None or job.state is JobState.DONE:  # One that failed is tried again later.
        await turn.session.delete(job)
    if found is None:
        return
    ruling, item = found
    async with corrections.regrading(turn, item, key=ruling.response_key) as news:
        marking.settle(ruling, result or {})
    shown_now = {
        marked.answer.id
        for marked in await answers.to_item(turn.session, item.id, ruling.response_key)
        if await release_feedback(turn, marked.answer)
    }
    spread(turn, [(person, marked) for person, marked in news if marked.answer.id not in shown_now])
