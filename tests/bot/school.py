"""The real bot on a real database, talking HTTP to the local Bot API, and people to use it."""

import asyncio
import re
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from sqlalchemy import exists, false, func, or_, select

from bot.chat import reports
from bot.classroom import sets
from bot.classroom.access import Visit
from bot.clock import utc_now
from bot.service import converse, signed_in
from bot.settings import Settings
from bot.store import people
from bot.store.inbox import InboxEntry, Topic
from bot.store.jobs import Job
from bot.store.leases import Leases
from bot.store.outbox import OutboxEntry
from bot.store.tables.work import Attempt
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

    async def taps(self, *labels):
        for label in labels:
            await self.tap(label)
        return self.last

    async def upload(self, name, content, caption=""):
        self.phone.send_file(name, content, caption)
        await self.school.settle()
        return self.last

    async def score(self):
        """In their latest assignment, as /progress gives it."""
        return re.search(r": ([\d.]+ of \d+)", (await self.say("/progress")).text)[1]

    async def take(self, *responses):
        await self.tap("Start")
        return await self.answer(*responses)

    async def answer(self, *responses):
        for response in responses:
            await (self.say if "Type your answer" in self.last.text else self.tap)(response)
        return self.last


class MovableClock:
    """Once stopped, only a test moves it, so neither the date nor the machine's speed counts."""

    ahead = timedelta()
    _stopped_at = None

    def stop(self):
        self._stopped_at = datetime(2030, 1, 7, 10, tzinfo=UTC)  # A Monday.

    def __call__(self):
        if self._stopped_at:
            self._stopped_at += timedelta(microseconds=1)  # What happens later, is later.
        return (self._stopped_at or utc_now()) + self.ahead


class School:
    def __init__(self, api, database_url, clock):
        self.api, self.database_url = api, database_url
        self.clock = clock
        self.teacher = self.user(TEACHER)
        self._running = AsyncExitStack()
        self._next_id = 2000
        self.worker = None

    def wait(self, **span):
        self.clock.ahead += timedelta(**span)

    def user(self, user_id=None, **traits):
        if user_id is None:
            user_id = self._next_id = self._next_id + 1
        return User(self, self.api.phone(user_id, f"User {user_id}", **traits))

    async def start(self, **changes):
        usual = {
            "token": self.api.token,
            "api_url": self.api.url,
            "database_url": self.database_url,
            "teachers": {TEACHER, OTHER_TEACHER},
            "messages_per_second": 10_000,
            "chat_messages_per_second": 1e9,
            "api_timeout_seconds": 300,
            "lease_seconds": 3600,
            "status_port": 0,
        }
        settings = Settings(**usual | changes)
        bot, self.database = await self._running.enter_async_context(signed_in(settings))
        reporter = partial(reports.make, self.database)  # test_processes.py runs its process.
        self.task = asyncio.create_task(
            converse(bot, self.database, settings, reporter, self.clock, Random(7))
        )

    async def stop(self):
        for task in filter(None, (self.worker, self.task)):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        self.worker = None
        await self._running.aclose()

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    async def count(self, table, *conditions):
        async with self.database.read() as session:
            return await session.scalar(select(func.count()).select_from(table).where(*conditions))

    async def _is_busy(self):
        due = (InboxEntry.topic == Topic.UPDATE) | (InboxEntry.due_at <= self.clock())
        if self.api.unacknowledged:
            return True
        waiting = [
            exists().where(InboxEntry.handled_at.is_(None), due),
            exists(OutboxEntry.id),
            exists(Job.id) if self.worker else false(),
        ]
        async with self.database.read() as session:
            busy, held = (
                await session.execute(select(or_(*waiting), exists().where(Attempt.held)))
            ).one()
        if held and not busy:  # With no worker, feedback waits for its time-out.
            self.wait(seconds=2)
        return busy or held

    async def settle(self):
        async with asyncio.timeout(300):
            while await self._is_busy():
                assert not self.task.done(), self.task.exception()
                await asyncio.sleep(0.004)

    async def go_to(self, moment):
        await self.settle()  # Telegram drops an update that waits for a day.
        self.clock.ahead += moment - self.clock()
        await self.settle()

    def start_worker(self):
        """The real worker's loops and models, in this process."""
        from bot.jobs.worker import Worker

        self.worker = asyncio.create_task(
            Worker(self.database, Leases("own", 30), self.clock).run()
        )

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
            now = self.clock()
            visit = Visit(session, await people.person(session, TEACHER, now), {TEACHER}, now)
            await sets.add(visit, await sets.create(visit, title), questions)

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
