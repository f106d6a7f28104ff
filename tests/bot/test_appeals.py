from bot.store.tables.work import Answer, Appeal
from engine.grading.verdict import Verdict
from tests.bot.school import labels


async def appealed_pony(school):
    asker, silent, later = await school.animals_lesson(learners=3)
    await asker.take("the dog", "the cat", "the pony")
    await silent.take("the dog", "the cat", "The Pony!")
    await asker.tap("Accept as correct")
    return asker, silent, later


async def test_an_appeal_is_recorded_once_and_changes_no_mark_by_itself(school, teacher):
    asker, _, _ = await appealed_pony(school)
    assert labels(asker.last)[0] == "⏳ Your teacher will decide"
    await asker.tap("will decide")
    assert await school.count(Appeal) == 1
    assert sum("asks you to accept" in message.text for message in teacher.phone.received) == 1
    assert "0 of 2 right" in (await teacher.say("/stats Animals")).text


async def test_accepting_regrades_everyone_and_leaves_the_log_as_it_was(school, teacher):
    asker, silent, later = await appealed_pony(school)
    assert "By 2 learners; 1 asked" in (await teacher.tap("Review")).text
    await teacher.tap("Accept")
    assert "full mark" in asker.last.text
    assert "full mark" in silent.last.text
    assert "Animals: 3 of 3" in (await later.take("the dog", "the cat", "the pony")).text
    await teacher.say("/stats Animals")
    assert (await teacher.tap("Learners")).text.count(": 3 of 3") == 3
    assert await school.count(Answer, Answer.verdict == Verdict.WRONG) == 3


async def test_a_rejection_goes_only_to_those_who_asked_and_a_decision_can_be_undone(
    school, teacher
):
    asker, silent, _ = await appealed_pony(school)
    await teacher.say("/review")
    assert "No answer is waiting" in (await teacher.tap("Reject")).text
    assert "did not accept" in asker.last.text
    assert "did not accept" not in silent.last.text
    await teacher.taps("Undo", "Accept")
    assert "full mark" in silent.last.text
    assert "1 waiting" in (await teacher.tap("Undo")).text
    assert "counts as wrong" in silent.last.text


async def test_a_frequent_answer_is_reviewed_unasked_and_likely_synonyms_come_first(
    school, teacher
):
    first, *others = await school.animals_lesson(learners=4)
    await first.take("the dig")
    await first.tap("Accept as correct")
    for learner in others:
        await learner.take("the puppy")
    assert "the puppy\nBy 3 learners; 0 asked" in (await teacher.say("/review")).text
    assert "the dig" in (await teacher.tap("Reject")).text


async def test_an_answer_with_no_word_has_no_appeal(school):
    learner, _ = await school.animals_lesson()
    assert "Accept" not in str(labels(await learner.take("?")))


async def test_a_set_can_be_marked_more_or_less_strictly(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say("/vocab Tiere\ndog = der Hund\ncat = die Katze\nhorse = das Pferd")
    await teacher.taps("More", "Marking", "missing article", "capitals", "no mark")
    marking = teacher.last
    await teacher.say("/push Tiere to 8a")
    await learner.take("Hund", "die katze", "das Pferd", "die Katze")
    assert "Tiere: 2 of 3" in learner.last.text
    await teacher.tap("full", marking)
    assert "Tiere: 3 of 3" in (await learner.say("/progress")).text
    await teacher.tap("capitals", marking)
    assert "Copy the set" in teacher.toast
