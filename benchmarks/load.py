"""The bot under load from simulated learners, as real processes against the local Bot API.

docs/speed.md says what each measure is.
"""

import asyncio
import statistics
import time
from collections import deque
from contextlib import AsyncExitStack
from importlib.resources import files
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import click
import psutil
from sqlalchemy import func, select

from benchmarks import school
from benchmarks.crowd import Crowd
from benchmarks.options import postgresql, webhook
from benchmarks.school import LEARNERS, NO_LIMITS, TEACHER, BotProcess, open_work
from benchmarks.speed import inputs
from benchmarks.timing import CLOZEBOT, command, processor_seconds, until_idle
from bot.demo import limits
from bot.demo.api import LocalBotApi
from bot.store.schema import open_database
from bot.store.tables.work import Answer

WARM_UP_ANSWERS = 400


async def start_bots(stack, api, url, options, **settings):
    bots = [
        await stack.enter_async_context(BotProcess(api, url, webhook=options.webhook, **settings))
        for _ in range(options.bots)
    ]
    api.cloud.webhook.servers = [bot.webhook_url for bot in bots]
    return bots


def cpu_seconds(processes):
    return sum(processor_seconds(each.pid) for each in processes)


async def rate_of(name, crowd, processes, seconds):
    crowd.begin()
    await crowd.reach(WARM_UP_ANSWERS)
    before, cpu, start = len(crowd.waits), cpu_seconds(processes), time.perf_counter()
    await asyncio.sleep(seconds)
    answers = len(crowd.waits) - before
    rate = answers / (time.perf_counter() - start)
    cost = 1000 * (cpu_seconds(processes) - cpu) / answers
    print(f"{name:34}{rate:7.0f} answers/s {cost:6.2f} ms of CPU each")
    return rate


async def stock_rate(name, seconds, *arguments):
    with TemporaryDirectory() as folder:
        async with (
            LocalBotApi(rate_limits=False) as api,
            school.stock_bot(api, f"{folder}/stock.db", *arguments) as bot,
        ):
            return await rate_of(name, Crowd(api, LEARNERS, [1]), [bot], seconds)


async def throughput(url, options):
    """Everyone answers at once. Starts, summaries and retry rounds take time and do not count."""
    work = await open_work(url, 40, answers=options.stored, typed=options.typed)
    async with LocalBotApi(rate_limits=False) as api, AsyncExitStack() as stack:
        bots = await start_bots(stack, api, url, options, **NO_LIMITS)
        crowd = Crowd(api, LEARNERS, work)
        rate = await rate_of("clozebot", crowd, [bot.process for bot in bots], options.seconds)
        replied = len(crowd.waits)
        for bot in bots:
            await bot.kill()
    async with open_database(url, create=False) as database, database.read() as session:
        stored = await session.scalar(select(func.count(Answer.id))) - options.stored
    assert stored >= replied, f"{replied} answers had a reply, but only {stored} are stored"
    if options.baseline:
        best = max(
            await stock_rate("Stock bot", options.seconds),
            await stock_rate("Stock bot, concurrent updates", options.seconds, "concurrent"),
        )
        print(f"{rate / best:.1f} times the better of the two")


async def keep_generating(teacher, done):
    """One quiz is being written and one waits, at all times."""
    text = (files("bot.demo") / "sample.txt").read_text("utf-8")
    for number in count():
        await teacher.wait_for(lambda n=number: done() >= n - 1, 300)
        teacher.send(f"/cloze Text {number}\n{text}")
        await teacher.wait_for(lambda n=number: f"Text {n}:" in str(teacher.received[-4:]), 60)


async def keep_asking_for_results(teacher):
    while True:
        teacher.send("/stats Set 0")
        await asyncio.sleep(3)


async def latency(url, options):
    """25 answers a second under Telegram's rates, while the worker writes quizzes."""
    work = await open_work(url, 3, answers=options.stored, typed=options.typed)
    async with LocalBotApi() as api, AsyncExitStack() as stack:
        await start_bots(stack, api, url, options, worker=True)
        teacher, idle, random = api.phone(TEACHER, "Teacher"), deque(), Random(1)

        def quizzes():
            return sum(message.text.endswith(": done.") for message in teacher.received)

        chores = [asyncio.create_task(keep_generating(teacher, quizzes))]
        if options.stored:
            chores.append(asyncio.create_task(keep_asking_for_results(teacher)))
        crowd = Crowd(api, LEARNERS, work, ready=idle.append)
        crowd.begin()
        await teacher.wait_for(lambda: quizzes() and len(idle) == LEARNERS, 300)
        await asyncio.sleep(1)
        for name, gap in (("even", lambda: 1 / 25), ("random", lambda: random.expovariate(25))):
            crowd.waits.clear()
            before, due, answers = quizzes(), time.perf_counter(), int(25 * options.seconds)
            for _ in range(answers):
                due += gap()
                await asyncio.sleep(due - time.perf_counter())
                idle.popleft().answer()
            await crowd.reach(answers)
            cuts = statistics.quantiles([1000 * wait for wait in crowd.waits], n=100)
            print(
                f"At {name} intervals: median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, "
                f"p99 {cuts[98]:.0f} ms; {quizzes() - before} quizzes were written meanwhile"
            )
        for chore in chores:
            assert chore.cancel(), chore.exception()
        print(f"{sum(call.status == 429 for call in api.calls)} replies were 429")


async def push(url, options):
    learners, arrivals = 1000, []
    async with school.new_school(url, learners) as (visit, _):
        await school.add_set(visit, "Rivers")
    async with LocalBotApi() as api, AsyncExitStack() as stack:
        await start_bots(stack, api, url, options)
        crowd = Crowd(api, learners, [])

        def note(call):
            if call.params.get("chat_id") in crowd.learners and call.status == 200:
                arrivals.append(time.perf_counter())

        api.watchers.append(note)
        teacher = api.phone(TEACHER, "Teacher")
        teacher.send("/push Rivers to Year")
        await teacher.wait_for(lambda: len(arrivals) == learners, 120)
    rate = (learners - 1) / (arrivals[-1] - arrivals[0])
    busiest = max(sum(at <= other < at + 1 for other in arrivals) for at in arrivals)
    print(
        f"{learners} learners at {rate:.1f} a second, {rate / limits.MESSAGES_PER_SECOND:.0%} of "
        f"the limit; at most {busiest} in one second; "
        f"{sum(call.status == 429 for call in api.calls)} replies were 429"
    )


async def memory(url, options):
    work = await open_work(url, 25, typed=options.typed)
    async with LocalBotApi(rate_limits=False) as api, AsyncExitStack() as stack:
        bot, *_ = await start_bots(stack, api, url, options, **NO_LIMITS)
        crowd = Crowd(api, LEARNERS, work)
        crowd.begin()
        for answers in (1000, *range(20_000, 100_001, 20_000)):
            await crowd.reach(answers, 600)
            used = psutil.Process(bot.process.pid).memory_info().rss / 2**20
            print(f"After {answers:7,} answers: {used:.0f} MB")


async def footprint(url, options):
    """The memory of each process, once it has done each kind of its work."""
    await open_work(url, 0, answers=max(options.stored, LEARNERS * school.ITEMS))
    async with LocalBotApi(rate_limits=False) as api, AsyncExitStack() as stack:
        (bot,) = await start_bots(stack, api, url, options, worker=True, **NO_LIMITS)
        teacher = api.phone(TEACHER, "Teacher")
        teacher.send_file("Text.txt", inputs.text(inputs.TEXT_WORDS).encode())
        await teacher.wait_for(lambda: "📄" in teacher.last.text, 300)
        teacher.send("/stats Set 0")
        await teacher.wait_for(lambda: "📊" in teacher.last.text, 300)
        await until_idle(bot.process.pid)
        parent = psutil.Process(bot.process.pid)
        for process in (parent, *parent.children()):
            module = process.cmdline()[process.cmdline().index("-m") + 1]
            print(f"{module}: {process.memory_info().rss / 2**20:,.0f} MB")


async def move(url, options):
    """From SQLite to PostgreSQL, and a backup of that."""
    if not options.postgresql:
        raise click.UsageError("Add --postgresql URL.")
    with TemporaryDirectory() as folder:
        old = f"sqlite:///{folder}/bot.db"
        await open_work(old, 0, answers=options.stored)
        for source, arguments in ((old, ("move", url)), (url, ("backup", f"{folder}/copy.db"))):
            cost, _ = command(*CLOZEBOT, *arguments, CLOZEBOT_DATABASE_URL=source)
            print(f"{arguments[0]}: {cost.seconds:.1f} s, {cost.peak / 2**20:.0f} MB")


async def _measure(options):
    async with school.empty_database(options.postgresql) as url:
        await MEASURES[options.measure](url, options)


MEASURES = {each.__name__: each for each in (throughput, latency, push, memory, footprint, move)}


@click.command(help=__doc__)
@click.argument("measure", type=click.Choice(MEASURES))
@postgresql
@webhook
@click.option("--bots", default=1, help="Processes, on PostgreSQL.")
@click.option("--stored", default=0, help="Answers in the database beforehand.")
@click.option("--typed", is_flag=True, help="Type the answers.")
@click.option("--seconds", default=20.0)
@click.option("--baseline/--no-baseline", default=True)
def main(**options):
    asyncio.run(_measure(SimpleNamespace(**options)))


if __name__ == "__main__":
    main()
