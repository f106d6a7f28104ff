"""What a learner sees of a quiz: question, feedback, summary, and the list of open work."""

from datetime import datetime

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.answers import response, sign, solution
from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, bold, lines, menu, on_page, paged
from bot.chat.turn import Turn
from bot.chat.words import figure, html, moment, plain, shorten, translate
from bot.classroom import appeals, attempts, marking, results
from bot.classroom.classes import zone_of
from bot.store import answers, work
from bot.store.answers import RIGHT, Marked
from bot.store.tables.material import Item, ItemSet
from bot.store.tables.work import Assignment, Attempt, Mode, Purpose
from engine.grading.hints import hint
from engine.grading.verdict import Verdict

LABEL_RESPONSE_CHARACTERS = 20
PHONE_BUTTON_CHARACTERS = 30


def appeal_button(marked: Marked) -> InlineKeyboardButton:
    said = shorten(marked.answer.response, LABEL_RESPONSE_CHARACTERS)
    if marked.verdict in RIGHT:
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


async def question(turn: Turn, attempt: Attempt, item: Item) -> Screen:
    title = plain("Once more") if attempts.is_retry(attempt) else attempt.title or plain("Practice")
    heading = html(
        "<b>{title}</b> · {number} of {count}",
        title=title,
        number=attempt.place + 1,
        count=len(attempt.item_ids),
    )
    here = (attempt.id, attempt.step)
    options = [
        [button(text, Action.PICK, *here, place)]
        for place, text in enumerate(attempt.shown_options)
    ]
    too_long_for_buttons = any(
        len(text) > PHONE_BUTTON_CHARACTERS for text in attempt.shown_options
    )
    clue = item.hint
    if attempt.hinted and not options:
        clue = hint(item.answer, (await turn.session.get_one(ItemSet, item.set_id)).language)
    tools = [button(plain("🤷 Don’t know"), Action.GIVE_UP, *here)]
    if attempts.allows_hints(attempt) and not attempt.hinted:
        tools.append(button(plain("💡 Hint"), Action.HINT, *here))
    moves = [button(plain("⏭ Skip"), Action.SKIP, *here)] if attempts.can_skip(attempt) else []
    moves.append(button(plain("⏸ Stop"), Action.STOP, attempt.id))
    text = lines(
        heading,
        item.prompt,
        *(f"• {text}" for text in attempt.shown_options if too_long_for_buttons),
        f"💡 {clue}" if clue else "",
        "" if options else html("<i>Type your answer.</i>"),
    )
    return Screen(text, [*options, *([tools + moves] if len(tools) == 1 else [tools, moves])])


def _missed(marked: Marked) -> Markup:
    waits = marked.appealed and marked.decision is None
    return lines(
        solution(marked.item),
        html("{sign} You said: {said}", sign=sign(marked.mark), said=response(marked)),
        html("⏳ Your teacher will decide") if waits else "",
    )


def summary(attempt: Attempt, given: list[Marked], count: int, page: int) -> Screen:
    missed = [marked for marked in given if marked.mark < 1]
    score = sum(marked.mark for marked in given)
    heading = lines(
        html(
            "🏁 <b>{title}</b>: {score} of {count}",
            title=attempt.title or plain("Practice"),
            score=figure(score),
            count=count,
        ),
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
        return Screen(lines(text, later, deadline_line(assignment, due_at)))
    given = await answers.first_round(turn.session, attempt.id)
    count = await results.out_of_for(turn.session, attempt, len(given))
    screen = summary(attempt, given, count, page)
    if given and given[0].answer.purpose is Purpose.TRIAL and not assignment:
        return screen.plus([button(plain("‹ Back"), Action.PREVIEW, given[0].item.set_id, 0)])
    onward = []
    if await work.open_work(turn.session, turn.person.id, turn.now):
        onward.append(button(plain("📚 Open work"), Action.TODO, 0))
    if attempt.mode is Mode.PRACTICE:
        onward.append(button(plain("🔁 Practise more"), Action.PRACTISE))
    return screen.plus(onward)


def deadline_line(assignment: Assignment, due_at: datetime | None) -> str:
    if due_at is None:
        return ""
    return plain("Due {when}", when=moment(due_at, zone_of(assignment.school_class)))


def work_line(assignment: Assignment, due_at: datetime | None) -> Markup:
    kind = plain("Test") if assignment.mode is Mode.TEST else plain("Homework")
    facts = [kind, assignment.school_class.name, deadline_line(assignment, due_at)]
    return Markup(" · ").join([bold(assignment.item_set.name), *filter(None, facts)])


async def open_work(turn: Turn, page: int = 0, above: Markup | None = None) -> Screen:
    waiting = await work.open_work(turn.session, turn.person.id, turn.now)
    if not waiting:
        text = lines(above, html("Nothing to do right now. New work will arrive here."), gap=2)
        return Screen(text, [[button(plain("🔁 Practise"), Action.PRACTISE)]])
    choices = [button(f"▶️ {a.item_set.name}", Action.START, a.id) for a, _ in waiting]
    shown = (work_line(*entry) for entry in on_page(waiting, page))
    text = lines(above, lines(html("Your open work:"), *shown), gap=2)
    return menu(text, choices, page, Action.TODO)
