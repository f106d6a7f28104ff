"""What a learner sees of a quiz: question, feedback, summary, and the list of open work."""

from datetime import datetime

from markupsafe import Markup, escape
from telegram import InlineKeyboardButton

from bot.chat.answers import response, sign, solution
from bot.chat.buttons import Action, Keyboard, button
from bot.chat.pages import Screen, bold, lines, menu, on_page, paged
from bot.chat.turn import Turn
from bot.chat.words import counted, figure, html, language_name, moment, plain, shorten, translate
from bot.classroom import appeals, attempts, marking, results
from bot.classroom.classes import zone_of
from bot.store import answers, material, memories, people, work
from bot.store.answers import Marked
from bot.store.tables.material import Form, Item, ItemSet
from bot.store.tables.school import Awaited, Standing
from bot.store.tables.work import Assignment, Attempt, Mode, Purpose
from engine.grading.hints import hint
from engine.grading.verdict import ACCEPTED, Verdict

LABEL_RESPONSE_CHARACTERS = 20
PHONE_BUTTON_CHARACTERS = 30


def appeal_button(marked: Marked) -> InlineKeyboardButton:
    said = shorten(marked.answer.response, LABEL_RESPONSE_CHARACTERS)
    if marked.verdict in ACCEPTED:
        label = plain("✅ Accepted: “{said}”", said=said)
    elif not marked.appealed:
        label = plain("🙋 Accept as correct: “{said}”", said=said)
    elif marked.decision is None:
        label = plain("⏳ Your teacher will decide")
    else:
        label = plain("❌ Your teacher did not accept it")
    return button(label, Action.APPEAL, marked.answer.id)


def _verdict(marked: Marked) -> Markup:
    ruling = marked.ruling
    if marked.verdict is Verdict.CORRECT:
        return html("✅ Right!")
    if not marked.answer.response:
        return html("Here is the answer:")
    if ruling is None:
        return html("❌ Not “{said}”. It is:", said=marked.answer.response)
    if appeals.is_giving_up(marked):
        return html("🤷 Counted as “Don’t know”. Here is the answer:")
    reason = translate(marking.reason_of(ruling))
    if marked.verdict is Verdict.SYNONYM:
        return lines(f"✅ {reason}")
    if marked.verdict is Verdict.TYPO:
        worth = {0.0: plain("no mark"), 1.0: plain("full mark")}.get(
            marked.mark, plain("half a mark")
        )
        return html("✏️ Almost ({worth}). {reason}", worth=worth, reason=reason)
    caveat = html("<i>Provisional: I will look at it again.</i>") if ruling.is_provisional else ""
    return lines(f"❌ {reason}", caveat)


def feedback(attempt: Attempt, marked: Marked) -> Screen:
    if attempt.mode is Mode.TEST:
        return Screen(html("☑️ Saved."))
    text = Markup("<blockquote>{}</blockquote>").format(
        lines(_verdict(marked), solution(marked.item))
    )
    return Screen(text, [[appeal_button(marked)]] if appeals.is_open_to_appeal(marked) else [])


def _heading(attempt: Attempt) -> Markup:
    is_retry = attempts.is_retry(attempt)
    heading = html(
        "<b>{title}</b> · {number} of {count}",
        title=plain("Once more") if is_retry else _title(attempt),
        number=attempt.place + 1,
        count=len(attempt.item_ids),
    )
    why = html("Your score is saved. Now the ones you missed, just for practice.")
    return lines(why if is_retry and attempt.place == 0 else "", heading, gap=2)


def _title(attempt: Attempt) -> str:
    return attempt.title or plain("Practice")


def _how_to_type(item: Item, item_set: ItemSet) -> Markup:
    translates = item_set.language and item_set.prompt_language not in (None, item_set.language)
    if item.form is Form.CARD and translates:
        return html("<i>Type your answer in {name}.</i>", name=language_name(item_set.language))
    return html("<i>Type your answer.</i>")


def _tools(attempt: Attempt) -> Keyboard:
    here = (attempt.id, attempt.step)
    helps = [button(plain("🤷 Don’t know"), Action.GIVE_UP, *here)]
    if attempts.allows_hints(attempt) and not attempt.hinted:
        helps.append(button(plain("💡 Hint"), Action.HINT, *here))
    moves = [button(plain("⏭ Skip"), Action.SKIP, *here)] if attempts.can_skip(attempt) else []
    moves.append(button(plain("⏸ Stop"), Action.STOP, attempt.id))
    return [helps + moves] if len(helps) == 1 else [helps, moves]


async def question(turn: Turn, attempt: Attempt, item: Item) -> Screen:
    options, clue, below = attempt.shown_options, item.hint, []
    if not options:
        item_set = await material.set_of(turn.session, item)
        clue = hint(item.answer, item_set.language) if attempt.hinted else clue
        below.append(_how_to_type(item, item_set))
    elif any(len(text) > PHONE_BUTTON_CHARACTERS for text in options):
        below += [escape(f"• {text}") for text in options]
    picks = [
        [button(text, Action.PICK, attempt.id, attempt.step, place)]
        for place, text in enumerate(options)
    ]
    text = lines(_heading(attempt), item.prompt, f"💡 {clue}" if clue else "", *below)
    return Screen(text, [*picks, *_tools(attempt)])


def _missed(marked: Marked) -> Markup:
    waits = marked.appealed and marked.decision is None
    return lines(
        solution(marked.item),
        html("{sign} You said: {said}", sign=sign(marked.mark), said=response(marked))
        if marked.answer.response
        else html("🤷 Don’t know"),
        html("⏳ Your teacher will decide") if waits else "",
    )


def summary(attempt: Attempt, given: list[Marked], count: int, page: int) -> Screen:
    missed = [marked for marked in given if marked.mark < 1]
    score, left_out = sum(marked.mark for marked in given), count - len(given)
    heading = lines(
        html(
            "🏁 <b>{title}</b>: {score} of {count}",
            title=_title(attempt),
            score=figure(score),
            count=count,
        ),
        counted("{n} question was not answered.", "{n} questions were not answered.", left_out)
        if left_out > 0
        else "",
        html("Worth another look:") if missed else "",
        html("Everything right. Well done! 🎉") if given and score == count else "",
    )
    screen = paged(heading, [_missed(m) for m in missed], page, Action.SUMMARY, attempt.id)
    if any(appeals.is_open_to_appeal(marked) and not marked.appealed for marked in missed):
        return screen.plus(
            [button(plain("🙋 One of these was right"), Action.APPEALS, attempt.id, 0)]
        )
    return screen


async def ending(turn: Turn, attempt: Attempt, page: int = 0) -> Screen:
    assignment = attempt.assignment
    if assignment and attempt.mode is Mode.TEST and assignment.set_id in await turn.sealed_sets():
        due_at = await work.deadline(turn.session, assignment, turn.person.id)
        text = html("🏁 <b>{title}</b> is handed in.", title=attempt.title)
        later = html("Your result comes after the deadline.")
        screen = Screen(lines(text, later, deadline_line(assignment, due_at)))
        return screen.plus(await _next_work(turn))
    given = await answers.first_round(turn.session, attempt.id)
    count = await results.out_of_for(turn.session, attempt, len(given))
    screen = summary(attempt, given, count, page)
    if given and given[0].answer.purpose is Purpose.TRIAL and not assignment:
        return screen.plus([button(plain("‹ Back"), Action.PREVIEW, given[0].item.set_id, 0)])
    onward = await _next_work(turn)
    if attempt.mode is Mode.PRACTICE:
        onward.append(button(plain("🔁 Practise more"), Action.PRACTISE))
    elif not onward and any(marked.verdict is Verdict.WRONG for marked in given):
        onward.append(practise_button())
    return screen.plus(onward)


async def _next_work(turn: Turn) -> list[InlineKeyboardButton]:
    """One piece of homework starts with one tap. A test is announced as one first."""
    match await work.open_work(turn.session, turn.person.id, turn.now):
        case []:
            return []
        case [(only, _)] if only.mode is not Mode.TEST:
            label = plain("▶️ Next: {title}", title=only.item_set.name)
            return [button(label, Action.START, only.id)]
    return [button(plain("📚 Open work"), Action.TODO, 0)]


def practise_button() -> InlineKeyboardButton:
    return button(plain("🔁 Practise"), Action.PRACTISE)


def deadline_line(assignment: Assignment, due_at: datetime | None) -> str:
    if due_at is None:
        return ""
    return plain("Due {when}", when=moment(due_at, zone_of(assignment.school_class)))


def work_line(assignment: Assignment, due_at: datetime | None) -> Markup:
    kind = plain("Test") if assignment.mode is Mode.TEST else plain("Homework")
    facts = [kind, assignment.school_class.name, deadline_line(assignment, due_at)]
    return Markup(" · ").join([bold(assignment.item_set.name), *filter(None, facts)])


async def _why_no_work(turn: Turn) -> Markup:
    standings = {m.standing for m, _ in await people.memberships(turn.session, turn.person.id)}
    if turn.person.awaited is Awaited.LEARNER_NAME:
        return html("Type your name to join the class, or /cancel.")
    if Standing.ACTIVE in standings:
        return html("Nothing to do right now. New work will arrive here.")
    if Standing.ASKING in standings:
        return html("Your teacher has yet to let you in.")
    return html("You are in no class. Open the link from your teacher to join one.")


def _start_button(assignment: Assignment, with_class: bool) -> InlineKeyboardButton:
    where = f" · {assignment.school_class.name}" * with_class
    return button(f"▶️ {assignment.item_set.name}{where}", Action.START, assignment.id)


async def open_work(turn: Turn, page: int = 0, above: Markup | None = None) -> Screen:
    waiting = await work.open_work(turn.session, turn.person.id, turn.now)
    if not waiting:
        screen = Screen(lines(above, await _why_no_work(turn), gap=2))
        can_practise = await memories.may_have_any(turn.session, turn.person.id)
        return screen.plus([practise_button()] * can_practise)
    several_classes = len({assignment.class_id for assignment, _ in waiting}) > 1
    choices = [_start_button(assignment, several_classes) for assignment, _ in waiting]
    shown = (
        work_line(assignment, due_at)
        + (" · " + plain("late") if due_at and due_at < turn.now else "")
        for assignment, due_at in on_page(waiting, page)
    )
    text = lines(above, lines(html("Your open work:"), *shown), gap=2)
    return menu(text, choices, page, Action.TODO)
