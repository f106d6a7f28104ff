"""Files in and out."""

from telegram import Document

from bot.chat.buttons import Action, back, button, in_pairs
from bot.chat.handlers.jobs import order_job
from bot.chat.pages import Screen
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import html, language, plain, shorten, translate
from bot.classroom import background, drafts, sets
from bot.classroom.names import MAX_NAME_CHARACTERS
from bot.store import material
from bot.store.jobs import JobKind
from bot.store.outbox import Call
from bot.store.tables.material import DraftKind
from bot.store.tables.school import Awaited
from engine.formats.material import Format, check_size


async def document_sent(turn: Turn, document: Document, caption: str) -> None:
    """A file goes with the draft that awaits material, or with a command in its caption."""
    check_size(document.file_size or 0)
    title = drafts.title_of_file(document.file_name or "", caption) or plain("File")
    as_text, set_id, order = caption.casefold().startswith("/cloze"), None, {}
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
    screen = Screen(html("Export <b>{name}</b> as:", name=item_set.name), in_pairs(buttons))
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
