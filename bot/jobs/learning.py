"""The worker's part in learning: mistakes as options, fresh spares, and studies."""

from collections.abc import Callable, Sequence

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import evidence, renewal
from bot.classroom.background import CONTENTS, outcome
from bot.classroom.sets import Content
from bot.jobs.models import generator
from bot.store.base import Json
from bot.store.jobs import Job, JobKind
from engine.cloze.limits import SPARES_PER_QUESTION
from engine.cloze.serving import spares
from engine.distractors.screen.rules import are_variants
from engine.grading.meaning.classifier import serving_classifier
from engine.items import Card, Distractor, Gap, Question
from engine.language import LANGUAGES
from engine.learning import mistakes
from engine.learning.renewal import MISTAKE_ORIGIN
from engine.learning.study import study_options
from engine.sentences import sentence

Progress = Callable[[int, int], None]

# More would keep the worker from everyone else for minutes. The next push takes the next ones.
MOST_RESTOCKED = 200


async def briefing(session: AsyncSession, job: Job) -> Json:
    """What a job needs of the log. The worker reads it, so that no learner waits for the query."""
    if job.kind not in (JobKind.QUIZ, JobKind.IMPORT, JobKind.CHOICES, JobKind.SPARES):
        return {}
    found = {"mistakes": await evidence.mistakes(session, job.owner_id)}
    if job.kind is JobKind.SPARES and job.set_id:
        found["stock"] = await renewal.stock(session, job.set_id)
    return found


def _vetter(job: Job, language: str | None) -> Callable[[str, str], list[str]]:
    """Gives the mistakes that are safe options for a prompt and its key."""
    known = {(m["prompt"], m["key"]): m for m in job.request.get("mistakes", ())}

    def safe(prompt: str, key: str) -> list[str]:
        found = known.get((prompt, key))
        if found is None or language is None:
            return []
        if found["is_card"]:
            card = Card(prompt, key)
            return mistakes.for_card(card, found["typed"], language, serving_classifier())
        with generator() as writer:
            return mistakes.for_gap(Gap(prompt, key, language=language), found["typed"], writer)

    return safe


def _is_generated(question: Question) -> bool:
    origins = {option.origin for option in question.distractors}
    return bool(origins) and origins.isdisjoint(renewal.WRITTEN_BY_PEOPLE)


def with_mistakes(job: Job, result: Json) -> Json:
    """A result whose new questions offer what this teacher's learners typed for the same ones."""
    safe, contents, count = _vetter(job, result.get("language")), list[Content](), 0
    for content in CONTENTS.validate_python(result["items"]):
        if isinstance(content, Question) and _is_generated(content):
            found = safe(content.stem, content.key)
            content, count = mistakes.offering(content, found), count + bool(found)
        contents.append(content)
    note = sentence("Questions that offer a mistake of your learners: {count}.", count=count)
    changed = outcome(contents, [note] if count else [])
    return result | {"items": changed["items"], "notes": result["notes"] + changed["notes"]}


def _generated(gap: Gap, had: Sequence[str], wanted: int) -> list[Distractor]:
    with generator() as writer:
        [offered] = writer.offer([gap], top=len(had) + 2 * wanted)
    new = (o for o in offered if not any(are_variants(o.text, text) for text in had))
    return list(spares(gap.key, new)[:wanted])


def restock(job: Job, progress: Progress) -> Json:
    language, stocked, generated = job.request["language"], [], 0
    safe = _vetter(job, language)
    for entry in job.request["stock"]:
        prompt, key, had = entry["prompt"], entry["key"], entry["had"]
        known = {text.casefold() for text in had}
        new = [
            Distractor(m, MISTAKE_ORIGIN) for m in safe(prompt, key) if m.casefold() not in known
        ]
        wanted = SPARES_PER_QUESTION - entry["spares"] - len(new)
        can_generate = entry["can_generate"] and language in LANGUAGES
        if wanted > 0 and can_generate and generated < MOST_RESTOCKED:
            generated += 1
            progress(generated, MOST_RESTOCKED)
            had = [*had, *(option.text for option in new)]
            new += _generated(Gap(prompt, key, language=language), had, wanted)
        if new:
            stocked.append(Question(prompt, key, (), tuple(new)))
    return outcome(stocked)


def make_study(job: Job, progress: Progress) -> Json:
    language, writers = job.request["language"], job.request["writers"]
    asked = [q for q in CONTENTS.validate_python(job.request["items"]) if isinstance(q, Question)]
    made, notes = [], []
    for done, question in enumerate(asked):
        progress(done, len(asked))
        gap = Gap(question.stem, question.key, language=language)
        written = [o.text for o in question.distractors if o.origin in renewal.WRITTEN_BY_PEOPLE]
        with generator() as writer:
            options = study_options(gap, written, writers, writer)
        if options:
            made.append(Question(question.stem, question.key, options))
        else:
            notes.append(
                sentence(
                    "Left out “{key}”: a generator has no safe option, or all have the same.",
                    key=question.key,
                )
            )
    return outcome(made, notes, language=language)
