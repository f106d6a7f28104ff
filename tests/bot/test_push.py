"""`/push` as people really type it, and changing one's mind afterwards."""

import re
from pathlib import Path

import pytest

from bot.classroom.push_request import read_request
from bot.store.tables.material import ItemSet
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Assignment, Mode
from tests.bot.school import ANIMALS, labels

SETS = [ItemSet(name=name) for name in ("Back to School", "Letters from Home", "Unit test 3")]
CLASSES = [SchoolClass(name=name) for name in ("7b", "9 d", "Art and Design")]
EVERY_CLASS = [each.name for each in CLASSES]


def read(words, classes=CLASSES):
    request = read_request(words, SETS, classes)
    return request, [each.name for each in request.classes]


@pytest.mark.parametrize(
    ("words", "classes", "times"),
    [
        ("back to school to 7 B", ["7b"], {}),
        ("Back to School for class 9d as homework", ["9 d"], {}),
        ("“Back to School” → 7b + 9d now", ["7b", "9 d"], {}),
        ("Back to School to 7b 9d from now until fri.", ["7b", "9 d"], {"due": "fri"}),
        ("Letters from Home to Art and Design from mon", ["Art and Design"], {"opens": "mon"}),
        ("Unit test 3 to all my classes, deadline: fri", EVERY_CLASS, {"due": "fri"}),
        ("Unit test 3 an Klasse 7b als Hausaufgabe bis Fr", ["7b"], {"due": "Fr"}),
    ],
)
def test_a_clear_request_is_read_whole(words, classes, times):
    request, named = read(words)
    assert request.item_set
    assert (named, request.times, request.no_class, request.stray) == (classes, times, "", "")
    assert "test" not in request.clauses


def test_what_is_clear_is_kept_and_the_rest_is_named():
    request, named = read("Bak to school to 7b, 8c due fri")
    assert (request.item_set, request.title) == (None, "Bak to school")
    assert (named, request.no_class, request.times) == (["7b"], "8c", {"due": "fri"})
    assert read("Back to School to 7b tomorrow")[0].no_class == "tomorrow"
    assert read("Back to School to 7b as test tomorrow")[0].stray == "tomorrow"


def test_a_name_that_two_classes_have_names_neither():
    assert read("Back to School to 7b", [*CLASSES, SchoolClass(name="7B")])[1] == []


async def test_a_misspelt_set_is_offered_and_the_rest_of_the_request_stays(school, teacher):
    await school.new_class("8b", learners=0)
    (learner,) = await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    await school.add_questions()
    await teacher.say("/push Animls to 8a as test due in 2 hours")
    assert "time zone" in teacher.last.text
    assert labels(await teacher.say("Austria")) == ["Animals", "All sets"]
    await teacher.taps("Animals", "📤 Push")
    assert "A test" in learner.last.text
    assert await school.count(Assignment) == 1


async def test_a_test_with_no_deadline_asks_for_one_and_goes_out(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a as test")
    assert "Madrid" in (await teacher.say("Spain")).text
    assert "When does the test end?" in (await teacher.say("Madrid")).text
    await teacher.say("20 minutes")
    assert "A test" in learner.last.text


async def test_the_only_class_is_ticked_but_doubtful_words_send_nothing(school, teacher):
    await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    for words in ("Animals", "Animals to 8a tomorrow", "Animals to 8c"):
        assert "✓ 8a" in labels(await teacher.say(f"/push {words}"))
    assert await school.count(Assignment) == 0


async def test_a_list_that_was_just_sent_again_is_not_passed_over(school, teacher):
    await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    await teacher.say(ANIMALS + "\ndie Kuh = the cow")
    assert labels(await teacher.say("/push Animals to 8a")) == ["Animals", "Animals (2)"]
    await teacher.taps("Animals (2)", "📤 Push")
    assert "Animals (2) · 8a" in (await teacher.say("/stats Animals")).text
    assert "Which one?" in (await teacher.say("/push Animals to 8a")).text


async def test_a_class_that_has_it_already_does_not_hold_up_the_others(school, teacher):
    (had,) = await school.animals_lesson(learners=1)
    (new,) = await school.new_class("8b", learners=1)
    told = len(had.phone.received)
    await teacher.say("/push Animals to all")
    assert ("New work" in new.last.text, len(had.phone.received)) == (True, told)
    group = school.api.group(-100, "Class chat")
    group.send(teacher.phone, "/push Animals to 8a")
    await school.settle()
    assert "?start=" in group.last.text
    assert await school.count(Assignment) == 2


async def test_a_deadline_can_be_added_afterwards_and_lifted(school, teacher):
    (learner,) = await school.animals_lesson(learners=1)
    await teacher.taps("Who has finished", "Deadline")
    assert "When is it due" in (await teacher.say("UK")).text
    await teacher.say("fri 18:00")
    assert "new deadline" in learner.last.text
    await teacher.taps("Extension", "Learner 1")
    await teacher.say("wed")  # The one after the class's Friday.
    assert "Wed 16 Jan" in learner.last.text
    assert "Jan" not in (await teacher.tap("No deadline")).text


async def test_a_test_can_be_started_and_ended_early_and_then_set_again(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a as test from thu 8:00 due fri 9:00")
    pushed = await teacher.say("Berlin")
    assert "not started yet" in (await teacher.say("/stats Animals")).text
    for label in ("Change", "Start now"):
        await teacher.tap(label, pushed)
    assert "handed in" in (await learner.take("the dog", "the cat", "the bird")).text
    for label in ("End now", "Yes"):
        await teacher.tap(label, pushed)
    assert "Animals: 2 of 3" in learner.last.text
    assert not any("Remind" in label for label in labels(pushed))
    await teacher.say("/push Animals to 8a as test due fri 9:00")
    assert await school.count(Assignment, Assignment.mode == Mode.TEST) == 2


async def test_the_pushes_in_the_manual_work(school, teacher):
    manual = (Path(__file__).parents[2] / "docs" / "teachers.md").read_text("utf-8")
    examples = re.findall("^/push .*", manual, re.MULTILINE)
    for name in ("8a", "8b"):
        await teacher.say(f"/newclass {name}")
    await teacher.say(ANIMALS)
    await school.add_questions()
    for example in examples:
        if "time zone" in (await teacher.say(example)).text:
            await teacher.say("Ireland")
        assert teacher.last.text.startswith("📤")
    assert await school.count(Assignment) == 5
