from itertools import product

import pytest

from bot.chat.buttons import Action
from bot.chat.routes import BUTTONS, COMMANDS, TEACHER_BUTTONS, TEACHER_COMMANDS
from bot.store.tables import Answer, Appeal, Assignment, Decision, Draft, Item
from tests.bot.school import OTHER_TEACHER, code_in


def test_every_action_has_a_handler():
    assert sorted([*BUTTONS, *TEACHER_BUTTONS]) == sorted(Action)


async def test_the_menu_fits_the_role(school, teacher):
    (learner,) = await school.new_class(learners=1)
    assert {"cloze", "vocab", "push", "stats", "newclass"} <= set(teacher.phone.commands)
    assert learner.phone.commands == ["todo", "stop", "help"]
    await school.restart(teachers=set())
    assert "for teachers" in (await teacher.say("/classes")).text
    await teacher.say("/help")
    assert teacher.phone.commands == ["todo", "stop", "help"]


async def test_an_invitation_works_once_and_expires(school, teacher):
    code, late_code = code_in(await teacher.say("/invite")), code_in(await teacher.say("/invite"))
    colleague, stranger = school.user(), school.user()
    assert "unused" in (await teacher.say(f"/start {code}")).text
    await colleague.say(f"/start {code}")
    assert "is ready" in (await colleague.say("/newclass 5a")).text
    assert "has been used" in (await stranger.say(f"/start {code}")).text
    school.wait(days=8)
    assert "has expired" in (await stranger.say(f"/start {late_code}")).text
    assert "for teachers" in (await stranger.say("/newclass 5a")).text


async def test_a_removed_teachers_invitation_is_void(school, teacher):
    code = code_in(await teacher.say("/invite"))
    await school.restart(teachers={OTHER_TEACHER})
    assert "has expired" in (await teacher.say(f"/start {code}")).text


@pytest.mark.parametrize("role", ["stranger", "learner of another class", "other teacher"])
async def test_no_command_or_forged_button_reaches_anothers_data(school, teacher, role):
    learner = await school.join(code_in(await teacher.say("/newclass Secret")), "Secret name")
    await teacher.say("/vocab Secret\nsecret one = secret key\nsecret two = secret other")
    await teacher.say("/push Secret to Secret")
    await learner.take("secret guess")
    await school.add_questions("Secret too", [("Secret ____", "secret", "a", "b", "c")] * 2)
    await teacher.say("/vocab Secret draft")
    tables = (Answer, Appeal, Assignment, Decision, Item)
    before = [await school.count(table) for table in tables]

    intruder = school.user(OTHER_TEACHER if role == "other teacher" else None)
    if role == "learner of another class":
        await school.join(code_in(await teacher.say("/newclass 5a")), "Learner", intruder)
    await school.restart(tap_guard_seconds=0)
    await intruder.say("/help")
    ids = [":".join(map(str, ids)) for n in (1, 2) for ids in product((0, 1, 2, 3), repeat=n)]
    for action in Action:
        for numbers in ["", *(f":{some}" for some in ids), ":1:2:0", ":" + "9" * 30, ":-1", ":x"]:
            intruder.phone.press_data(intruder.last, f"{action}{numbers}")
    for command in [*COMMANDS, *TEACHER_COMMANDS]:
        intruder.phone.send(f"/{command}")
    await school.settle()

    told = [call.params for call in school.api.calls if call.method == "answerCallbackQuery"]
    told += [
        c.params for c in school.api.calls if c.params.get("chat_id") == intruder.phone.user_id
    ]
    assert len(told) > 600
    assert any("text" in params and "chat_id" in params for params in told)
    assert "secret" not in str(told).lower()
    assert [await school.count(table) for table in tables] == before
    assert await school.count(Draft, Draft.title == "Secret draft") == 1


async def test_a_classmate_cannot_use_anothers_buttons(school):
    first, second = await school.animals_lesson()
    await first.take("the bird")
    for button in first.last.buttons:
        await second.forge(button.data)
        assert "no longer works" in second.toast
    assert await school.count(Appeal) == 0
