"""The real bot on a real database, talking HTTP to the local Bot API, and people to use it."""

import asyncio
import re
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from random import Random

from sqlalchemy import func, select

from bot.classroom import sets
from bot.clock import utc_now
from bot.service import converse, signed_in
from bot.settings import Settings
from bot.store import people
from bot.store.inbox import InboxEntry, Topic
from bot.store.outbox import OutboxEntry
from engine.items import Distractor, Question

TEACHER, OTHER_TEACHER = 1001, 1002
RIVERS = [
    ("A boat ____ on the water.", "floats", "boils", "melts", "barks"),
    ("We crossed the river by the old stone ____.", "bridge", "spoon", "pillow", "cloud"),
    ("Fish breathe through their ____.", "gills", "wings", "paws", "horns"),
]
ANIMALS = "/vocab Animals\nder Hund = the dog\ndie Katze = the cat\ndas Pferd = the horse"


def code_in(message):
    return re.search(r"https://t\.me/\w+\?start=([\w-]+)", message.text)[1]


def labels(message):
    return [button.text for button in message.buttons]


class User:
    """A phone whose every action waits until the bot has said all that it has to say."""

    def __init__(self, school, phone):
        self.school, self.phone = school, phone

    @property
    def last(self):
        return self.phone.last

    @property
    def toast(self):
        return self.phone.toasts[-1]

    async def say(self, text):
        self.phone.send(text)
        await self.school.settle()
        return self.last

    async def tap(self, label, message=None, *, after=2):
        self.school.wait(seconds=after)
        self.phone.press(message or self.last, label)
        await self.school.settle()
        return self.last

    async def forge(self, data):
        self.school.wait(seconds=2)
        self.phone.press_data(self.last, data)
        await self.school.settle()

    async def take(self, *responses):
        await self.tap("Start")
        for response in responses:
            await (self.say if "Type your answer" in self.last.text else self.tap)(response)
        return self.last


class School:
    def __init__(self, api, database_url):
        self.api, self.database_url = api, database_url
        self.ahead = timedelta()
        self.teacher = self.user(TEACHER)
        self._running = AsyncExitStack()
        self._next_id = 2000

    def clock(self):
        return utc_now() + self.ahead

    def wait(self, **span):
        self.ahead += timedelta(**span)

    def user(self, user_id=None):
        if user_id is None:
            user_id = self._next_id = self._next_id + 1
        return User(self, self.api.phone(user_id, f"User {user_id}"))

    async def start(self, **changes):
        usual = {
            "token": self.api.token,
            "api_url": self.api.url,
            "database_url": self.database_url,
            "teachers": {TEACHER, OTHER_TEACHER},
            "messages_per_second": 10_000,
            "chat_messages_per_second": 10_000,
        }
        settings = Settings(**usual | changes)
        bot, self.database = await self._running.enter_async_context(signed_in(settings))
        self.task = asyncio.create_task(
            converse(bot, self.database, settings, self.clock, Random(7))
        )

    async def stop(self):
        self.task.cancel()
        with suppress(asyncio.CancelledError):
            await self.task
        await self._running.aclose()

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    async def count(self, table, *conditions):
        async with self.database.read() as session:
            return await session.scalar(select(func.count()).select_from(table).where(*conditions))

    async def settle(self):
        due = (InboxEntry.topic == Topic.UPDATE) | (InboxEntry.due_at <= self.clock())
        async with asyncio.timeout(120):
            while (
                self.api.unacknowledged
                or await self.count(InboxEntry, InboxEntry.handled_at.is_(None), due)
                or await self.count(OutboxEntry)
            ):
                assert not self.task.done(), self.task.exception()
                await asyncio.sleep(0.005)

    async def new_class(self, name="8a", learners=2):
        code = code_in(await self.teacher.say(f"/newclass {name}"))
        return [await self.join(code, f"Learner {n}") for n in range(1, learners + 1)]

    async def join(self, code, name, user=None):
        user = user or self.user()
        await user.say(f"/start {code}")
        await user.say(name)
        return user

    async def add_questions(self, title="Rivers", rows=RIVERS):
        """A set as the worker would deliver it, for tests that need no model."""
        questions = [
            Question(stem, key, tuple(Distractor(text, "test") for text in wrong))
            for stem, key, *wrong in rows
        ]
        async with self.database.write() as session:
            teacher = await people.person(session, TEACHER)
            await sets.save_questions(session, teacher, title, questions, self.clock())

    async def rivers_lesson(self, learners=2):
        joined = await self.new_class(learners=learners)
        await self.add_questions()
        await self.teacher.say("/push Rivers to 8a")
        return joined

    async def animals_lesson(self, learners=2):
        joined = await self.new_class(learners=learners)
        await self.teacher.say(ANIMALS)
        await self.teacher.say("/push Animals to 8a")
        return joined
