"""A learner who taps and types at random always gets a reply, and can always finish."""

from random import Random

import pytest
from sqlalchemy import select

from bot.store.tables.work import Answer, Purpose
from tests.bot.school import ANIMALS, labels

TEXTS = [
    *(
        "the dog",
        "cat",
        "horse",
        "floats",
        "gills",
        "b",
        "idk",
        "??",
        "ok",
        "*dog",
        "<b>",
        "x" * 700,
    ),
    *("/start", "/todo", "/stop", "/cancel", "/practice", "/progress", "/help", "/skip"),
]
MOVES = 80


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_that_a_learner_does_is_a_dead_end(school, teacher, seed):
    random = Random(seed)
    (learner,) = await school.rivers_lesson(learners=1)
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a")
    phone = learner.phone
    for _ in range(MOVES):
        school.wait(seconds=random.choice([0, 2, 2, 2, 4000]))
        message = random.choice([phone.last, phone.last, random.choice(phone.received)])
        buttons = [*message.buttons * 3, *message.earlier_buttons[-3:]]
        buttons = [each for each in buttons if not each.data.startswith(("own_name", "new_list"))]
        before = len(phone.received), len(phone.toasts)
        if buttons and random.random() < 0.55:
            phone.press_data(message, random.choice(buttons).data)
        else:
            phone.send(random.choice(TEXTS))
        await school.settle()
        assert (len(phone.received), len(phone.toasts)) != before, phone.messages[-3:]

    while "Your open work" in (await learner.say("/todo")).text:
        await learner.tap(labels(learner.last)[0])
        while "🤷 Don’t know" in labels(learner.last):
            await learner.tap("🤷 Don’t know")
    scored = select(Answer.item_id).where(Answer.purpose.in_([Purpose.FIRST, Purpose.REPEAT]))
    async with school.database.read() as session:
        item_ids = list(await session.scalars(scored))
    assert len(item_ids) == len(set(item_ids)) == 6
