"""Pasting a text or a word list, and saying what to make of it."""

from contextlib import suppress

from bot.chat.buttons import Action
from bot.chat.draft_screen import CHOICES, draft_screen
from bot.chat.handlers.jobs import deliver, no_set, order_job
from bot.chat.handlers.preview import own_lists
from bot.chat.routes import check_teacher, on_button, on_command, on_event, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html
from bot.classroom import drafts, sets
from bot.classroom.access import GoneError
from bot.classroom.names import clean_name, unused_name
from bot.store import material
from bot.store.inbox import Topic
from bot.store.jobs import JobKind
from bot.store.tables.material import Draft, DraftKind, Form
from bot.store.tables.school import Awaited
from engine.errors import InputError
from engine.formats.word_list import read_word_list
from engine.sentences import sentence


@on_command("cloze")
async def cloze(turn: Turn, argument: str) -> None:
    await _begin(turn, DraftKind.TEXT, argument)


@on_command("vocab", anyone=True)
async def vocab(turn: Turn, argument: str) -> None:
    if not turn.is_teacher:
        raise InputError(sentence("That is for teachers. /mywords keeps lists of your own."))
    await _begin(turn, DraftKind.CARDS, argument)


@on_command("mywords", anyone=True)
async def my_words(turn: Turn, argument: str) -> None:
    await (_begin(turn, DraftKind.OWN_CARDS, argument) if argument.strip() else own_lists(turn))


@on_button(Action.NEW_LIST, anyone=True)
async def new_list(turn: Turn) -> None:
    await _begin(turn, DraftKind.OWN_CARDS, "")


async def _fresh_draft(
    turn: Turn, kind: DraftKind | None, title: str, set_id: int | None = None
) -> Draft:
    earlier = await material.draft_of(turn.session, turn.person.id)
    if earlier and earlier.ends_at:  # A new command shows that the last paste is complete.
        await _make_or_refuse(turn, earlier)
    return await drafts.begin(turn, kind, title, set_id)


async def _begin(turn: Turn, kind: DraftKind, argument: str) -> None:
    title, text = drafts.title_and_text(argument, kind)
    pasted = None if text else await drafts.awaiting_command(turn)
    text = pasted.text if pasted else text
    draft = await _fresh_draft(turn, kind, title)
    drafts.add_part(draft, text)
    if not text:
        turn.say(draft_screen(draft))
    elif len(argument) >= drafts.MAY_BE_CUT_FROM:
        drafts.end_when_quiet(turn, draft)
    else:
        await _finish(turn, draft)


@on_button(Action.DRAFT, anyone=True)
async def resume(turn: Turn, draft_id: int) -> None:
    turn.show(draft_screen(await turn.draft(draft_id)))
    turn.person.expect(Awaited.MATERIAL, draft_id)


@on_button(Action.ADD_ITEMS, anyone=True)
async def add_items(turn: Turn, set_id: int) -> None:
    item_set = await turn.own_set(set_id)
    sizes = await material.current_sizes(turn.session, set_id)
    kind = DraftKind.CARDS if any(form is Form.CARD for _, form, _, _ in sizes) else DraftKind.TEXT
    kind = DraftKind.OWN_CARDS if item_set.personal else kind
    turn.say(draft_screen(await _fresh_draft(turn, kind, item_set.name, set_id)))


@on_button(Action.WRITE_AGAIN)
async def write_again(turn: Turn, set_id: int) -> None:
    item_set = await turn.class_set(set_id)
    source = await item_set.awaitable_attrs.source
    if not source:
        raise GoneError
    draft = await _fresh_draft(turn, DraftKind.TEXT, item_set.name)
    draft.text, draft.order = source["text"], source["order"]
    draft.title = unused_name(item_set.name, await turn.class_sets())
    turn.say(draft_screen(draft, html("This makes a second set from the same text.")))


async def unannounced(turn: Turn, text: str) -> None:
    """A teacher's message that no command led up to."""
    drafts.refuse_link(text)
    if drafts.is_material(text):
        await more(turn, text, (await _fresh_draft(turn, None, "")).id)
    else:
        turn.say(html("Paste a text or a word list to make a set, send me a file, or see /help."))


@on_reply(Awaited.MATERIAL)
async def more(turn: Turn, text: str, draft_id: int) -> None:
    draft = await turn.draft(draft_id)
    turn.person.expect(Awaited.MATERIAL, draft_id)
    if draft.kind and text.strip(" .!").casefold() in ("done", "fertig") and draft.text:
        await _finish(turn, draft)
        return
    drafts.add_part(draft, text)
    if draft.ends_at:
        drafts.end_when_quiet(turn, draft)
    else:
        turn.say(draft_screen(draft))


@on_reply(Awaited.TITLE)
async def title_given(turn: Turn, text: str, draft_id: int) -> None:
    if drafts.is_material(text):  # A late part of the paste.
        await more(turn, text, draft_id)
        return
    draft = await turn.draft(draft_id)
    draft.title = clean_name(text)
    await _make_or_refuse(turn, draft)


@on_button(Action.DRAFT_ORDER)
async def change_order(turn: Turn, draft_id: int, row: int, place: int) -> None:
    draft = await turn.draft(draft_id)
    name, values = list(CHOICES.items())[row % len(CHOICES)]
    drafts.change_order(draft, **{name: values[place % len(values)]})
    turn.show(draft_screen(draft))


@on_button(Action.DRAFT_TARGETS)
async def ask_targets(turn: Turn, draft_id: int) -> None:
    await turn.draft(draft_id)
    turn.person.expect(Awaited.TARGET_WORDS, draft_id)
    turn.say(html("Which words should be the gaps? Separate them with commas."))


@on_reply(Awaited.TARGET_WORDS)
async def targets_given(turn: Turn, text: str, draft_id: int) -> None:
    draft = await turn.draft(draft_id)
    drafts.set_targets(draft, text)
    turn.person.expect(Awaited.MATERIAL, draft_id)
    turn.say(draft_screen(draft))


@on_button(Action.DRAFT_TEXT)
async def as_text(turn: Turn, draft_id: int) -> None:
    await _kind_chosen(turn, draft_id, DraftKind.TEXT)


@on_button(Action.DRAFT_CARDS)
async def as_cards(turn: Turn, draft_id: int) -> None:
    await _kind_chosen(turn, draft_id, DraftKind.CARDS)


async def _kind_chosen(turn: Turn, draft_id: int, kind: DraftKind) -> None:
    draft = await turn.draft(draft_id)
    draft.kind = kind
    turn.show_buttons([])
    await _make_or_refuse(turn, draft)


@on_button(Action.DRAFT_DONE, anyone=True)
async def done(turn: Turn, draft_id: int) -> None:
    draft = await turn.draft(draft_id)
    if not draft.text or not draft.kind:
        raise InputError(sentence("Paste something first, then tap Done."))
    turn.show_buttons([])
    await _finish(turn, draft)


@on_button(Action.DRAFT_CANCEL, anyone=True)
async def cancel(turn: Turn, draft_id: int) -> None:
    await turn.draft(draft_id)
    await drafts.discard(turn)
    turn.show(html("Cancelled."))


@on_event(Topic.PASTE_QUIET)
async def paste_quiet(turn: Turn, draft_id: int) -> None:
    with suppress(GoneError):
        draft = await turn.draft(draft_id)
        if draft.ends_at and draft.ends_at <= turn.arrived_at:
            await _finish(turn, draft)


async def _finish(turn: Turn, draft: Draft) -> None:
    if not drafts.is_misfit(draft):
        await _make_or_refuse(turn, draft)
        return
    if draft.kind is DraftKind.TEXT:
        doubt = html("This looks like a word list, not a text.")
    else:
        doubt = html("This looks like a text, not a word list.")
    draft.kind = draft.ends_at = None
    turn.say(draft_screen(draft, doubt))


async def _make_or_refuse(turn: Turn, draft: Draft) -> None:
    draft.ends_at = None
    try:
        async with turn.undoable():
            is_made = await _make_set(turn, draft)
    except InputError as fault:
        for row in (turn.person, draft):
            await turn.session.refresh(row)
        draft.text = ""  # The corrected material must not be added to the refused one.
        turn.person.expect(Awaited.MATERIAL, draft.id)
        turn.say(draft_screen(draft, no_set(fault)))
    else:
        if is_made:
            await drafts.discard(turn)


async def _make_set(turn: Turn, draft: Draft) -> bool:
    """False if the title is still to come."""
    personal = draft.kind is DraftKind.OWN_CARDS
    if not personal:
        check_teacher(turn)
    drafts.check(draft)
    drafts.take_heading(draft)
    cards = None if draft.kind is DraftKind.TEXT else read_word_list(draft.text)
    if not draft.title:
        turn.ask(html("What should this set be called?"), Awaited.TITLE, draft.id)
        return False
    if cards is None:
        request = {"text": draft.text, "order": draft.order}
        await order_job(turn, JobKind.QUIZ, draft.title, request, set_id=draft.set_id)
        return True
    if draft.set_id:
        item_set = await turn.own_set(draft.set_id)
    else:
        item_set = await sets.create(turn, draft.title, personal=personal)
    await deliver(turn, item_set, draft.title, cards.items, sets.notes_on(cards))
    return True
