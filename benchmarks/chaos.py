"""Kill the bot at random moments under load, and compare what is stored with what was answered.

Meanwhile the local Bot API repeats and reorders updates, refuses calls with 429 and 5xx, and
leaves some that it has carried out without a reply. Simulated learners tap twice and press old
buttons, but never try again: whoever gets no reply is stuck. They do confirm a typed answer if the
bot asks, as it does when it cannot know that the question had arrived. On PostgreSQL two bots run.
"""

import asyncio
import sys
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from random import Random
from tempfile import NamedTemporaryFile

import click
from sqlalchemy import select

from benchmarks import options, school
from benchmarks.crowd import Crowd
from benchmarks.forked import ForkedBot
from benchmarks.school import NO_LIMITS
from bot.demo.api import LocalBotApi
from bot.store.schema import open_database
from bot.store.tables.material import Item
from bot.store.tables.work import Answer

SETS, ITEMS = 60, 5
FAULT_SHARE, MISCHIEF_SHARE, DURING_START_SHARE = 0.03, 0.1, 0.15
THINKING_SECONDS = 0.4
PATIENCE_SECONDS = 60
FAILING_METHODS = ("getUpdates", "sendMessage", "editMessageText", "answerCallbackQuery")


class Mischief:
    def __init__(self, api, random):
        self.api, self.random, self.done = api, random, Counter()
        self._old_buttons = defaultdict(list)
        api.watchers += [self._after_call, self._confirm]

    def _confirm(self, call):
        if call.status == 200 and call.method == "sendMessage":
            phone = self.api.phone(call.params["chat_id"], "Learner")
            if any("is my answer" in button.text for button in phone.last.buttons):
                phone.press(phone.last, "is my answer")
                self.done["confirmed answers"] += 1

    def _after_call(self, call):
        api, random = self.api, self.random
        if call.method not in FAILING_METHODS or random.random() > FAULT_SHARE:
            return
        fault = random.choice([429, 500, 502, "time-out"])
        self.done[f"{fault}s"] += 1
        if fault == "time-out":
            api.hang_next(call.method)
        else:
            api.fail_next(call.method, fault, retry_after=1 if fault == 429 else None)

    def think(self, learner):
        delay = self.random.uniform(0, THINKING_SECONDS)
        asyncio.get_running_loop().call_later(delay, self._answer, learner)

    def _answer(self, learner):
        api, random, old = self.api, self.random, self._old_buttons[learner]
        learner.answer()
        picks = [data for data in learner.buttons.values() if data.startswith("pick:")]
        if picks and random.random() < MISCHIEF_SHARE:
            again = learner.buttons[learner.given[-1][1]]
            learner.phone.press_data(learner.message, random.choice([again, *old[-1:]]))
            self.done["stray presses"] += 1
        # Only within one quiz: an old button of another would rightly switch to that quiz.
        is_last = len(set(learner.question[1].rpartition(" · ")[2].split(" of "))) == 1
        old[:] = [] if is_last or not picks else [random.choice(picks)]
        if random.random() < MISCHIEF_SHARE:
            api.deliver(random.choice(api.delivered))
            api.cloud.updates.shuffle(random)
            self.done["repeated updates"] += 1


async def _stored_answers(url):
    stored = defaultdict(list)
    query = select(Answer.person_id, Item.prompt, Answer.response).join(Item).order_by(Answer.id)
    async with open_database(url, create=False) as database, database.read() as session:
        for person_id, prompt, response in await session.execute(query):
            stored[person_id].append((prompt, response))
    return stored


async def _kill_and_restart(bots, crowd, kills, random):
    during_start = False
    for _ in range(kills):
        if during_start:
            await asyncio.sleep(random.uniform(0, 0.5))
        else:
            for bot in bots:
                await bot.ready()
            await crowd.reach(len(crowd.waits) + len(crowd.learners) // 2, PATIENCE_SECONDS)
            await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
            bot = random.choice(bots)
        await bot.kill()
        await bot.start()
        during_start = random.random() < DURING_START_SHARE


async def run(url, *, webhook, kills, learners, sets=SETS, seed=1):
    """What was done to the bot, and what went wrong."""
    random = Random(seed)
    async with school.new_school(url, learners) as (visit, school_class):
        made = [await school.add_set(visit, f"{n}", ITEMS, typed=n % 3 == 1) for n in range(sets)]
        work = [(await school.assign(visit, school_class, each)).id for each in made]
    async with LocalBotApi(rate_limits=False) as api, AsyncExitStack() as stack:
        log = stack.enter_context(NamedTemporaryFile("a+"))  # noqa: SIM115
        settings = NO_LIMITS | {"webhook": webhook, "api_timeout_seconds": 1, "log": log}
        bots = [
            await stack.enter_async_context(ForkedBot(api, url, **settings))
            for _ in range(1 if url.startswith("sqlite") else 2)
        ]
        api.cloud.webhook.servers = [bot.webhook_url for bot in bots]
        api.cloud.webhook.longest_wait = 1
        mischief = Mischief(api, random)
        crowd = Crowd(api, learners, work, ready=mischief.think, seed=seed)
        crowd.begin()
        await _kill_and_restart(bots, crowd, kills, random)
        crowd.closing = True
        everyone = crowd.learners.values()
        with suppress(TimeoutError):  # Stuck, as opposed to slow: no reply to anyone for so long.
            while not crowd.finished:
                await crowd.reach(len(crowd.waits) + 1, PATIENCE_SECONDS)
        for bot in bots:
            await bot.ready()
        log.seek(0)
        tracebacks = log.read().count("Traceback")
    for learner in [each for each in everyone if not each.finished][:3]:
        print("Stuck:", *learner.phone.messages[-4:], learner.phone.toasts[-3:], sep="\n  ")
    stored = await _stored_answers(url)
    faults = Counter(stuck=sum(not each.finished for each in everyone), tracebacks=tracebacks)
    for user_id, learner in crowd.learners.items():
        given, kept = Counter(learner.given), Counter(stored[user_id])
        faults["lost"] += (given - kept).total()
        faults["counted twice"] += (kept - given).total()
        faults["out of order"] += given == kept and learner.given != stored[user_id]
    answers = sum(len(each.given) for each in everyone)
    return {"kills": kills, "answers": answers, **mischief.done}, dict(faults)


async def _report(postgresql, **choices):
    async with school.empty_database(postgresql) as url:
        done, faults = await run(url, **choices)
    for counts in (done, faults):
        print(", ".join(f"{number:,} {name}" for name, number in counts.items()))
    return any(faults.values())


@click.command(help=__doc__)
@options.postgresql
@options.webhook
@click.option("--kills", default=50)
@click.option("--learners", default=200)
@click.option("--seed", default=1)
def main(**choices):
    sys.exit(asyncio.run(_report(**choices)))


if __name__ == "__main__":
    main()
