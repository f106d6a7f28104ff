from bot.chat.pages import PAGE_BUTTONS
from bot.store.tables.school import Member, Person
from bot.store.tables.work import Answer, Ruling
from tests.bot.school import code_in, labels


async def test_a_link_can_be_closed_and_renewed(school, teacher):
    old = code_in(await teacher.say("/newclass 8a"))
    screen = teacher.last
    assert (await teacher.tap("QR code")).file.content.startswith(b"\x89PNG")
    learner = school.user()
    await teacher.tap("More", screen)
    await teacher.tap("Close link", screen)
    assert "closed" in (await learner.say(f"/start {old}")).text
    await teacher.tap("New link", screen)
    await teacher.tap("Yes", screen)
    assert "no class" in (await learner.say(f"/start {old}")).text
    assert "What is your name?" in (await learner.say(code_in(screen))).text


async def test_a_learner_can_be_renamed_removed_and_let_in_again(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.take("boils")
    code = code_in(teacher.phone.received[0])
    await teacher.say("/classes")
    await teacher.taps("8a", "Learners", "Learner 1", "Rename")
    history = await teacher.say("learner 2")
    assert "learner 2 (2)" in history.text
    assert "A boat floats on the water.\n❌ boils" in history.text
    await teacher.tap("Remove")
    await learner.tap("bridge")
    assert "no longer available" in learner.toast
    assert "asked your teacher" in (await school.join(code, "Back", learner)).last.text
    await teacher.tap("Let them in")
    assert "2 of 3" in (await learner.taps("Open work", "Rivers")).text


async def test_a_co_teacher_sees_that_class_alone_until_removed(school, teacher):
    (shared,) = await school.rivers_lesson(learners=1)
    (private,) = await school.new_class("9b", learners=1)
    await teacher.say("/push Rivers to 9b")
    await shared.take("boils")
    await private.take("melts")
    await teacher.say("/classes")
    people = await teacher.taps("8a", "More", "Co-teachers")
    colleague = school.user()
    await colleague.say(f"/start {code_in(await teacher.tap('Invite'))}")
    stats = await colleague.say("/stats Rivers")
    assert "boils: 1" in stats.text
    assert "melts: 0" in stats.text
    assert "cannot invite" in (await colleague.say("/invite")).text
    await teacher.tap("Back", people)
    for label in ("Co-teachers", "Remove", "Yes"):
        await teacher.tap(label, people)
    await colleague.tap("Refresh", stats)
    assert "for teachers" in colleague.toast


async def test_an_archived_class_gives_no_work_and_keeps_its_results(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.take("boils")
    await teacher.say("/classes")
    screen = await teacher.taps("8a", "More", "Archive")
    assert "Nothing to do" in (await learner.say("/todo")).text
    assert "boils: 1" in (await teacher.say("/stats Rivers")).text
    await teacher.tap("Bring back", screen)
    assert "Rivers" in (await learner.say("/todo")).text


async def test_long_lists_of_classes_are_paged_and_namesakes_told_apart(school, teacher):
    code = code_in(await teacher.say("/newclass First"))
    await school.join(code, "Learner")
    await school.join(code, "learner")
    for number in range(PAGE_BUTTONS):
        await teacher.say(f"/newclass {number}")
    assert "First" not in labels(await teacher.say("/classes"))
    roster = await teacher.taps("Page 2", "First", "Learners")
    assert labels(roster)[:2] == ["Learner", "learner (2)"]


async def test_forgetting_erases_everything_and_buys_no_second_attempt(school, teacher):
    learner, _ = await school.animals_lesson()
    await learner.take("my private words")
    assert b"my private words" in (await learner.say("/mydata")).file.content
    await learner.say("/forget")
    await learner.tap("Yes")
    assert [await school.count(table) for table in (Answer, Ruling, Member)] == [0, 0, 1]
    assert await school.count(Person, Person.id == learner.phone.user_id) == 0
    await school.join(code_in(teacher.phone.received[0]), "New name", learner)
    assert "erased their answers" in teacher.last.text
    assert "yet to let you in" in (await learner.say("/todo")).text
    await teacher.tap("Refuse")
    assert "not let you" in learner.last.text


async def test_answers_and_absent_learners_go_after_the_retention_period(school):
    absent, present = await school.animals_lesson()
    await absent.take("the bird")
    await present.take("the fish")
    school.wait(days=20)
    await present.say("/help")
    await school.restart(retention_days=30)
    await school.teacher.say("/help")  # Handled after the erasing that each start begins with.
    assert await school.count(Answer) == 2
    school.wait(days=20)
    await school.restart(retention_days=30)
    await school.teacher.say("/help")  # Handled after the erasing that each start begins with.
    assert [await school.count(table) for table in (Answer, Ruling, Member)] == [0, 0, 1]


async def test_a_class_with_learners_is_deleted_only_from_the_archive(school, teacher):
    learner, _ = await school.animals_lesson()
    await learner.take("the bird")
    await teacher.say("/classes 8a")
    assert "🗑 Delete" not in labels(await teacher.tap("More"))
    assert "no class yet" in (await teacher.taps("Archive", "Delete", "Yes")).text
    assert [await school.count(table) for table in (Answer, Member)] == [0, 0]
    assert "Animals · 3 cards" in (await teacher.say("/sets Animals")).text


async def test_a_class_that_comes_back_does_not_share_its_name(teacher):
    await teacher.say("/newclass 8a")
    archived = await teacher.taps("More", "Archive")
    await teacher.say("/newclass 8a")
    await teacher.tap("Bring back", archived)
    assert "8a (2)" in archived.text


async def test_forgetting_erases_what_was_typed_in_withdrawn_work(school, teacher):
    learner, _ = await school.animals_lesson()
    await learner.take("the hedgehog")
    await teacher.taps("Who has finished", "Withdraw", "Yes")
    assert await school.count(Ruling) == 1
    await learner.say("/forget")
    await learner.tap("Yes")
    assert await school.count(Ruling) == 0
