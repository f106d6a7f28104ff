"""Files in and out, and the progress and results of the worker's jobs."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from telegram import Document

from bot.chat.answers import spread
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.preview import notes_screen, preview_screen
from bot.chat.handlers.renewal import spares_news
from bot.chat.handlers.typed import release_feedback
from bot.chat.pages import Screen, lines
from bot.chat.routes import on_button, on_event
from bot.chat.turn import Turn
from bot.chat.words import html, language, plain, shorten, translate
from bot.classroom import background, corrections, drafts, marking, sets
from bot.classroom.names import MAX_NAME_CHARACTERS
from bot.classroom.sets import Content
from bot.store import answers, material
from bot.store.base import Json
from bot.store.inbox import Topic
from bot.store.jobs import Job, JobKind, JobState
from bot.store.outbox import Call
from bot.store.tables.material import DraftKind, ItemSet
from bot.store.tables.school import Awaited
from engine.errors import InputError
from engine.formats.material import Format, check_size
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


async def document_sent(turn: Turn, document: Document, caption: str) -> None:
    """A file goes with the draft that awaits material, or with a command in its caption."""
    check_size(document.file_size or 0)
    command, _, named = caption.partition(" ") if caption.startswith("/") else ("", "", caption)
    stem = PurePosixPath(document.file_name or "").name.partition(".")[0].replace("_", " ")
    title, set_id, order = named or stem or plain("File"), None, {}
    as_text = command.casefold() == "/cloze"
    draft = await material.draft_of(turn.session, turn.person.id)
    if draft and turn.person.awaited is Awaited.MATERIAL and draft.kind is not DraftKind.OWN_CARDS:
        title, set_id, order = draft.title or title, draft.set_id, draft.order
        as_text = draft.kind is DraftKind.TEXT
        if not draft.text:
            await drafts.discard(turn)
    request = {"as_text": as_text, "order": order}
    title = shorten(title, MAX_NAME_CHARACTERS)
    job = await order_job(turn, JobKind.IMPORT, title, request, set_id=set_id)
    turn.send(Call("getFile", {"file_id": document.file_id}, job_id=job.id))


@on_button(Action.AS_CHOICES, guarded=True)
async def as_choices(turn: Turn, set_id: int) -> None:
    item_set = await turn.class_set(set_id)
    cards = background.packed(await sets.contents(turn, item_set))
    request = {"items": cards, "language": item_set.language}
    await order_job(turn, JobKind.CHOICES, f"{item_set.name} 🔘", request)


@on_button(Action.FORMATS)
async def formats(turn: Turn, set_id: int) -> None:
    item_set = await turn.class_set(set_id)
    buttons = [
        button(translate(each.label), Action.EXPORT, set_id, place)
        for place, each in enumerate(Format)
    ]
    rows = [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
    screen = Screen(html("Export <b>{name}</b> as:", name=item_set.name), rows)
    turn.show(screen.plus(back(Action.SET_MORE, set_id)))


@on_button(Action.EXPORT, guarded=True)
async def export(turn: Turn, set_id: int, place: int) -> None:
    item_set = await turn.class_set(set_id)
    contents = background.packed(await sets.contents(turn, item_set))
    request = {
        "items": contents,
        "format": list(Format)[place % len(Format)],
        "language": language(),
    }
    await order_job(turn, JobKind.EXPORT, item_set.name, request)


def _listed(notes: Sequence[str]) -> str:
    shown = [shorten(translate(note), NOTE_CHARACTERS) for note in notes[:NOTES_SHOWN]]
    rest = len(notes) - len(shown)
    return lines(*shown, html("… and {count} more.", count=rest) if rest else "")


@on_event(Topic.JOB_NEWS)
async def job_news(turn: Turn, job_id: int) -> None:
    job = await turn.session.get(Job, job_id)
    if job is None:  # Cancelled, or used on earlier news.
        return
    if job.kind is JobKind.JUDGE:
        await _verdict_arrived(turn, job)
        return
    if job.kind is JobKind.SPARES:
        await spares_news(turn, job)
        return
    title, label = job.title, progress_label(job)
    if job.state not in (JobState.DONE, JobState.FAILED):
        bar = ("▰" * (job.percent * BAR_STEPS // 100)).ljust(BAR_STEPS, "▱")
        text = html(
            "⏳ <b>{title}</b>: working…\n{bar} {percent}%",
            title=title,
            bar=bar,
            percent=job.percent,
        )
        turn.say(text, label=label)
        return
    request, result = await job.awaitable_attrs.request, await job.awaitable_attrs.result
    notes = background.notes_in(result)
    if job.state is JobState.DONE:
        turn.say(html("☑️ <b>{title}</b>: done.", title=title), label=label)
        try:
            async with turn.undoable():
                await _use_result(turn, job, request, result)
        except InputError as fault:
            turn.say(html("⚠️ No set was made. {fault}", fault=translate(fault.sentence)))
    else:
        failed = html("⚠️ <b>{title}</b>: that did not work.", title=title)
        turn.say(lines(failed, _listed(notes)), label=label)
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
    await sets.add(turn, item_set, contents, notes)
    if item_set.notes:
        turn.say(await notes_screen(item_set, 0))
    turn.say(await preview_screen(turn, item_set))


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
