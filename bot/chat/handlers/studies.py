"""Which generator writes the better options: by learners' picks, and by teachers' ratings."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Action, back, button, ticked
from bot.chat.handlers.files import order_job
from bot.chat.pages import Screen, bold, lines
from bot.chat.reports import apart
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import counted, figure, html, plain, translate
from bot.classroom import background, evidence, sets, studies
from bot.classroom.access import GoneError
from bot.classroom.studies import Subject
from bot.store import material, work
from bot.store.jobs import JobKind
from engine.cloze.set_options import FROM_THE_SET
from engine.errors import InputError
from engine.language import LANGUAGES
from engine.learning import writers
from engine.learning.renewal import MISTAKE_ORIGIN
from engine.sentences import sentence
from engine.statistics.studies import Agreement, Rate, Rated, agreements, rated

RIGHT_TOO = 3
FIRST_CHOICE = 0b111  # Of `writers.NAMES`


def _name(writer: str) -> str:
    others = {
        studies.KEY: plain("The key"),
        MISTAKE_ORIGIN: plain("Learners’ mistakes"),
        FROM_THE_SET: plain("Other cards of the set"),
    }
    return others.get(writer) or translate(writers.NAMES.get(writer, writer))


def _rate_line(writer: str, rate: Rate) -> str:
    shares = f"{rate.rate:.0%} [{rate.low:.0%}–{rate.high:.0%}]"
    picks = plain("picked by {picks} of {shown}", picks=rate.picks, shown=rate.shown)
    return f"{_name(writer)}: {shares}, {picks}"


def _number(value: float | None) -> str:
    return "–" if value is None else figure(value)


def _rating_line(writer: str, figures: Rated) -> str:
    return plain(
        "{name}: {reliability:.0%} reliable, plausibility {mean} ± {spread} ({ratings})",
        name=_name(writer),
        reliability=figures.reliability,
        mean=_number(figures.plausibility),
        spread=_number(figures.spread),
        ratings=counted("{n} rating", "{n} ratings", figures.ratings),
    )


def _agreement(name: str, agreement: Agreement) -> str:
    return plain(
        "{name}: the same in {share:.0%} of pairs, Fleiss’ κ {kappa}",
        name=name,
        share=agreement.observed,
        kappa=_number(agreement.kappa),
    )


def _ratings_block(subjects: Sequence[Subject]) -> Markup:
    raters = {person for subject in subjects for person in subject.ratings}
    if not raters:
        return html("Nobody has rated the options yet.")
    agreed = agreements([list(subject.ratings.values()) for subject in subjects])
    names = (plain("Right or wrong"), plain("Plausibility"))
    return lines(
        bold(counted("Rated by {n} teacher", "Rated by {n} teachers", len(raters))),
        *(_rating_line(name, rated(each)) for name, each in studies.by_writer(subjects).items()),
        *(_agreement(name, each) for name, each in zip(names, agreed, strict=True) if each),
        "" if any(agreed) else html("Agreement needs a second teacher to rate the same options."),
    )


@on_button(Action.STUDY)
@apart
async def study(turn: Turn, set_id: int) -> None:
    item_set = await turn.taught_set(set_id)
    given = await work.assignments(turn.session, turn.person.id, set_id)
    rates = await studies.rates(turn.session, set_id, [assignment.id for assignment in given])
    picks = lines(
        html("<b>Distracting rate</b> of one option, with its 95% interval"),
        *(_rate_line(writer, rate) for writer, rate in rates.items()),
    )
    text = lines(
        "🔬 " + bold(item_set.name),
        picks if rates else html("Nobody has answered yet."),
        _ratings_block(await studies.subjects(turn.session, set_id)),
        gap=2,
    )
    keyboard = [[button(plain("⭐ Rate the options"), Action.RATE_NEXT, set_id)]]
    if item_set.owner_id == turn.person.id:
        keyboard[0].append(button(plain("🔗 Ask colleagues"), Action.PANEL, set_id, True))
        compare = button(plain("🧪 Compare generators"), Action.STUDY_WRITERS, set_id, FIRST_CHOICE)
        keyboard += [[compare], back(Action.PREVIEW, set_id, 0)]
    turn.show(Screen(text, keyboard))


def _chosen(bits: int, language: str | None) -> list[str]:
    usable = writers.available(language)
    return [name for n, name in enumerate(writers.NAMES) if bits >> n & 1 and name in usable]


@on_button(Action.STUDY_WRITERS)
async def choose_writers(turn: Turn, set_id: int, bits: int) -> None:
    item_set = await turn.class_set(set_id)
    chosen, usable = _chosen(bits, item_set.language), writers.available(item_set.language)
    choices = [
        button(ticked(_name(name), name in chosen), Action.STUDY_WRITERS, set_id, bits ^ 1 << n)
        for n, name in enumerate(writers.NAMES)
        if name in usable
    ]
    text = html(
        "🧪 I make a copy of <b>{name}</b> in which each question has one wrong option from each "
        "generator that you tick. Push the copy, and its study shows which one distracts most.",
        name=item_set.name,
    )
    rows = [choices[start : start + 2] for start in range(0, len(choices), 2)]
    make = button(plain("🧪 Make the copy"), Action.STUDY_GO, set_id, bits)
    turn.show(Screen(text, [*rows, [*back(Action.STUDY, set_id), make]]))


@on_button(Action.STUDY_GO, guarded=True)
async def make_study(turn: Turn, set_id: int, bits: int) -> None:
    item_set = await turn.class_set(set_id)
    chosen = _chosen(bits, item_set.language)
    if not 1 < len(chosen) <= writers.MOST_WRITERS:
        raise InputError(sentence("Tick 2 to {limit} generators.", limit=writers.MOST_WRITERS))
    items = await material.current_items(turn.session, set_id, slice(writers.MOST_QUESTIONS + 1))
    questions = [item for item in items if evidence.is_sentence(item) and not item.grammar]
    if not questions or len(items) > writers.MOST_QUESTIONS or item_set.language not in LANGUAGES:
        raise InputError(
            sentence(
                "A study needs 1 to {limit} questions on words, in a language that I write in.",
                limit=writers.MOST_QUESTIONS,
            )
        )
    request = {
        "items": background.packed([sets.content_of(item) for item in questions]),
        "language": item_set.language,
        "writers": chosen,
    }
    await order_job(turn, JobKind.STUDY, f"{item_set.name} 🧪", request)


async def _current(turn: Turn, set_id: int) -> list[Subject]:
    await studies.set_to_rate(turn, set_id)
    return list(filter(studies.is_current, await studies.subjects(turn.session, set_id)))


def _ask(turn: Turn, set_id: int, subjects: Sequence[Subject], place: int) -> None:
    """Raters see neither the generator nor one another's ratings."""
    subject, own = subjects[place], subjects[place].ratings.get(turn.person.id, -1)
    labels = {
        0: plain("0 · Obviously wrong"),
        1: plain("1 · Somewhat plausible"),
        2: plain("2 · Plausible"),
        RIGHT_TOO: plain("✅ It is right too"),
    }
    given = RIGHT_TOO if own is None else own
    rows = [
        [button(ticked(label, points == given), Action.RATE, set_id, subject.option.id, points)]
        for points, label in labels.items()
    ]
    text = lines(
        html("⭐ Option {number} of {count}", number=place + 1, count=len(subjects)),
        lines(subject.item.prompt, f"✅ {subject.item.answer}"),
        html("How good a wrong option is <b>{option}</b>?", option=subject.option.text),
        gap=2,
    )
    turn.show(Screen(text, [*rows, back(Action.RATE_AGAIN, set_id, place - 1) if place else []]))


async def _ask_next(turn: Turn, set_id: int, subjects: Sequence[Subject]) -> None:
    waiting = [n for n, subject in enumerate(subjects) if turn.person.id not in subject.ratings]
    if waiting:
        _ask(turn, set_id, subjects, waiting[0])
        return
    rows = [back(Action.RATE_AGAIN, set_id, len(subjects) - 1)] if subjects else []
    done = html("⭐ You have rated every option. Thank you!")
    everyones = _ratings_block(await studies.subjects(turn.session, set_id))
    turn.show(Screen(lines(done, everyones, gap=2), rows))


@on_button(Action.RATE_NEXT)
async def rate_next(turn: Turn, set_id: int) -> None:
    await _ask_next(turn, set_id, await _current(turn, set_id))


@on_button(Action.RATE_AGAIN)
async def rate_again(turn: Turn, set_id: int, place: int) -> None:
    subjects = await _current(turn, set_id)
    if place >= len(subjects):
        raise GoneError
    _ask(turn, set_id, subjects, place)


@on_button(Action.RATE, guarded=True)
async def rate(turn: Turn, set_id: int, option_id: int, points: int) -> None:
    subjects = await _current(turn, set_id)
    subject = next((each for each in subjects if each.option.id == option_id), None)
    if subject is None:
        raise GoneError
    await studies.rate(turn, subject, None if points == RIGHT_TOO else points)
    await _ask_next(turn, set_id, subjects)


@on_button(Action.PANEL, guarded=True)
async def panel(turn: Turn, set_id: int, is_open: int) -> None:
    item_set = await turn.class_set(set_id)
    if not is_open:
        await studies.close_panel(turn, item_set)
        turn.toast = plain("The link no longer works.")
        await study(turn, set_id)
        return
    text = html(
        "Teachers who open this link can rate the options of <b>{name}</b>. They see its questions "
        "and keys, and nothing of your learners.\n\n{link}",
        name=item_set.name,
        link=turn.link(await studies.panel_code(turn, item_set)),
    )
    close = button(plain("🔒 Close this link"), Action.PANEL, set_id, False)
    turn.show(Screen(text, [[*back(Action.STUDY, set_id), close]]))


async def follow_link(turn: Turn, code: str) -> None:
    await rate_next(turn, await studies.join_panel(turn, code))
