"""What must not change a model: one nuisance, misleading records, and a run that is killed.

Simulated learners, who fall for the rarest option, answer through the real bot. Each training run
is the real command in a process of its own. Exits with 1 if a safeguard fails.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

import click

from bot.classroom.evidence import about_answers, about_options
from engine.distractors.generator import Generator
from engine.distractors.serving import serving_generator
from engine.language.english.lexicon import zipf
from engine.learning.evidence import is_held_out
from tests.bot.crowd import own_school
from tests.bot.term import Term


async def train(school, *, killed_after=None):
    """The command's exit status, and the seconds that it took."""
    os.environ["CLOZEBOT_DATABASE_URL"] = school.database_url
    command = (sys.executable, "-m", "bot", "train", "ranker", "--from-answers")
    start, run = time.monotonic(), await asyncio.create_subprocess_exec(*command)
    try:
        await asyncio.wait_for(run.wait(), killed_after)
    except TimeoutError:
        run.kill()
    return await run.wait(), time.monotonic() - start


async def evidence(school):
    async with school.database.read() as session:
        return await about_options(session), await about_answers(session)


def serving():
    """A digest of the trees that a worker would load now."""
    return serving_generator().version


def show(claim, holds):
    print(f"{'holds' if holds else 'FAILS'}: {claim}\n", flush=True)
    return holds


async def check(folder, questions):
    os.environ["CLOZEBOT_MODELS_DIR"] = str(folder / "models")
    shipped, results = Generator.load().version, []
    async with own_school(folder / "first.db") as school:
        term = Term(school, questions)
        await term.teach()
        before, marks = await evidence(school), await term.marks()
        await term.be_a_nuisance()
        same = await evidence(school) == before and await term.marks() == marks
        results.append(show(f"a nuisance changes no evidence and none of {len(marks)} marks", same))

        _, seconds = await train(school)
        learned = serving()
        results.append(show(f"a better model serves, after {seconds:.0f} s", learned != shipped))

        status, seconds = await train(school, killed_after=0.1 * seconds)
        claim = f"a run killed after {seconds:.0f} s leaves that model serving"
        results.append(show(claim, status < 0 and serving() == learned))

    async with own_school(folder / "second.db") as school:
        # Only where it is learned from does this class fall for the commonest word instead.
        await Term(school, questions).teach(
            lambda e: (min if is_held_out(e.gap.key) else max)(e.distractors, key=zipf)
        )
        status, _ = await train(school)
        results.append(show("a worse model is refused", status == 0 and serving() == learned))
    return all(results)


@click.command(help=__doc__)
@click.option("--questions", default=120)
def main(questions):
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(check(Path(scratch), questions)))


if __name__ == "__main__":
    main()
