"""Removing a teacher who came by invitation."""

import pytest

from bot.store.tables.school import SchoolClass
from tests.bot.school import ANIMALS, OTHER_TEACHER, TEACHER, code_in, labels

LONG_ID = 7_123_456_789


async def invited_by(inviter, user_id):
    colleague = inviter.school.user(user_id)
    await colleague.say(f"/start {code_in(await inviter.say('/invite'))}")
    return colleague


async def removable_by(teacher):
    if not (await teacher.say("/invite")).buttons:
        return []
    return [int(label.split()[2]) for label in labels(await teacher.tap("Invited teachers"))]


async def add_co_teacher(owner, colleague):
    await owner.say("/classes")
    link = await owner.taps("8a", "More", "Co-teachers", "Invite")
    await colleague.say(f"/start {code_in(link)}")


async def test_a_removed_teacher_has_no_way_back_in(school, teacher):
    colleague, assistant = await invited_by(teacher, LONG_ID), school.user()
    own_link = code_in(await colleague.say("/invite"))
    learner = await school.join(code_in(await colleague.say("/newclass 8a")), "Learner")
    await colleague.say(ANIMALS)
    await colleague.say("/push Animals to 8a")
    await add_co_teacher(colleague, assistant)
    await teacher.say("/newclass 8a")
    await add_co_teacher(teacher, colleague)

    assert await removable_by(teacher) == [LONG_ID]
    assert "remove: 0" in (await teacher.taps("Remove", "Yes")).text
    assert colleague.last.text == "You are no longer a teacher here."
    for former in (colleague, assistant):
        assert "for teachers" in (await former.say("/stats Animals")).text
    assert "has been used" in (await colleague.say(f"/start {own_link}")).text
    assert "Animals" not in str(labels(await learner.say("/todo")))

    await invited_by(teacher, LONG_ID)
    assert labels(await colleague.say("/classes"))[0] == "🗄 8a"


async def test_a_class_passes_to_a_colleague_who_co_teaches_it(school, teacher):
    colleague = await invited_by(teacher, 11)
    for each in (teacher, colleague):
        await each.say("/newclass 8a")
    await add_co_teacher(colleague, teacher)
    await removable_by(teacher)
    await teacher.taps("Remove", "Yes")
    assert labels(await teacher.say("/classes"))[:2] == ["8a (2)", "8a"]
    assert await school.count(SchoolClass, SchoolClass.owner_id == TEACHER) == 2


@pytest.mark.parametrize("leaves_by", ["removal", "erasure"])
async def test_teachers_remove_only_those_who_came_through_them(school, teacher, leaves_by):
    first, beside = await invited_by(teacher, 11), await invited_by(teacher, 12)
    second = await invited_by(first, 13)
    third = await invited_by(second, 14)
    assert await removable_by(school.user(OTHER_TEACHER)) == [11, 12, 13, 14]
    assert [await removable_by(each) for each in (first, second, beside)] == [[13, 14], [14], []]
    for target in (11, 12, 13, TEACHER):
        await third.forge(f"remove_teacher:0:{target}:1")
        assert "no longer available" in third.toast
    if leaves_by == "removal":
        await removable_by(first)
        await first.taps("Remove User 13", "Yes")
    else:
        await second.say("/forget")
        await second.tap("Yes")
    assert await removable_by(first) == [14]


async def test_the_operator_lists_and_removes_teachers_while_the_bot_runs(teacher, machine):
    colleague = await invited_by(teacher, LONG_ID)
    assert (await machine.run("teachers")).splitlines() == [
        '"id","name","invited_by"',
        f'{LONG_ID},"User {LONG_ID}",{TEACHER}',
    ]
    await machine.run("teachers", "--remove", str(LONG_ID))
    assert "for teachers" in (await colleague.say("/newclass 5a")).text
    for refused, cause in ((LONG_ID, "No teacher has"), (TEACHER, "out of CLOZEBOT_TEACHERS")):
        await machine.run("teachers", "--remove", str(refused), status=1)
        assert cause in machine.log.read_text()
