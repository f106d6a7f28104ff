import json
import re
from datetime import UTC, datetime

import pytest

from bot.chat.buttons import Action
from bot.chat.routes import BUTTONS
from bot.store.tables.work import Assignment
from tests.bot.school import ANIMALS

MONDAY_NOON = datetime(2031, 1, 6, 11, tzinfo=UTC)  # in Berlin
FRIDAY_SIX = datetime(2031, 1, 10, 17, tzinfo=UTC)


async def in_berlin(school, learners=2):
    await school.go_to(MONDAY_NOON)
    await school.teacher.say("/settings")
    await school.teacher.tap("Time zone")
    await school.teacher.say("Berlin")
    return await school.new_class(learners=learners)


async def test_a_test_is_set_up_by_buttons_for_several_classes(school, teacher):
    await school.go_to(MONDAY_NOON)
    (first,), (second,) = [await school.new_class(name, learners=1) for name in ("8a", "8b")]
    await teacher.say(ANIMALS)
    await teacher.taps("Push to a class", "8a", "8b", "Test", "📤 Push")
    assert "time zone" in teacher.last.text
    await teacher.say("Berlin")
    assert "fri 18:00" in (await teacher.say("whenever")).text
    assert "Due Fri 10 Jan, 18:00" in (await teacher.say("fri 18:00")).text
    assert all("A test" in learner.last.text for learner in (first, second))
    assert await school.count(Assignment, Assignment.due_at == FRIDAY_SIX) == 2


@pytest.mark.sqlite
async def test_nothing_reveals_a_tests_keys_or_verdicts_before_its_deadline(school, teacher):
    (learner,) = await in_berlin(school, learners=1)
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a")
    await learner.take("the dog", "the bird", "the horse")
    await learner.say("/practice")
    await teacher.say("/push Animals to 8a as test due fri 18:00")
    since = len(school.api.calls)
    assert "Saved" in (await learner.take("wrong one", "wrong two")).text
    assert "handed in" in (await learner.say("wrong three")).text
    await teacher.say("/stats Animals")
    await teacher.taps("Correct", "the dog", "Void")

    await school.restart(tap_guard_seconds=0)
    for action in Action:
        for numbers in ("", *(f":{a}{b}" for a in range(1, 7) for b in ("", ":0", ":4", ":1:0"))):
            if action is not Action.FORGET and BUTTONS[action].pattern.match(action + numbers):
                learner.phone.press_data(learner.last, f"{action}{numbers}")
    for command in ("/cancel", "/practice", "/progress", "/todo", "/mywords", "/mydata"):
        await learner.say(command)
    chat = learner.phone.user_id
    told = [
        call.params
        for call in list(school.api.calls)[since:]
        if call.params.get("chat_id") == chat or call.method == "answerCallbackQuery"
    ]
    seen = str(told) + learner.last.file.content.decode()
    assert len(told) > 500
    seen = seen.replace("<code>der Hund = the dog</code>", "")  # The example of a word list.
    assert re.findall(".{0,80}(?:dog|the cat|horse|❌|✅|verdict)", seen) == []

    await school.go_to(FRIDAY_SIX)
    assert "Animals: 0 of 2" in learner.last.text
    assert "the cat" in learner.last.text
    assert "verdict" in json.loads((await learner.say("/mydata")).file.content)["answers"][-1]


async def test_a_test_closes_at_its_deadline_except_for_an_extension(school, teacher):
    late, excused = await in_berlin(school)
    await school.add_questions()
    await teacher.say("/push Rivers 8a test due fri 18:00")
    question = await late.take("floats")
    await teacher.taps("Who has finished", "Extension", "Learner 2")
    assert "after the class’s deadline" in (await teacher.say("9 Jan 12:00")).text
    await teacher.say("sat 12:00")
    assert "Sat 11 Jan, 12:00" in excused.last.text
    await school.go_to(FRIDAY_SIX)
    school.api.group(-100, "Class chat").send(teacher.phone, "/push Rivers as polls")
    await school.settle()
    assert "test on this set is not over" in teacher.last.text
    assert "Rivers: 1 of 3" in late.last.text
    await late.tap("bridge", question)
    assert "over" in late.toast
    assert "handed in" in (await excused.take("floats", "bridge", "wings")).text
    await school.go_to(datetime(2031, 1, 11, 11, tzinfo=UTC))
    assert "Rivers: 2 of 3" in excused.last.text


async def test_a_reminder_asked_for_at_night_waits_for_the_morning(school, teacher):
    done, idle = await in_berlin(school)
    await school.add_questions()
    await teacher.say("/push Rivers to 8a")
    await done.take("floats", "bridge", "gills")
    await school.go_to(datetime(2031, 1, 6, 22, tzinfo=UTC))
    assert "1 finished · 0 started · 1 not started" in (await teacher.tap("Who has")).text
    await teacher.tap("Remind")
    await school.go_to(datetime(2031, 1, 7, 6, 55, tzinfo=UTC))
    assert "not finished" not in idle.last.text
    await school.go_to(datetime(2031, 1, 7, 7, tzinfo=UTC))
    assert "not finished" in idle.last.text
    assert "not finished" not in done.last.text
    await teacher.tap("Remind")
    assert "have been reminded" in teacher.toast


async def test_a_withdrawn_assignment_is_gone_for_its_learners(school, teacher):
    learner, _ = await school.animals_lesson()
    await learner.take("the dog")
    assert "1 learner’s answers" in (await teacher.taps("Who has finished", "Withdraw")).text
    await teacher.tap("Yes")
    assert "no longer available" in (await learner.say("the cat")).text
    assert "Nothing to do" in (await learner.say("hello")).text


async def test_in_a_group_push_posts_a_link_or_polls_that_are_counted_apart(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await school.add_questions()
    group = school.api.group(-100, "Class chat")
    for sender, anonymously in ((learner, False), (teacher, True)):
        group.send(sender.phone, "/push Rivers to 8a", anonymously=anonymously)
        await school.settle()
        assert "in private" in group.last.text
    assert await school.count(Assignment) == 0

    group.send(teacher.phone, "/push")
    await school.settle()
    await teacher.taps("Rivers", "📤 Push")
    assert "?start=" in group.last.buttons[0].url
    group.send(teacher.phone, "/push Rivers as polls")
    await school.settle()
    first = group.received[-3]
    assert [first.poll.options[place] for place in first.poll.correct] == ["floats"]
    for _ in range(2):
        group.vote(first, first.poll.options.index("melts"))
    await school.settle()
    assert "Nobody has answered" in (await teacher.say("/stats Rivers")).text
    assert "❌ melts: 2" in (await teacher.tap("Poll results")).text


async def test_an_answer_sent_in_time_counts_though_the_bot_was_down(school, teacher):
    (learner,) = await in_berlin(school, learners=1)
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a test due 12:20")
    await learner.take("the dog", "the cat")
    await school.stop()
    learner.phone.send("the horse")
    school.wait(hours=2)
    await school.start()
    await school.settle()
    assert "Animals: 3 of 3" in learner.last.text


async def test_a_weekday_deadline_follows_the_start(school, teacher):
    await in_berlin(school)
    await teacher.say(ANIMALS)
    pushed = await teacher.say("/push Animals to 8a from fri 8:00 due wed 18:00")
    assert "Due Wed 15 Jan, 18:00" in pushed.text


async def test_withdrawing_a_push_makes_the_next_one_the_first_attempt(school, teacher):
    learner, _ = await school.rivers_lesson()
    first_push = teacher.last
    await learner.take("boils")
    school.wait(days=1)
    await teacher.say("/push Rivers to 8a")
    await learner.take("melts")
    for label in ("Who has finished", "Withdraw", "Yes"):
        await teacher.tap(label, first_push)
    assert "melts: 1 (100%)" in (await teacher.say("/stats Rivers")).text
