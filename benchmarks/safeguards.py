"""What must not change a model: one nuisance, misleading records, and a run that is killed.

    python -m benchmarks.safeguards [--questions 120]

Simulated learners, who fall for the rarest option, answer through the real bot. Each training run
is the real command in a process of its own. Exits with 1 if a safeguard fails.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from engine.distractors.generator import Generator
from engine.language.english.lexicon import zipf
from engine.learning.evidence import is_held_out
from engine.versions import Model, Versions
from tests.bot.crowd import own_school
from tests.bot.term import Term


async def train(school, models, *, killed_after=None):
    os.environ.update(CLOZEBOT_DATABASE_URL=school.database_url, CLOZEBOT_MODELS_DIR=str(models))
    command = (sys.executable, "-m", "bot", "train", "ranker", "--from-answers")
    run = await asyncio.create_subprocess_exec(*command)
    try:
        return await asyncio.wait_for(run.wait(), killed_after)
    except TimeoutError:
        run.kill()
        return await run.wait()


def serving():
    """A digest of the trees that a worker would load now."""
    return Generator.load(Versions(Model.RANKER).serving_folder()).version


def show(claim, holds):
    print(f"{'holds' if holds else 'FAILS'}: {claim}\n", flush=True)
    return holds


async def main(folder, questions):
    shipped, results = Generator.load().version, []
    async with own_school(folder / "first.db") as school:
        term = Term(school, questions)
        await term.teach()
        start = time.monotonic()
        await train(school, folder / "without")
        seconds, learned, marks = time.monotonic() - start, serving(), await term.marks()
        results.append(show(f"a better model serves, after {seconds:.0f} s", learned != shipped))

        evidence = Versions(Model.RANKER).state.tried
        await term.be_a_nuisance()
        for share in (0.05, 0.3):
            status = await train(school, folder / "with", killed_after=share * seconds)
            claim = f"a run killed after {share * seconds:.0f} s leaves the old model serving"
            results.append(show(claim, status < 0 and serving() == shipped))
        await train(school, folder / "with")
        same = Versions(Model.RANKER).state.tried == evidence and serving() == learned
        results.append(show("with the nuisance, evidence and trees are the same bytes", same))
        results.append(show(f"and so are the {len(marks)} marks", await term.marks() == marks))

    async with own_school(folder / "second.db") as school:
        # Only where it is learned from does this class fall for the commonest word instead.
        await Term(school, questions).teach(
            lambda e: (min if is_held_out(e.gap.key) else max)(e.distractors, key=zipf)
        )
        status = await train(school, folder / "with")
        results.append(show("a worse model is refused", status == 0 and serving() == learned))
    return all(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=120)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch), parser.parse_args().questions)))
