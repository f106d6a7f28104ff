"""Answers that are handled together get what each would get alone, with few queries."""

import pytest
from sqlalchemy import Engine, event, func, select, text

from bot.store.inbox import InboxEntry
from bot.store.tables.material import ItemSet
from bot.store.tables.work import Answer, Ruling
from bot.store.together import batched, together
from bot.transport import dispatcher


async def at_once(school, act, learners):
    """They all act while the bot is down, so it finds them in one batch."""
    await school.stop()
    school.wait(seconds=2)
    for learner in learners:
        act(learner.phone)
    await school.start()
    await school.settle()


def tapping(label):
    return lambda phone: phone.press(phone.last, label)


async def test_a_class_costs_no_more_queries_on_answers_than_one_learner(school):
    first, *others = await school.rivers_lesson(learners=12)
    await at_once(school, tapping("Start"), [first, *others])
    statements = []

    def note(_connection, _cursor, statement, *_):
        if any(table in statement for table in ("answers", "attempts", "members", "items")):
            statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        counts = []
        for group in ([first], others):
            statements.clear()
            await at_once(school, tapping("boils"), group)
            counts.append(sum("EXISTS (SELECT outbox" not in each for each in statements))
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert 0 < counts[1] <= counts[0]
    assert {learner.last.text for learner in others} == {first.last.text}


async def test_each_gets_their_own_verdict_in_their_own_language(school, teacher):
    learners = await school.rivers_lesson(learners=3)
    learners[1].phone.chat.language = "de"
    await at_once(school, tapping("Start"), learners)
    picks = iter(["floats", "floats", "melts"])
    await at_once(school, lambda phone: phone.press(phone.last, next(picks)), learners)
    assert [learner.last.text.splitlines()[0] for learner in learners] == [
        "✅ Right!",
        "✅ Richtig!",
        "❌ Not “melts”. It is:",
    ]


async def test_classmates_who_type_the_same_share_one_ruling(school):
    learners = await school.animals_lesson(learners=3)
    await at_once(school, tapping("Start"), learners)
    await at_once(school, lambda phone: phone.send("the dog"), learners)
    assert (await school.count(Answer), await school.count(Ruling)) == (3, 1)


async def test_a_refused_press_makes_nobody_in_its_batch_start_again(school):
    learners = await school.rivers_lesson(learners=3)
    await at_once(school, tapping("Start"), learners)
    data = iter([learners[0].last.data_of("floats"), "pick:999:1:1", "start:999"])
    written = []

    def note(_connection, _cursor, statement, *_):
        written.extend(word for word in ("SAVEPOINT", "INSERT INTO answers") if word in statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await at_once(school, lambda phone: phone.press_data(phone.last, next(data)), learners)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert written == ["INSERT INTO answers"]
    assert ["no longer available" in each.toast for each in learners] == [False, True, True]


@pytest.mark.parametrize("fault", ["refused", "broken"])
async def test_one_answer_that_fails_takes_no_other_with_it(school, expected_complaints, fault):
    learners = await school.rivers_lesson(learners=3)
    await at_once(school, tapping("Start"), learners)
    if fault == "broken":
        expected_complaints.append("is set aside")
        async with school.database.write() as session:
            await session.execute(text("CREATE UNIQUE INDEX once ON answers (response)"))
    picks = iter(["floats", "floats", "melts"])

    def act(phone):
        data = phone.last.data_of(next(picks))
        is_forged = fault == "refused" and phone is learners[1].phone
        phone.press_data(phone.last, data + "9" * is_forged)

    await at_once(school, act, learners)
    assert ["2 of 3" in learner.last.text for learner in learners] == [True, False, True]
    assert ("no longer available" if fault == "refused" else "went wrong") in learners[1].toast
    assert await school.count(Answer) == 2
    kept = await school.count(InboxEntry, InboxEntry.payload.is_not(None), InboxEntry.update_id > 0)
    assert kept == (fault == "broken")


async def test_turns_that_ask_different_things_each_get_their_own_replies(school):
    asked = []

    @batched
    async def doubled(session, numbers):
        asked.append(sorted(numbers))
        return {number: 2 * number for number in numbers if number}

    async with school.database.write() as session:

        async def turn(number):
            if number == 3:
                number = await session.scalar(select(func.abs(-4)))
            return await doubled(session, await doubled(session, number) + 1)

        results = await together(session, [lambda n=n: turn(n) for n in range(4)])
    assert isinstance(results[0], TypeError)
    assert results[1:] == [6, 10, 18]
    assert asked == [[0, 1, 2, 4], [3, 5, 9]]


async def test_a_press_right_behind_the_deletion_of_its_set_is_refused_plainly(
    school, teacher, monkeypatch
):
    monkeypatch.setattr(dispatcher, "OTHERS_SECONDS", 60)  # All three in one transaction.
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    await school.stop()
    learner.phone.press_data(learner.last, "summary:1:0")
    teacher.phone.press_data(teacher.last, "delete:1:1")
    learner.phone.press(learner.last, "floats")
    await school.start(tap_guard_seconds=0)
    await school.settle()
    assert "no longer available" in learner.toast
    assert await school.count(ItemSet) == 0
