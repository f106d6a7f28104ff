"""Joining, names and leaving; and that a learner with nothing to do is told why."""

import pytest

from bot.classroom.membership import name_in
from engine.errors import InputError
from tests.bot.school import code_in, labels


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("my name is Jo", "Jo"),
        ("Hi, I’m Jo Berg!", "Jo Berg"),
        ("ich heiße  Ida", "Ida"),
        ("Iam Lee", "Iam Lee"),
        ("Hallo Mahmoud", "Hallo Mahmoud"),
        ("小明", "小明"),
        ("17", "17"),
    ],
)
def test_a_name_is_taken_out_of_an_introduction(typed, name):
    assert name_in(typed) == name


@pytest.mark.parametrize("typed", ["??", "😎", "hi", "ok", "why do you need it?", "!"])
def test_what_is_no_name_is_asked_for_again(typed):
    with pytest.raises(InputError):
        name_in(typed)


async def test_a_late_joiner_who_pastes_the_link_gets_the_open_work(school, teacher):
    code = code_in(await teacher.say("/newclass 8a"))
    await school.add_questions()
    await teacher.say("/push Rivers to 8a")
    late = school.user()
    assert "What is your name?" in (await late.say(f"https://t.me/a_bot?start={code}")).text
    assert "up to 60 characters" in (await late.say("x" * 61)).text
    assert "your teacher knows you by" in (await late.say("hi")).text
    assert "Type your name" in (await late.say("/todo")).text
    await late.say("Joe")
    await late.tap("Change my name")
    assert "Welcome, Jo!" in (await late.say("Jo")).text
    assert "1 of 3" in (await late.tap("Rivers")).text
    assert "1 of 3" in (await late.say("/start")).text
    assert "You are in 8a" in (await late.say(f"/start {code}")).text


async def test_a_question_about_the_name_does_not_outlast_a_detour(school):
    (learner,) = await school.new_class(learners=1)
    await learner.tap("Change my name")
    await learner.say("/todo")
    await learner.say("what do i do")
    assert "In 8a you are Learner 1." in (await learner.say("/settings")).text


async def test_a_learner_can_leave_a_class_until_they_have_begun_its_work(school, teacher):
    code = code_in(await teacher.say("/newclass 8a"))
    stray, busy = await school.rivers_lesson()
    settings = await busy.say("/settings")
    await busy.say("/todo")
    await busy.taps("Rivers", "floats")
    await busy.tap("Leave 8a", settings)
    assert "only your teacher" in busy.toast
    assert "Leave" not in str(labels(await busy.say("/settings")))

    await stray.say("/settings")
    assert "You have left" in (await stray.taps("Leave 8a", "Yes, leave")).text
    assert "in no class" in (await stray.say("/todo")).text
    await school.join(code, "Learner 1", stray)
    assert "yet to let you in" in (await stray.say("hello?")).text


async def test_practice_is_offered_only_to_those_who_have_something_to_practise(school):
    (learner,) = await school.new_class(learners=1)
    assert labels(await learner.say("/progress")) == []
    await learner.say("/practice")
    await learner.tap("New list")
    await learner.say("/mywords Pets\nder Hund = the dog")
    assert labels(await learner.say("/todo")) == ["🔁 Practise"]


async def test_the_same_set_in_two_classes_is_told_apart(school, teacher):
    learner, _ = await school.rivers_lesson()
    await school.join(code_in(await teacher.say("/newclass Club")), "Jo", learner)
    await teacher.say("/push Rivers to Club")
    assert labels(await learner.say("/todo")) == ["▶️ Rivers · Club", "▶️ Rivers · 8a"]
