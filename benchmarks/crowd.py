"""Simulated learners who read their screens and work through assignments, one after another."""

import asyncio
import re
import time
from collections import deque
from random import Random

from benchmarks.school import KEY, WRONG, learner_ids
from bot.demo.markup import Formatted

QUESTION = re.compile(r"^(.* · \d+ of \d+)\n(.*)$", re.MULTILINE)
RIGHT_SHARE = 0.75
SHOWN_CALLS = ("sendMessage", "editMessageText")


class Learner:
    def __init__(self, crowd, phone, assignments):
        self.crowd, self.phone, self.assignments = crowd, phone, deque(assignments)
        self.given = []  # (prompt, response), in order
        self.seen = set()
        self.question = self.message = self.acted_at = None
        self.finished = False

    def begin_next(self):
        if self.assignments and not self.crowd.closing:
            self.phone.press_data(self.phone.last, f"start:{self.assignments.popleft()}")
        else:
            self.finished = True

    def look(self, message):
        """A screen that comes a second time is passed over."""
        question = QUESTION.search(message.text)
        screen = question[0] if question else message.text.partition("🏁")[2].partition(":")[0]
        if not screen or screen in self.seen:
            return
        if self.acted_at:
            self.crowd.waits.append(time.perf_counter() - self.acted_at)
        self.seen.add(screen)
        self.question, self.message, self.acted_at = question, message, None
        if question:
            self.buttons = {button.text: button.data for button in message.buttons}
            self.crowd.ready(self)
        else:
            self.begin_next()

    def answer(self):
        random = self.crowd.random
        response = KEY if random.random() < RIGHT_SHARE else random.choice(WRONG)
        self.given.append((self.question[2], response))
        self.acted_at = time.perf_counter()
        if response in self.buttons:
            self.phone.press_data(self.message, self.buttons[response])
        else:
            self.phone.send(response)


class Crowd:
    """`ready` is called with each learner who has a new question."""

    def __init__(self, api, count, assignments, ready=Learner.answer, seed=1):
        self.random, self.ready, self.closing = Random(seed), ready, False
        self.waits = []  # from each answer to its reply, in seconds
        self.learners = {}
        for user_id in learner_ids(count):
            phone = api.phone(user_id, "Learner")
            phone.chat.started = True
            api.cloud.post(phone.chat, api.cloud.bot, Formatted("New work"))
            self.learners[user_id] = Learner(self, phone, assignments)
        api.watchers.append(self.watch)

    def watch(self, call):
        if call.status == 200 and call.method in SHOWN_CALLS:
            learner = self.learners.get(call.params["chat_id"])
            shown = call.reply["result"]["message_id"]
            if learner:
                learner.look(next(m for m in reversed(learner.phone.messages) if m.id == shown))

    @property
    def finished(self):
        return all(learner.finished for learner in self.learners.values())

    def begin(self):
        for learner in self.learners.values():
            learner.begin_next()

    async def reach(self, answers, patience=60):
        """Wait until so many answers have had their reply, or everyone has finished."""
        async with asyncio.timeout(patience):
            while len(self.waits) < answers and not self.finished:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
