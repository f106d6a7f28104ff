"""Which generator writes the better options, by learners' picks."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Action, back, button, in_pairs, ticked
from bot.chat.handlers.jobs import order_job
from bot.chat.pages import Screen, bold, lines
from bot.chat.reports import apart
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import counted, html, plain, translate
from bot.classroom import background, ratings, studies
from bot.classroom.ratings import Subject
from bot.store import work
from bot.store.jobs import JobKind
from engine.cloze.set_options import FROM_THE_SET
from engine.errors import InputError
from engine.learning import writers
from engine.learning.renewal import MISTAKE_ORIGIN
from engine.sentences import sentence
from engine.statistics.studies import Rate

FIRST_CHOICE = 0b111  # Of `writers.NAMES`


def writer_name(writer: str) -> str:
    others = {
        studies.KEY: plain("The key"),
        MISTAKE_ORIGIN: plain("Learners’ mistakes"),
        FROM_THE_SET: plain("Other cards of the set"),
    }
    return others.get(writer) or translate(writers.NAMES.get(writer, writer))


def _rate_line(writer: str, rate: Rate) -> str:
    shares = f"{rate.rate:.0%} [{rate.low:.0%}–{rate.high:.0%}]"
    picks = plain("picked by {picks} of {shown}", picks=rate.picks, shown=rate.shown)
    return f"{writer_name(writer)}: {shares}, {picks}"


def rated_by(subjects: Sequence[Subject]) -> Markup:
    raters = {person for subject in subjects for person in subject.ratings}
    if not raters:
        return html("Nobody has rated the options yet.")
    return bold(counted("Rated by {n} teacher", "Rated by {n} teachers", len(raters)))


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
    subjects = await ratings.subjects(turn.session, set_id)
    text = lines(
        "🔬 " + bold(item_set.name),
        html("Who writes the better wrong options? Learners’ picks and teachers’ ratings tell."),
        picks if rates else html("Nobody has answered yet."),
        rated_by(subjects),
        gap=2,
    )
    tools = [button(plain("⭐ Rate the options"), Action.RATE_NEXT, set_id)]
    if any(subject.ratings for subject in subjects):
        tools.append(button(plain("📊 Ratings"), Action.RATINGS, set_id, False))
    is_owner = item_set.owner_id == turn.person.id
    if is_owner:
        tools += [
            button(plain("🔗 Ask colleagues"), Action.PANEL, set_id, True),
            button(plain("🧪 Compare generators"), Action.STUDY_WRITERS, set_id, FIRST_CHOICE),
        ]
    way_back = back(Action.STATS_PAGE, set_id, 0, 0) if given else back(Action.PREVIEW, set_id, 0)
    turn.show(Screen(text, [*in_pairs(tools), way_back]))


def _chosen(bits: int, language: str | None) -> list[str]:
    usable = writers.available(language)
    return [name for n, name in enumerate(writers.NAMES) if bits >> n & 1 and name in usable]


@on_button(Action.STUDY_WRITERS)
async def choose_writers(turn: Turn, set_id: int, bits: int) -> None:
    item_set = await turn.class_set(set_id)
    await studies.questions_in(turn.session, item_set)  # Refused before anything is ticked.
    chosen, usable = _chosen(bits, item_set.language), writers.available(item_set.language)
    choices = [
        button(
            ticked(writer_name(name), name in chosen), Action.STUDY_WRITERS, set_id, bits ^ 1 << n
        )
        for n, name in enumerate(writers.NAMES)
        if name in usable
    ]
    text = html(
        "🧪 I make a copy of <b>{name}</b> in which each question has one wrong option from each "
        "generator that you tick. Push the copy, and its study shows which one distracts most.",
        name=item_set.name,
    )
    make = button(plain("🧪 Make the copy"), Action.STUDY_GO, set_id, bits)
    turn.show(Screen(text, [*in_pairs(choices), [*back(Action.STUDY, set_id), make]]))


@on_button(Action.STUDY_GO, guarded=True)
async def make_study(turn: Turn, set_id: int, bits: int) -> None:
    item_set = await turn.class_set(set_id)
    chosen = _chosen(bits, item_set.language)
    if not 1 < len(chosen) <= writers.MOST_WRITERS:
        raise InputError(sentence("Tick 2 to {limit} generators.", limit=writers.MOST_WRITERS))
    questions = await studies.questions_in(turn.session, item_set)
    request = {
        "items": background.packed(questions),
        "language": item_set.language,
        "writers": chosen,
    }
    await order_job(turn, JobKind.STUDY, f"{item_set.name} 🧪", request)
