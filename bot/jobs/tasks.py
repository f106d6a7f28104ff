"""What each kind of job does. These run in the worker's threads and touch no database."""

from dataclasses import replace

from bot.catalogues import catalogue
from bot.classroom.background import CONTENTS, outcome
from bot.classroom.drafts import ORDERS
from bot.classroom.sets import Content, notes_on
from bot.jobs.learning import Progress, make_study, restock, with_mistakes
from bot.jobs.models import generator
from bot.store.base import Json
from bot.store.jobs import Job, JobKind
from engine.cloze.cards import card_options
from engine.cloze.limits import DISTRACTORS_PER_QUESTION, SPARES_PER_QUESTION
from engine.cloze.quiz import make_quiz
from engine.cloze.serving import spares
from engine.cloze.set_options import as_option
from engine.formats.documents import read_document
from engine.formats.material import MAX_OPTION_CHARACTERS, Format, ProseError, is_true_false
from engine.formats.reading import read_material
from engine.formats.writing import write_material
from engine.grading.meaning import MeaningJudge
from engine.grading.verdict import Strictness
from engine.items import Card, Distractor, Gap, Question
from engine.language import LANGUAGES
from engine.language.detect import detect_language
from engine.sentences import sentence, stored

GAPS_AT_ONCE = 10
# More would keep the worker from everyone else for many minutes.
MAX_COMPLETED = 500
MAX_CHOICE_CARDS = 2000


def _quiz(text: str, order: Json, progress: Progress) -> Json:
    with generator() as writer:
        quiz = make_quiz(text, writer, ORDERS.validate_python(order), progress=progress)
    source = {"text": text, "order": order}
    return outcome(quiz.questions, quiz.notes, language=quiz.language, source=source)


def write_quiz(job: Job, progress: Progress) -> Json:
    return with_mistakes(job, _quiz(job.request["text"], job.request["order"], progress))


def _completed(questions: list[Question], language: str, progress: Progress) -> list[Question]:
    completed = []
    for start in range(0, len(questions), GAPS_AT_ONCE):
        progress(start, len(questions))
        batch = questions[start : start + GAPS_AT_ONCE]
        gaps = [Gap(question.stem, question.key, language=language) for question in batch]
        with generator() as writer:
            offers = writer.offer(gaps, top=DISTRACTORS_PER_QUESTION + SPARES_PER_QUESTION)
        for question, offered in zip(batch, offers, strict=True):
            own = {wrong.text.casefold() for wrong in question.distractors}
            wrong = (*question.distractors, *(o for o in offered if o.text.casefold() not in own))
            completed.append(_with_options(question, wrong))
    return completed


def import_file(job: Job, progress: Progress) -> Json:
    file = job.file
    assert file is not None
    try:
        read = None if job.request["as_text"] else read_material(file)
    except ProseError:
        read = None
    if read is None:
        return with_mistakes(job, _quiz(read_document(file), job.request["order"], progress))
    items: list[Content] = list(read.items)
    notes = [sentence("Read as {format}.", format=read.format), *notes_on(read)]
    questions = {n: item for n, item in enumerate(items) if isinstance(item, Question)}
    language = detect_language([question.stem for question in questions.values()][:200])
    short = [n for n, question in questions.items() if _lacks_options(question)]
    if short and language in LANGUAGES:
        places = short[:MAX_COMPLETED]
        completed = _completed([questions[n] for n in places], str(language), progress)
        for place, question in zip(places, completed, strict=True):
            items[place] = questions[place] = question
        notes.append(sentence("Questions that I added options to: {count}.", count=len(places)))
    notes += [
        sentence("Question {number} has fewer than three wrong options.", number=n + 1)
        for n in short
        if _lacks_options(questions[n])
    ]
    return outcome(items, notes, language=language)


def _with_options(question: Question, wrong: tuple[Distractor, ...]) -> Question:
    shown, rest = wrong[:DISTRACTORS_PER_QUESTION], wrong[DISTRACTORS_PER_QUESTION:]
    return replace(question, distractors=shown, spares=spares(question.key, rest))


def _lacks_options(question: Question) -> bool:
    return 0 < len(question.distractors) < DISTRACTORS_PER_QUESTION and not is_true_false(question)


def _as_choices(contents: list[Content], language: str | None, progress: Progress) -> list[Content]:
    """Each card and typed gap as a question with the options that there are for it."""
    cards = [content for content in contents if isinstance(content, Card)]
    with generator() as writer:
        options = card_options(cards, language, writer, progress=progress)
    made: dict[Content, Content] = {
        card: _with_options(Question(card.prompt, as_option(card), ()), wrong)
        for card, wrong in zip(cards, options, strict=True)
    }
    # A grammar gap's options would have to be the word's other forms.
    gaps = [c for c in contents if isinstance(c, Question) and not (c.distractors or c.grammar)]
    if language in LANGUAGES:
        gaps = gaps[:MAX_COMPLETED]
        completed = _completed([replace(gap, hint="") for gap in gaps], str(language), progress)
        made |= zip(gaps, completed, strict=True)
    return [made.get(content, content) for content in contents]


def make_choices(job: Job, progress: Progress) -> Json:
    language, contents = job.request["language"], CONTENTS.validate_python(job.request["items"])
    if len(contents) > MAX_CHOICE_CARDS:
        return outcome(
            notes=[sentence("That works for up to {limit} cards.", limit=MAX_CHOICE_CARDS)]
        )
    items: list[Content] = []
    notes = []
    for typed, made in zip(contents, _as_choices(contents, language, progress), strict=True):
        assert isinstance(made, Question)
        is_whole = (
            len(made.distractors) >= DISTRACTORS_PER_QUESTION
            and len(made.key) <= MAX_OPTION_CHARACTERS
        )
        items.append(made if is_whole else typed)
        if not is_whole and (isinstance(typed, Card) or not typed.distractors):
            notes.append(
                sentence("“{prompt}” stays typed: I found no three safe options.", prompt=made.stem)
            )
    return with_mistakes(job, outcome(items, notes, language=language))


def export_set(job: Job, progress: Progress) -> Json:
    items = CONTENTS.validate_python(job.request["items"])
    gettext = catalogue(job.request["language"]).gettext
    written = write_material(items, Format(job.request["format"]), job.title, catalogue=gettext)
    return outcome(notes=written.notes, file=written.content)


def judge_meaning(job: Job, progress: Progress) -> Json:
    request = job.request
    judge = MeaningJudge.load()
    judgement = judge.judge(
        Card(*request["card"]),
        request["typed"],
        language=request["language"],
        others=[Card(*sides) for sides in request["others"]],
        accepted=request["accepted"],
        strictness=Strictness(**request["strictness"]),
    )
    return outcome(
        verdict=judgement.verdict, reason=stored(judgement.reason), version=judge.version
    )


TASKS = {
    JobKind.QUIZ: write_quiz,
    JobKind.CHOICES: make_choices,
    JobKind.IMPORT: import_file,
    JobKind.EXPORT: export_set,
    JobKind.JUDGE: judge_meaning,
    JobKind.SPARES: restock,
    JobKind.STUDY: make_study,
}
