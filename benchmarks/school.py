"""A school of simulated learners in a database, and the bot as a real process on it."""

import asyncio
import socket
import sys
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp
from sqlalchemy import insert, text

from benchmarks.timing import CHECKOUT
from bot.classroom import classes, pushing, sets
from bot.classroom.access import Visit
from bot.clock import utc_now
from bot.demo.launch import bot_environment
from bot.store import material, people
from bot.store.database import Database
from bot.store.schema import open_database
from bot.store.tables.school import Member, Person
from bot.store.tables.work import Answer, Attempt
from engine.items import Card, Distractor, Question

TEACHER = 1
FIRST_LEARNER, LEARNERS = 100, 200
ITEMS = 20
KEY, WRONG = "river", ("forest", "window", "pencil")
NO_LIMITS = {"messages_per_second": 100_000, "chat_messages_per_second": 100_000}


def learner_ids(count):
    return range(FIRST_LEARNER, FIRST_LEARNER + count)


@asynccontextmanager
async def empty_database(postgresql=None):
    """A new SQLite file, or the PostgreSQL database at this URL, WHICH IS EMPTIED."""
    if postgresql:
        async with aclosing(Database(postgresql)) as database, database.write() as session:
            await session.execute(text("DROP SCHEMA public CASCADE"))
            await session.execute(text("CREATE SCHEMA public"))
    with TemporaryDirectory() as folder:
        yield postgresql or f"sqlite:///{folder}/bot.db"


async def add_set(visit, name, items=ITEMS, *, typed=False):
    wrong = tuple(Distractor(each, "benchmark") for each in WRONG)
    item_set = await sets.create(visit, name)
    stems = [f"On day {n} of trip “{name}”, we swam in the ____." for n in range(items)]
    contents = [Card(stem, KEY) if typed else Question(stem, KEY, wrong) for stem in stems]
    await sets.add(visit, item_set, contents)
    return item_set


async def assign(visit, school_class, item_set):
    plan = await pushing.begin_plan(visit, item_set, [school_class])
    return (await pushing.carry_out(visit, plan))[0]


async def _answer_all(visit, assignment, learners, random):
    now = visit.now
    common = {"shown_options": [KEY, *WRONG], "shown_at": now, "hinted": False}
    done = {"mode": "homework", "title": "Set", "item_ids": [], "place": 0, "step": ITEMS + 1}
    done |= common | {"assignment_id": assignment.id, "finished_at": now}
    attempts = await visit.session.execute(
        insert(Attempt.__table__).returning(Attempt.id, Attempt.person_id),
        [done | {"person_id": person} for person in learners],
    )
    attempts = attempts.all()
    rows = [
        common
        | {"attempt_id": attempt, "person_id": person, "step": item.number}
        | {"item_id": item.id, "option_id": option.id, "response": option.text}
        | {"verdict": "correct" if option.is_key else "wrong"}
        | {"purpose": "first", "answered_at": now}
        for item in await material.current_items(visit.session, assignment.set_id)
        for attempt, person in attempts
        for option in random.choices(item.options, [6, 2, 1, 1])
    ]
    await visit.session.execute(insert(Answer.__table__), rows)


@asynccontextmanager
async def new_school(url, learners, answers=0):
    """The teacher's visit and their class "Year", which has answered "Set 0", "Set 1", …"""
    now, random, ids = utc_now(), Random(1), learner_ids(learners)
    async with open_database(url, create=True) as database, database.write() as session:
        visit = Visit(session, await people.person(session, TEACHER, now), {TEACHER}, now)
        school_class, _ = await classes.open_class(visit, "Year")
        joined = {"class_id": school_class.id, "standing": "active", "returned": False}
        for p in ids:
            person = Person(id=p, seen_at=now)
            session.add(Member(person=person, name=f"Learner {p}", joined_at=now, **joined))
        for number in range(answers // (learners * ITEMS)):
            given = await assign(visit, school_class, await add_set(visit, f"Set {number}"))
            await _answer_all(visit, given, ids, random)
        yield visit, school_class


_given_ports = set()


async def open_work(url, count, *, answers=0, typed=False, learners=LEARNERS):
    """A new school with so many open assignments, whose ids are returned."""
    async with new_school(url, learners, answers) as (visit, school_class):
        made = [await add_set(visit, f"Open {n}", typed=typed) for n in range(count)]
        return [(await assign(visit, school_class, each)).id for each in made]


def free_port():
    """Never the same twice: the last one may not be in use yet."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as server:
            port = server.getsockname()[1]
        if port not in _given_ports:
            _given_ports.add(port)
            return port


class BotProcess:
    """`clozebot run`. As an async context manager, it is healthy inside and stopped after."""

    def __init__(self, api, url, *, webhook=False, worker=False, log=None, **settings):
        self.status_port, self.webhook_port = free_port(), free_port()
        self.webhook_url = f"http://127.0.0.1:{self.webhook_port}/"
        usual = {"database_url": url, "teachers": TEACHER, "tap_guard_seconds": 0}
        settings = usual | {"status_port": self.status_port} | settings
        if webhook:
            settings |= {"webhook_url": self.webhook_url, "webhook_port": self.webhook_port}
            settings["webhook_secret"] = "a-secret-for-this-benchmark"
        self.folder = TemporaryDirectory()  # Away from any .env file.
        self.environment = bot_environment(api, Path(self.folder.name)) | {
            f"CLOZEBOT_{name.upper()}": str(value) for name, value in settings.items()
        }
        self.arguments = ["run", *["--no-worker"] * (not worker)]
        self.log = log
        self.process = None

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *self.arguments),
            env=self.environment,
            cwd=self.folder.name,
            stderr=self.log,
        )

    async def status(self, path):
        url = f"http://127.0.0.1:{self.status_port}/{path}"
        async with aiohttp.request("GET", url) as response:
            return response.status, await response.text()

    async def ready(self):
        while self.process.returncode is None:
            with suppress(aiohttp.ClientError):
                return await self.status("healthz")
            await asyncio.sleep(0.05)
        raise RuntimeError(f"The bot ended with status {self.process.returncode}.")

    async def kill(self):
        self.process.kill()
        await self.process.wait()

    async def __aenter__(self):
        await self.start()
        await self.ready()
        return self

    async def __aexit__(self, *_):
        with suppress(ProcessLookupError):
            self.process.terminate()
        await self.process.wait()
        self.folder.cleanup()


@asynccontextmanager
async def stock_bot(api, file, *arguments):
    """The baseline's process, on the SQLite database in `file`."""
    command = (sys.executable, "-m", "benchmarks.usual.bot", api.url, api.token, file, *arguments)
    process = await asyncio.create_subprocess_exec(*command, cwd=CHECKOUT)
    try:
        yield process
    finally:
        process.kill()
        await process.wait()
