"""A learner's "Accept as correct"."""

from bot.classroom import attempts, doubts
from bot.classroom.access import GoneError, Visit
from bot.classroom.review import OFTEN
from bot.store import answers, memories, people
from bot.store.answers import Marked
from bot.store.tables.school import Person
from bot.store.tables.work import Appeal
from engine.grading.normalise import answer_key
from engine.grading.review import is_shrug
from engine.grading.verdict import Verdict
from engine.language.writing import split_words


def is_giving_up(marked: Marked) -> bool:
    """The response only says "I don't know", and the card does not ask for such a phrase."""
    said, wanted = (
        split_words(answer_key(t)) for t in (marked.answer.response, marked.item.answer)
    )
    # A word like "skip" is marked only once the learner has said that it is their answer.
    meant = is_shrug(wanted) or doubts.is_chatter(marked.answer.response)
    return marked.verdict is Verdict.WRONG and is_shrug(said) and not meant


def is_open_to_appeal(marked: Marked) -> bool:
    has_word = any(character.isalnum() for character in marked.answer.response)
    return marked.ruling is not None and marked.mark < 1 and has_word and not is_giving_up(marked)


async def appeal(visit: Visit, answer_id: int) -> tuple[Marked, list[Person]]:
    """Record the appeal. Also gives the teachers to tell: those with no other appeal waiting."""
    session = visit.session
    marked = await answers.with_id(session, answer_id)
    if not marked or marked.answer.person_id != visit.person.id:
        raise GoneError
    # First of all, or the refusal itself would tell a right answer from a wrong one.
    await attempts.check_unsealed(visit, marked.item.set_id)
    if marked.appealed or not is_open_to_appeal(marked):
        return marked, []
    assignment = (await visit.attempt(marked.answer.attempt_id)).assignment
    to_tell = []
    if assignment and marked.decision is None:
        for teacher in await people.teachers_of(session, assignment.school_class):
            if not any(
                appeals for *_, appeals in await answers.undecided(session, teacher.id, OFTEN)
            ):
                to_tell.append(teacher)
    session.add(Appeal(answer_id=answer_id, made_at=visit.now))
    await memories.drop_for_item(session, marked.item.id, marked.answer.response_key)
    return await answers.with_id(session, answer_id) or marked, to_tell
