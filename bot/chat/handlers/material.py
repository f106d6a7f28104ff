"""A teacher pastes a text or a word list, and gets a set."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, Keyboard, button
from bot.chat.handlers.preview import preview_screen
from bot.chat.pages import Screen, cut, lines, shorten
from bot.chat.turn import Turn
from bot.classroom import drafts, generation, owned, sets
from bot.store import people
from bot.store.jobs import Job, JobState
from bot.store.tables import Awaited, Draft, ItemSet, Kind
from engine.errors import InputError
from engine.formats.word_list import read_word_list

BAR_STEPS = 10
FAULT_CHARACTERS = 1500


def progress_label(job: Job) -> str:
    return f"job {job.id}"


async def cloze(turn: Turn, argument: str) -> None:
    await _begin(turn, Kind.CHOICE, argument)


async def vocab(turn: Turn, argument: str) -> None:
    await _begin(turn, Kind.TYPED, argument)


async def _begin(turn: Turn, kind: Kind, argument: str) -> None:
    earlier = await people.draft_of(turn.session, turn.person.id)
    if earlier and earlier.ends_at:  # A new command shows that the last paste is complete.
        await _finish(turn, earlier)
    title, text = drafts.title_and_text(argument, kind)
    draft = await drafts.begin(turn.session, turn.person, kind, title)
    drafts.add_part(draft, text)
    turn.person.expect(Awaited.MATERIAL)
    if not text:
        turn.say(Screen(texts.ASK_MATERIAL[kind], _draft_buttons(draft)))
    elif len(argument) >= drafts.MAY_BE_CUT_FROM:
        drafts.end_when_quiet(turn.session, draft, turn.now)
    else:
        await _finish(turn, draft)


async def unannounced(turn: Turn, text: str) -> None:
    """A teacher's message that no command led up to."""
    if not _is_material(text):
        turn.say(texts.TEACHER_STRAY)
        return
    await drafts.begin(turn.session, turn.person, None, "")
    await more(turn, text)


def _is_material(text: str) -> bool:
    return "\n" in text or len(text) > 2 * owned.MAX_NAME_CHARACTERS


async def _own_draft(turn: Turn, draft_id: int | None = None) -> Draft:
    draft = await people.draft_of(turn.session, turn.person.id)
    if draft is None or draft_id not in (None, draft.id):
        raise InputError(owned.GONE)
    return draft


def _draft_buttons(draft: Draft) -> Keyboard:
    cancel = button(texts.CANCEL, Action.DRAFT_CANCEL, draft.id)
    if draft.kind:
        return [[button(texts.DONE, Action.DRAFT_DONE, draft.id), cancel]]
    as_cloze = button(texts.MAKE_CLOZE, Action.DRAFT_CLOZE, draft.id)
    return [[as_cloze, button(texts.MAKE_CARDS, Action.DRAFT_CARDS, draft.id)], [cancel]]


async def more(turn: Turn, text: str) -> None:
    draft = await _own_draft(turn)
    drafts.add_part(draft, text)
    turn.person.expect(Awaited.MATERIAL)
    if draft.ends_at:
        drafts.end_when_quiet(turn.session, draft, turn.now)
        return
    template = texts.GOT_SO_FAR if draft.kind else texts.ASK_KIND
    words = texts.counted(len(draft.text.split()), "word")
    turn.say(Screen(template.format(words=words), _draft_buttons(draft)))


async def title_given(turn: Turn, text: str) -> None:
    if _is_material(text):  # A late part of the paste.
        await more(turn, text)
        return
    draft = await _own_draft(turn)
    draft.title = owned.clean_name(text)
    await _finish(turn, draft)


async def done(turn: Turn, draft_id: int, *, kind: Kind | None = None) -> None:
    draft = await _own_draft(turn, draft_id)
    draft.kind = kind or draft.kind
    if not draft.text or not draft.kind:
        raise InputError(texts.NOTHING_PASTED)
    turn.show_buttons([])
    await _finish(turn, draft)


async def cancel(turn: Turn, draft_id: int) -> None:
    await _own_draft(turn, draft_id)
    await drafts.discard(turn.session, turn.person)
    turn.show(texts.CANCELLED)


async def paste_quiet(turn: Turn, draft_id: int) -> None:
    draft = await turn.session.get(Draft, draft_id)
    if draft and draft.ends_at and draft.ends_at <= turn.arrived_at:
        await _finish(turn, draft)


async def _finish(turn: Turn, draft: Draft) -> None:
    draft.ends_at = None
    try:
        drafts.check_length(draft)
        word_list = read_word_list(draft.text) if draft.kind is Kind.TYPED else None
        if not draft.title:
            turn.person.expect(Awaited.TITLE)
            turn.say(texts.ASK_TITLE)
            return
        if word_list:
            item_set = await sets.save_cards(
                turn.session, turn.person, draft.title, word_list.cards, turn.now
            )
            await _deliver(turn, item_set, draft.title, word_list.notes)
        else:
            job = await generation.order(turn.session, turn.person, draft.title, draft.text)
            turn.say(texts.WAITING.format(title=job.title), label=progress_label(job))
    except InputError as fault:
        # Not rolled back: the corrected material must not be added to the refused one.
        turn.say(texts.NO_SET_MADE.format(fault=fault))
    await drafts.discard(turn.session, turn.person)


async def job_news(turn: Turn, job_id: int) -> None:
    job = await turn.session.get(Job, job_id)
    if job is None:  # Cancelled, or delivered on earlier news.
        return
    label = progress_label(job)
    if job.state is JobState.DONE:
        item_set, notes = await generation.collect(turn.session, turn.person, job, turn.now)
        turn.say(texts.WRITTEN.format(title=job.title), label=label)
        await _deliver(turn, item_set, job.title, notes)
    elif job.state is JobState.FAILED:
        await turn.session.delete(job)
        fault = shorten(job.fault or "", FAULT_CHARACTERS)
        turn.say(texts.NOT_WRITTEN.format(title=job.title, fault=fault), label=label)
    else:
        bar = ("▰" * (job.percent * BAR_STEPS // 100)).ljust(BAR_STEPS, "▱")
        turn.say(texts.WRITING.format(title=job.title, bar=bar, percent=job.percent), label=label)


async def _deliver(turn: Turn, item_set: ItemSet, title: str, notes: Sequence[str]) -> None:
    if item_set.name != title:
        notes = [texts.RENAMED.format(title=title, name=item_set.name), *notes]
    if notes:
        blocks = [Markup.escape(note) for note in notes]
        shown = len(cut(blocks)[0])
        rest = texts.MORE_NOTES.format(count=len(blocks) - shown) if shown < len(blocks) else ""
        turn.say(lines(texts.NOTES, *blocks[:shown], rest))
    turn.say(await preview_screen(turn, item_set))
