"""How long a short text and a typed answer wait while another teacher's long text is written.

The long text is nearly the longest that the bot takes. The bot and its worker are real processes.
Each time is from a message to the reply that ends it.
"""

import asyncio
import statistics
import time
from collections import defaultdict

import click

from benchmarks import school
from benchmarks.speed import inputs
from bot.demo.api import LocalBotApi
from engine.cloze.limits import MAX_TEXT_CHARACTERS

OTHER_TEACHER = 2
SHORT = "Bees make [honey] from the nectar of flowers. They keep it for the cold [winter]."
# The rules leave these open, so each goes to the worker.
TYPED = ("stream", "creek", "brook", "canal", "lake", "pond", "waterway", "channel", "flood", "sea")
PATIENCE_SECONDS, PAUSE_SECONDS = 100, 1


async def until(phone, phrase):
    await phone.wait_for(lambda: phrase in phone.last.text, PATIENCE_SECONDS)


async def timed(phone, text, reply):
    began = time.perf_counter()
    phone.send(text)
    await until(phone, reply)
    return time.perf_counter() - began


async def measure(prose):
    long_text = (prose * (MAX_TEXT_CHARACTERS // len(prose) + 1))[: MAX_TEXT_CHARACTERS - 1000]
    times = defaultdict(list)
    async with LocalBotApi(rate_limits=False) as api, school.empty_database() as url:
        (work,) = await school.open_work(url, 1, typed=True, learners=1)
        settings = school.NO_LIMITS | {"teachers": f"{school.TEACHER},{OTHER_TEACHER}"}
        async with school.BotProcess(api, url, worker=True, **settings):
            one, other = api.phone(school.TEACHER, "One"), api.phone(OTHER_TEACHER, "Other")
            learner, answered = api.phone(school.FIRST_LEARNER, "Learner"), 0
            await timed(learner, "/todo", "")
            learner.press_data(learner.last, f"start:{work}")

            async def short_jobs(name):
                nonlocal answered
                answered += 1
                typed, reply = TYPED[answered % len(TYPED)], f" {answered + 1} of "
                return await asyncio.gather(
                    timed(other, f"/cloze {name}\n{SHORT}", f"📄 {name}"),
                    timed(learner, typed, reply),
                )

            async def long_job(name):
                await timed(one, f"/cloze {name}", "Paste the text")
                one.press(one.last, "20")
                began = time.perf_counter()
                one.send_file("long.txt", long_text.encode())
                await until(one, "✅")
                return time.perf_counter() - began

            await until(learner, " 1 of ")
            await short_jobs("Warm-up")
            times["alone"] = [await short_jobs(f"Alone {n}") for n in range(3)]
            writing = asyncio.create_task(long_job("Long"))
            await until(one, "working")
            while not writing.done() and answered < len(TYPED):
                times["beside the long text"].append(await short_jobs(f"Beside {answered}"))
                await asyncio.wait([writing], timeout=PAUSE_SECONDS)
            print(f"long text, 20 questions: {await writing:.1f} s")
    for when, pairs in times.items():
        for what, each in zip(
            ("short text", "typed answer"), zip(*pairs, strict=True), strict=True
        ):
            median, most = statistics.median(each), max(each)
            print(f"{what}, {when}: median {median:.2f} s, most {most:.2f} s of {len(each)}")


@click.command(help=__doc__)
def main():
    asyncio.run(measure(inputs.text(10 * inputs.TEXT_WORDS) + "\n\n"))


if __name__ == "__main__":
    main()
