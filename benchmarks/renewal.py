"""Options improve with use: simulated classes take one set through the real bot and worker.

FILE is engine/training/labelled/prose.jsonl.
Each round is a new class. Before each but the first, the teacher taps "Replace and push".

A simulated learner knows an answer with the chance logistic(ability - difficulty), and then picks
any right option. Otherwise they pick by appeal: 1 for a right option, and a log-normal draw for a
wrong one. Besides the file's `valid` words, 4% of all options are secretly right too. Each draw
is seeded by the stem and the option, so that no model can see it.
"""

import asyncio
import math
import os
import tempfile
from random import Random

import click

from benchmarks.options import FILE
from bot.store import material
from engine.items import BLANK
from engine.language.english.forms import variants
from engine.training.datasets import read_examples
from tests.bot.crowd import enrol, own_school, sit
from tests.bot.school import labels

ABILITY_SPREAD, DIFFICULTY_SPREAD, APPEAL_SPREAD = 1.0, 0.5, 1.5
SECRETLY_RIGHT = 0.04
LEAST_RATE = 0.05


class World:
    def __init__(self, seed, examples):
        self.seed, self.chance = seed, Random(seed)
        self.valid = {example.gap.key: set(example.valid) for example in examples}
        self.keys = {}

    def hidden(self, *about):
        return Random(repr((self.seed, *about)))

    def is_right(self, stem, option):
        key = self.keys[stem]
        listed = not self.valid.get(key, set()).isdisjoint(variants(option))
        return (
            option == key or listed or self.hidden("right", stem, option).random() < SECRETLY_RIGHT
        )

    def respond(self, learner, stem, options):
        lead = self.hidden("ability", learner).gauss(0, ABILITY_SPREAD)
        lead -= self.hidden("difficulty", stem).gauss(0, DIFFICULTY_SPREAD)
        right = [option for option in options if self.is_right(stem, option)]
        if self.chance.random() < 1 / (1 + math.exp(-lead)):
            return self.chance.choice(right)
        appeal = [
            1 if option in right else self.hidden(stem, option).lognormvariate(0, APPEAL_SPREAD)
            for option in options
        ]
        return self.chance.choices(options, appeal)[0]


async def play(school, world, number, size):
    """One class's round. Returns each wrong option's stem, text and picks in that class."""
    learners = await enrol(school, f"Class {number}", size)
    teacher = school.teacher
    await teacher.say("/push Words")
    if f"✓ Class {number}" not in labels(teacher.last):
        await teacher.tap(f"Class {number}")
    await teacher.tap("📤 Push")
    if "✨ Replace and push" in labels(teacher.last):
        await teacher.tap("Replace and push")
    picks = {}

    def respond(learner, stem, options):
        picked = world.respond((number, learner), stem, options)
        for option in set(options) - {world.keys[stem]}:
            picks[stem, option] = picks.get((stem, option), 0) + (option == picked)
        return picked

    await sit(school, learners, list(world.keys), respond)
    return picks


async def run(school, world, examples, size, renewals):
    text = "\n\n".join(example.gap.filled(f"[{example.gap.key}]") for example in examples)
    await school.teacher.say("/cloze Words")
    await school.teacher.upload("words.txt", text.encode())
    async with school.database.read() as session:
        world.keys = {
            i.prompt: i.answer for i in await material.current_items(session, 1) if i.options
        }
    print(f"{len(world.keys)} questions, {size} simulated learners a round")
    print("| Round | Wrong options | Picked by under 5% | Second right answers |")
    for number in range(1, renewals + 2):
        picks = await play(school, world, number, size)
        weak = sum(count < LEAST_RATE * size for count in picks.values())
        right = sum(world.is_right(*option) for option in picks)
        print(
            f"| {number} | {len(picks)} | {weak} ({weak / len(picks):.0%}) | {right} |", flush=True
        )


async def _in_own_school(folder, *arguments):
    os.environ["CLOZEBOT_MODELS_DIR"] = folder
    async with own_school(f"{folder}/bot.db") as school:
        school.start_worker()
        await run(school, *arguments)


@click.command(help=__doc__)
@click.argument("file", type=FILE)
@click.option("--questions", default=40)
@click.option("--learners", default=60)
@click.option("--renewals", default=3)
@click.option("--seed", default=0)
def main(file, questions, learners, renewals, seed):
    gaps = [e for e in read_examples(file) if BLANK in e.gap.stem and e.gap.language == "en"]
    examples = Random(seed).sample(gaps, questions)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_in_own_school(folder, World(seed, examples), examples, learners, renewals))


if __name__ == "__main__":
    main()
