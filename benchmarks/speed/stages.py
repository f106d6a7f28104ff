"""clozebot and the stock bot as real processes, each with a class and a local Bot API."""

import asyncio
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from copy import copy
from itertools import count

from benchmarks import school
from benchmarks.school import FIRST_LEARNER, ITEMS, NO_LIMITS, TEACHER
from benchmarks.timing import Cost, processor_seconds
from bot.chat.buttons import Action, button
from bot.demo.api import LocalBotApi
from engine.formats.material import Format

ANSWERED = "Set 0"
TEACHERS = range(TEACHER, FIRST_LEARNER)
PATIENCE_SECONDS = 120


class Stage:
    """What a teacher and a learner do alike with either bot."""

    def __init__(self, api, file, learners, open_work):
        self.api, self.file, self.learners, self.open_work = api, file, learners, open_work
        self.teacher = api.phone(TEACHER, "Teacher")
        self.learner = api.phone(FIRST_LEARNER, "Learner")
        self.pid = self.launch = None
        self._numbers, self._colleagues = count(1), iter(TEACHERS[1:])

    @classmethod
    @asynccontextmanager
    async def set_up(cls, file, learners, sets=1, *, worker):
        """The class has answered `sets`, and has one more open. `launch` is the start's cost."""
        url = f"sqlite:///{file}"
        work = await school.open_work(url, 1, answers=learners * sets * ITEMS, learners=learners)
        async with LocalBotApi(rate_limits=False) as api:
            stage, start = cls(api, file, learners, work), time.perf_counter()
            stage.teacher.send("/start")
            async with stage.running(worker) as process:
                stage.pid = process.pid
                await stage.until(lambda: stage.teacher.received)
                stage.launch = Cost(time.perf_counter() - start, processor_seconds(stage.pid))
                yield stage

    async def until(self, holds):
        await self.teacher.wait_for(holds, PATIENCE_SECONDS)

    async def timed(self, work):
        used, start = processor_seconds(self.pid), time.perf_counter()
        result = await work
        return Cost(time.perf_counter() - start, processor_seconds(self.pid) - used), result

    async def reply(self, phone, act, find):
        """The first thing that `find` finds in a message that is sent or edited after `act`."""
        start, last_text = max(len(phone.messages) - 1, 0), {phone.last: phone.last.text}

        def found():
            news = (m for m in phone.messages[start:] if m.from_bot and m.text != last_text.get(m))
            return next(filter(None, map(find, news)), None)

        act()
        await phone.wait_for(found, PATIENCE_SECONDS)
        return found()

    def look_up(self, query, *values):
        with closing(sqlite3.connect(self.file)) as database:
            return database.execute(query, values).fetchone()[0]

    async def of_a_colleague(self):
        """The same bot with a new teacher, as one may send only twenty files at once."""
        stage = copy(self)
        stage.teacher = self.api.phone(next(self._colleagues), "Colleague")
        await stage.reply(stage.teacher, lambda: stage.teacher.send("/start"), bool)
        return stage

    def new_name(self):
        return f"Unit {next(self._numbers)}"

    async def _previewed(self, name, act):
        preview = re.compile(rf"📄 {name} · ([\d,]+)")
        heading = await self.reply(self.teacher, act, lambda message: preview.match(message.text))
        return int(heading[1].replace(",", ""))

    async def upload(self, name, suffix, content):
        """The number of items in the new set's preview."""
        return await self._previewed(
            name, lambda: self.teacher.send_file(f"{name}.{suffix}", content)
        )

    async def paste(self, name, cards):
        lines = "\n".join(f"{card.prompt} = {card.answer}" for card in cards)
        return await self._previewed(name, lambda: self.teacher.send(f"/vocab {name}\n{lines}"))

    async def download(self, act, *suffixes):
        """The content of the first of the files with these suffixes, once all have come."""
        files = {}

        def all_came(message):
            if message.file:
                files[message.file.name.rpartition(".")[2]] = message.file.content
            return files.keys() >= set(suffixes)

        await self.reply(self.teacher, act, all_came)
        return files[suffixes[0]]

    async def push(self, name):
        """The number of learners who got a message with a button."""
        phones = [self.api.phone(each, "Learner") for each in school.learner_ids(self.learners)]
        for phone in phones:
            phone.chat.started = True
        waiting = [(phone, len(phone.messages)) for phone in reversed(phones)]

        def all_told():
            while waiting and len(waiting[-1][0].messages) > waiting[-1][1]:
                waiting.pop()
            return not waiting

        self.teacher.send(f"/push {name} to Year")
        await self.until(all_told)
        return sum(name in phone.last.text and bool(phone.last.buttons) for phone in phones)


class Clozebot(Stage):
    @asynccontextmanager
    async def running(self, worker):
        url = f"sqlite:///{self.file}"
        settings = NO_LIMITS | {"worker": worker, "log": asyncio.subprocess.DEVNULL}
        settings["teachers"] = ",".join(map(str, TEACHERS))
        async with school.BotProcess(self.api, url, **settings) as bot:
            yield bot.process

    def _press(self, action, set_name, number):
        set_id = self.look_up("SELECT id FROM sets WHERE name = ?", set_name)
        self.teacher.press_data(self.teacher.last, button("", action, set_id, number).callback_data)

    def picks_stored(self):
        """In the open work."""
        query = "SELECT count(*) FROM answers JOIN attempts a ON a.id = attempt_id"
        return self.look_up(f"{query} WHERE a.assignment_id = ?", *self.open_work)

    def ask_export(self, name, format):
        self._press(Action.EXPORT, name, list(Format).index(format))

    def ask_gradebook(self):
        self._press(Action.GRADEBOOK, ANSWERED, 0)

    def ask_report(self):
        self._press(Action.REPORT, ANSWERED, 0)

    def begin_pushed(self, name):
        self.learner.press_data(self.learner.last, self.learner.last.buttons[0].data)


class Stock(Stage):
    def running(self, worker):
        return school.stock_bot(self.api, self.file)

    def picks_stored(self):
        return self.look_up("SELECT count(*) FROM stock_answers WHERE question > 0")

    def ask_export(self, name, format):
        self.teacher.send(f"/export {format} {name}")

    def ask_gradebook(self):
        self.teacher.send(f"/gradebook {ANSWERED}")

    def ask_report(self):
        self.teacher.send(f"/report {ANSWERED}")

    def begin_pushed(self, name):
        self.learner.send(f"/learn {name}")
