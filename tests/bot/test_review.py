"""Deciding on typed answers: later, again, and as a co-teacher."""

from tests.bot.school import code_in, labels


async def appeal(learner, typed):
    await learner.take("the dog", "the cat", typed)
    await learner.tap("Accept as correct")


async def shared_and_private(school):
    """Both classes appeal for one answer. A colleague teaches the first alone."""
    teacher, colleague = school.teacher, school.user()
    (shared,) = await school.animals_lesson(learners=1)
    (private,) = await school.new_class("9b", learners=1)
    await teacher.say("/push Animals to 9b")
    await teacher.say("/classes 8a")
    await colleague.say(f"/start {code_in(await teacher.taps('More', 'Co-teachers', 'Invite'))}")
    assert "taken up your invitation" in teacher.last.text
    for learner in (shared, private):
        await appeal(learner, "the pony")
    return colleague, shared, private


async def test_a_co_teacher_decides_for_their_own_class_alone(school, teacher):
    colleague, shared, private = await shared_and_private(school)
    assert "By 1 learner" in (await colleague.say("/review")).text
    assert "No answer is waiting" in (await colleague.tap("Accept")).text
    assert [await shared.score(), await private.score()] == ["3 of 3", "2 of 3"]
    await colleague.tap("Undo")
    assert await shared.score() == "2 of 3"
    told = len(private.phone.received)
    await colleague.tap("Reject")
    assert "did not accept" in shared.last.text
    assert len(private.phone.received) == told
    assert "1 waiting" in (await teacher.say("/review")).text


async def test_the_owners_decision_holds_everywhere(school, teacher):
    colleague, shared, private = await shared_and_private(school)
    await colleague.say("/review")
    await colleague.tap("Reject")
    await teacher.say("/review")
    await teacher.tap("Accept")
    assert [await shared.score(), await private.score()] == ["3 of 3", "3 of 3"]
    await colleague.tap("Undo")
    assert "has decided that" in colleague.toast


async def test_a_case_can_be_skipped_and_an_earlier_decision_undone(school, teacher):
    pony, mule = await school.animals_lesson()
    await appeal(pony, "the pony")
    await appeal(mule, "the table")
    assert "the pony" in (await teacher.say("/review")).text
    assert "the table" in (await teacher.tap("Skip")).text
    await teacher.taps("Reject", "Accept")
    await teacher.say("/review")
    assert "✅ das Pferd → the pony" in labels(await teacher.tap("Earlier decisions"))
    await teacher.taps("the pony", "Undo")
    assert await pony.score() == "2 of 3"
