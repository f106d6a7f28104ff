"""Messages on their way out: order, priorities, and Telegram's errors."""

import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from bot.store.outbox import OutboxEntry
from bot.store.tables.work import Assignment
from bot.transport import caller
from bot.transport.allowance import Allowance
from bot.transport.pace import Pace
from tests.bot.school import code_in


async def big_class(school, count):
    code = code_in(await school.teacher.say("/newclass 8a"))
    learners = [school.user() for _ in range(count)]
    for learner in learners:
        learner.phone.send(f"/start {code}")
        learner.phone.send("Learner")
    await school.add_questions()
    await school.settle()
    return learners


def pushes_to(learner):
    return sum("📚 New work" in message.text for message in learner.phone.received)


async def test_a_push_survives_a_clean_stop_and_repeats_nothing(school, teacher):
    learners = await big_class(school, 20)
    await school.restart(messages_per_second=10)
    teacher.phone.send("/push Rivers to 8a")
    await teacher.phone.wait_for(lambda: any(map(pushes_to, learners)), 60)
    await school.stop()
    assert sum(map(pushes_to, learners)) < 20
    await school.start()
    await school.settle()
    assert list(map(pushes_to, learners)) == [1] * 20


async def test_a_reply_is_not_held_up_by_its_chats_place_in_a_push(school, teacher):
    learners = await big_class(school, 20)
    await school.restart(messages_per_second=3)
    teacher.phone.send("/push Rivers to 8a")
    await teacher.phone.wait_for(lambda: any(map(pushes_to, learners)), 60)
    async with school.database.read() as session:
        chats = list(await session.scalars(select(OutboxEntry.chat_id).order_by(OutboxEntry.id)))
    last = next(u for chat in reversed(chats) for u in learners if u.phone.user_id == chat)
    last.phone.send("/todo")
    await last.phone.wait_for(lambda: "open work" in last.last.text, 60)
    assert pushes_to(last) == 1
    assert sum(map(pushes_to, learners)) < 20


async def test_a_call_with_no_reply_is_made_again_before_the_next(
    school, teacher, expected_complaints
):
    expected_complaints.append("Timed out")
    await school.restart(api_timeout_seconds=1)
    school.api.hang_next("sendMessage")
    teacher.phone.send("/newclass a")
    await teacher.say("/newclass b")
    # On a busy machine, other calls time out too.
    assert re.fullmatch("aa+b+", "".join(m.text.split("🏫 ")[1][0] for m in teacher.phone.received))


async def test_an_edit_with_no_reply_is_not_seen_twice(school, expected_complaints):
    expected_complaints.append("Timed out")
    learner, _ = await school.rivers_lesson()
    await school.restart(api_timeout_seconds=1)
    await learner.tap("Start")
    before = len(learner.phone.received)
    school.api.hang_next("editMessageText")
    assert "2 of 3" in (await learner.tap("floats")).text
    assert len(learner.phone.received) == before
    assert any("not modified" in str(call.reply) for call in school.api.calls)


async def test_a_message_that_always_fails_is_dropped_and_its_chat_goes_on(
    school, teacher, expected_complaints, monkeypatch
):
    expected_complaints += ["trying again", "is dropped"]
    monkeypatch.setattr(caller, "MOST_FAILURES", 1)
    for _ in range(100):
        school.api.fail_next("sendDocument", 404)
    teacher.phone.send("/mydata")
    teacher.phone.send("/help")
    bystander = school.user()
    while not teacher.phone.received:
        bystander.phone.send("/help")
        await asyncio.sleep(0.1)
    assert "four steps" in teacher.phone.received[0].text


@pytest.mark.parametrize("tell_bot", [True, False])
async def test_a_group_that_becomes_a_supergroup_keeps_its_pushes(school, teacher, tell_bot):
    await school.new_class(learners=0)
    await school.add_questions()
    await teacher.say("/push Rivers to 8a")
    await school.add_questions("Lakes")
    group = school.api.group(-5, "8a")
    await school.stop()
    group.send(teacher.phone, "/push Lakes to 8a")
    supergroup = group.become_supergroup(-1005, tell_bot=tell_bot)
    await school.start()
    await school.settle()
    assert "Lakes" in supergroup.last.text
    assert await school.count(Assignment, Assignment.group_id == -1005) == 1


async def passed(pace, **turns):
    """Which of these chats get their turn at once."""
    tasks = {
        name: asyncio.create_task(pace.turn(chat_id, urgent=urgent))
        for name, (chat_id, urgent) in turns.items()
    }
    for _ in range(3):
        await asyncio.sleep(0)
    return {name for name, task in tasks.items() if not task.cancel()}


async def test_a_429_stops_broadcasts_and_a_second_chats_stops_everything():
    pace, both = Pace(1000, 1000), {"reply": (1, True), "broadcast": (2, False)}
    pace.hold(-7, 60)
    assert await passed(pace, **both) == {"reply", "broadcast"}
    pace.hold(7, 60)
    pace.hold(7, 60)
    assert await passed(pace, **both) == {"reply"}
    pace.hold(8, 60)
    assert await passed(pace, reply=(3, True)) == set()


async def test_no_more_than_one_seconds_messages_leave_at_once(monkeypatch):
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 1000)
    assert len(await passed(Pace(30, 1), **{str(n): (n, True) for n in range(1, 60)})) == 30


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 2)), max_size=200))
def test_an_allowance_never_exceeds_its_burst_and_rate(requests):
    allowance, now, taken = Allowance(per_second=0.5, burst=3), 0.0, {}
    for key, gap in requests:
        now += gap
        if allowance.take(key, now):
            taken.setdefault(key, []).append(now)
    assert set(taken) == {key for key, _ in requests}
    for times in taken.values():
        for first, start in enumerate(times):
            assert all(n <= 3 + 0.5 * (t - start) + 1e-6 for n, t in enumerate(times[first:], 1))


def test_a_clock_that_is_set_back_locks_nobody_out():
    allowance = Allowance(per_second=1, burst=100)
    assert allowance.take(1, 10_000)
    assert allowance.take(1, 9_000)
