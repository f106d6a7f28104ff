"""Times the bot through chat, as real processes against the local Bot API.

    python -m benchmarks.chat [--answers 1000000]

The database is filled with simulated learners' answers: 10,000 for each set.
"""

import argparse
import asyncio
import time
from functools import partial

import psutil

from benchmarks import school
from benchmarks.school import FIRST_LEARNER, NO_LIMITS, TEACHER, BotProcess
from bot.demo.api import LocalBotApi

LEARNERS = 500


async def timed(phone, act, phrase):
    before, start = (phone.last.id, phone.last.text), time.perf_counter()
    act()
    await phone.wait_for(
        lambda: (phone.last.id, phone.last.text) != before and phrase in phone.last.text, 60
    )
    return time.perf_counter() - start


async def measure(api, bot, started):
    teacher, learner = api.phone(TEACHER, "Teacher"), api.phone(FIRST_LEARNER, "Learner")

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
    for count in (2000, 20_000):
        rows = "\n".join(f"Wort {n},word {n}" for n in range(count)).encode()
        seconds = await timed(teacher, partial(teacher.send_file, f"{count}.csv", rows), "📄")
        print(f"{f'A file of {count:,} cards to its preview':44}{seconds:7.2f} s")
    worker, reporter = sorted(bot.children(), key=psutil.Process.create_time)
    for name, process in (("bot", bot), ("worker", worker), ("process for reports", reporter)):
        print(f"{f'Memory of the {name}':44}{process.memory_info().rss / 2**20:7.0f} MB")


async def main(answers):
    async with school.empty_database() as url, LocalBotApi(rate_limits=False) as api:
        async with school.new_school(url, LEARNERS, answers):
            pass
        started = time.perf_counter()
        async with BotProcess(api, url, worker=True, **NO_LIMITS) as bot:
            await measure(api, psutil.Process(bot.process.pid), started)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    asyncio.run(main(parser.parse_args().answers))
