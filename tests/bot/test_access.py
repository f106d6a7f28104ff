from itertools import product

import pytest

from bot.chat.buttons import Action
from bot.chat.menus import LEARNER_MENU, TEACHER_MENU
from bot.chat.routes import BUTTONS, COMMANDS, EVENTS, REPLIES
from bot.store.inbox import Topic
from bot.store.schema import METADATA
from bot.store.tables.school import Awaited
from tests.bot.school import OTHER_TEACHER, code_in


def test_every_action_has_a_handler():
    assert (set(BUTTONS), set(REPLIES)) == (set(Action), set(Awaited))
    assert set(EVENTS) == set(Topic) - {Topic.UPDATE}
    assert set(COMMANDS) == {"start", *LEARNER_MENU, *TEACHER_MENU}


async def test_the_menu_fits_the_role(school, teacher):
    (learner,) = await school.new_class(learners=1)
    assert {"cloze", "vocab", "push", "stats", "newclass"} <= set(teacher.phone.commands)
    assert learner.phone.commands == list(LEARNER_MENU)
    await school.restart(teachers=set())
    assert "for teachers" in (await teacher.say("/classes")).text
    await teacher.say("/help")
    assert teacher.phone.commands == list(LEARNER_MENU)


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


@pytest.mark.parametrize(
    "role",
    [
        pytest.param("stranger", marks=pytest.mark.sqlite),
        pytest.param("learner of another class", marks=pytest.mark.sqlite),
        "other teacher",
    ],
)
async def test_no_command_or_forged_button_reaches_anothers_data(school, teacher, role):
    learner = await school.join(code_in(await teacher.say("/newclass Secret")), "Secret name")
    await teacher.say("/vocab Secret\nsecret one = secret key\nsecret two = secret other")
    await teacher.say("/push Secret to Secret")
    await learner.take("secret guess")
    await learner.tap("Accept as correct")
    await learner.say("/mywords Secret list\nsecret own = secret word")
    await school.add_questions("Secret too", [("Secret ____", "secret", "a", "b", "c")])
    await teacher.say("/push Secret too")
    await teacher.say("/vocab Secret draft")
    intruder = school.user(OTHER_TEACHER if role == "other teacher" else None)
    if role == "learner of another class":
        await school.join(code_in(await teacher.say("/newclass 5a")), "Learner", intruder)
    await school.restart(tap_guard_seconds=0)
    await intruder.say("/help")
    await school.settle()
    before, since = await others_rows(school, intruder), len(school.api.calls)

    for action in Action:
        takes = BUTTONS[action].pattern.groups
        small = product(range(4) if takes < 3 else range(3), repeat=takes)
        for numbers in [*small, ["9" * 30], ["-1"], ["x"]]:
            if action is not Action.FORGET:
                intruder.phone.press_data(intruder.last, ":".join(map(str, [action, *numbers])))
    for command in COMMANDS:
        intruder.phone.send(f"/{command}")
    await school.settle()

    told = [call.params for call in list(school.api.calls)[since:] if call.method != "getUpdates"]
    assert len(told) > 1000
    assert {params.get("chat_id") for params in told} == {None, intruder.phone.user_id}
    files = [message.file.content for message in intruder.phone.received if message.file]
    assert "secret" not in str([told, files]).lower()
    assert await others_rows(school, intruder) == before


async def others_rows(school, intruder):
    """All that is stored, except the queues and the intruder's own."""
    queues = {"inbox", "outbox", "labelled_messages"}
    async with school.database.read() as session:
        return {
            name: sorted(
                repr(row)
                for row in await session.execute(table.select())
                if intruder.phone.user_id not in row
            )
            for name, table in METADATA.tables.items()
            if name not in queues
        }


async def test_a_classmate_cannot_use_anothers_buttons(school):
    first, second = await school.animals_lesson()
    await first.take("the bird")
    before = await others_rows(school, second)
    for button in first.last.buttons:
        await second.forge(button.data)
        assert "no longer available" in second.toast or "not running" in second.toast
    assert await others_rows(school, second) == before
