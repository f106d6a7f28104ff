"""Times the bot through chat, as real processes against the local Bot API.

    python -m benchmarks.chat [--answers 1000000]

The database is filled with simulated learners' answers: 10,000 for each set.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from random import Random

import psutil
from sqlalchemy import insert

from bot.classroom import classes, pushing, sets
from bot.classroom.access import Visit
from bot.clock import utc_now
from bot.demo.api import LocalBotApi
from bot.store import material, people
from bot.store.schema import open_database
from bot.store.tables.school import Member, Person
from bot.store.tables.work import Answer, Attempt
from engine.items import Distractor, Question

TEACHER = 1
LEARNERS = range(100, 600)
ITEMS = 20


async def add_set(visit, school_class, name):
    wrong = tuple(Distractor(text, "benchmark") for text in ("one", "two", "three"))
    item_set = await sets.create(visit, name)
    await sets.add(visit, item_set, [Question(f"{n} ____.", "key", wrong) for n in range(ITEMS)])
    plan = await pushing.begin_plan(visit, item_set, [school_class])
    return (await pushing.carry_out(visit, plan))[0]


async def answer_all(visit, assignment, random):
    now, first_id = visit.now, assignment.id * 1000
    common = {"shown_options": ["key", "one", "two", "three"], "shown_at": now, "hinted": False}
    done = {"mode": "homework", "title": "Set", "item_ids": [], "place": 0, "step": ITEMS + 1}
    done |= common | {"assignment_id": assignment.id, "finished_at": now}
    await visit.session.execute(
        insert(Attempt.__table__), [done | {"id": first_id + p, "person_id": p} for p in LEARNERS]
    )
    rows = [
        common
        | {"attempt_id": first_id + person, "person_id": person, "step": item.number}
        | {"item_id": item.id, "option_id": option.id, "response": option.text}
        | {"verdict": "correct" if option.is_key else "wrong"}
        | {"purpose": "first", "answered_at": now}
        for item in await material.current_items(visit.session, assignment.set_id)
        for person in LEARNERS
        for option in random.choices(item.options, [6, 2, 1, 1])
    ]
    await visit.session.execute(insert(Answer.__table__), rows)


async def fill(url, answers):
    now, random = utc_now(), Random(1)
    async with open_database(url, create=True) as database, database.write() as session:
        visit = Visit(session, await people.person(session, TEACHER, now), {TEACHER}, now)
        school_class, _ = await classes.open_class(visit, "Year")
        joined = {"class_id": school_class.id, "standing": "active", "returned": False}
        for p in LEARNERS:
            person = Person(id=p, seen_at=now)
            session.add(Member(person=person, name=f"Learner {p}", joined_at=now, **joined))
        for number in range(answers // (len(LEARNERS) * ITEMS)):
            await answer_all(visit, await add_set(visit, school_class, f"Set {number}"), random)
        await add_set(visit, school_class, "Open")


async def timed(phone, act, phrase):
    before, start = (phone.last.id, phone.last.text), time.perf_counter()
    act()
    await phone.wait_for(
        lambda: (phone.last.id, phone.last.text) != before and phrase in phone.last.text, 60
    )
    return time.perf_counter() - start


async def measure(api, bot, started):
    teacher, learner = api.phone(TEACHER, "Teacher"), api.phone(LEARNERS[0], "Learner")

    async def report(what, phone, text, phrase):
        print(f"{what:44}{await timed(phone, lambda: phone.send(text), phrase):7.2f} s")

    await timed(teacher, lambda: teacher.send("/start"), "lesson")
    print(f"{'From launch to the reply to /start':44}{time.perf_counter() - started:7.2f} s")
    await timed(teacher, lambda: teacher.send("/cloze Warm\nFish can [swim]."), "📄")
    await asyncio.sleep(15)  # The worker's second lane is still loading.
    for what in ("/stats on 10,000 answers, first call", "/stats on 10,000 answers"):
        await report(what, teacher, "/stats Set 0", "📊")
    await report("/review", teacher, "/review", "waiting")
    await report("/practice, first call", learner, "/practice", "Practice")
    await report("/progress", learner, "/progress", "📈")
    await report("/todo", learner, "/todo", "open work")
    await timed(learner, lambda: learner.press(learner.last, "Open"), "1 of")
    presses = [
        await timed(learner, lambda: learner.press(learner.last, "key"), "✅") for _ in range(ITEMS)
    ]
    print(f"{'From a pick to the next question, median':44}{statistics.median(presses):7.3f} s")
    for count in (2000, 20_000):
        rows = "\n".join(f"Wort {n},word {n}" for n in range(count)).encode()
        seconds = await timed(teacher, partial(teacher.send_file, f"{count}.csv", rows), "📄")
        print(f"{f'A file of {count:,} cards to its preview':44}{seconds:7.2f} s")
    for name, process in (("bot", bot), ("worker", bot.children()[0])):
        print(f"{f'Memory of the {name}':44}{process.memory_info().rss / 2**20:7.0f} MB")


async def main(answers):
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/bot.db"
        await fill(url, answers)
        async with LocalBotApi(rate_limits=False) as api:
            settings = {
                "TOKEN": api.token,
                "API_URL": api.url,
                "DATABASE_URL": url,
                "TEACHERS": str(TEACHER),
                "TAP_GUARD_SECONDS": "0",
                "MESSAGES_PER_SECOND": "10000",
                "CHAT_MESSAGES_PER_SECOND": "10000",
            }
            environment = os.environ | {f"CLOZEBOT_{k}": v for k, v in settings.items()}
            started = time.perf_counter()
            bot = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "bot", "run", env=environment, cwd=folder
            )
            try:
                await measure(api, psutil.Process(bot.pid), started)
            finally:
                bot.terminate()
                await bot.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    asyncio.run(main(parser.parse_args().answers))
