"""A term's records to retrain from: simulated learners on the real bot."""

from pathlib import Path
from random import Random

from bot.store import answers
from engine.items import Distractor, Question
from engine.language.english.lexicon import zipf
from engine.training import datasets
from tests.bot.crowd import add_set, enrol, options_on, press, sit
from tests.bot.school import code_in, labels

PROSE = Path(datasets.__file__).with_name("labelled") / "prose.jsonl"
CARDS = {"der Hund": "the dog", "das Pferd": "the horse", "der Fluss": "the river"}
GUESSES = ["the pony", "the hound", "the stream", "the brook", "asdf", "the dgo"]
LEARNERS = 12


def rarest(example):
    return min(example.distractors, key=zipf)


class Term:
    """But for its strongest third, the class falls for the `lure` of every third question."""

    def __init__(self, school, questions):
        self.school = school
        examples = {e.gap.key: e for e in datasets.read_examples(PROSE) if e.gap.key.isalpha()}
        self.examples = {e.gap.stem: e for e in list(examples.values())[:questions]}

    async def teach(self, lure=rarest):
        def pick(learner, stem, _options):
            example = self.examples[stem]
            errs = learner >= LEARNERS // 3 and (learner + list(self.examples).index(stem)) % 3 == 0
            return lure(example) if errs else example.gap.key

        def type_in(learner, prompt, _options):
            return CARDS[prompt] if learner % 3 else GUESSES[learner // 6]

        teacher = self.school.teacher
        self.learners = await enrol(self.school, "8a", LEARNERS)
        self.code = code_in(next(m for m in teacher.phone.received if "?start=" in m.text))
        questions = [
            Question(stem, e.gap.key, tuple(Distractor(text, "test") for text in e.distractors))
            for stem, e in self.examples.items()
        ]
        await add_set(self.school, "Words", questions)
        await teacher.say("/push Words to 8a")
        await sit(self.school, self.learners, list(self.examples), pick)
        await teacher.say("/vocab Cards\n" + "\n".join(map(" = ".join, CARDS.items())))
        await teacher.say("/push Cards to 8a")
        await sit(self.school, self.learners, list(CARDS), type_in)

    async def be_a_nuisance(self, seed=0):
        """A latecomer taps at random, types guesses, and appeals every one of them."""
        chance, learner = Random(seed), await self.school.join(self.code, "Nuisance")
        for name, stems in (("Words", self.examples), ("Cards", CARDS)):
            work = await learner.say("/todo")
            await learner.tap(next(label for label in labels(work) if name in label))
            for _ in stems:
                await self._guess(learner, chance)

    async def _guess(self, learner, chance):
        self.school.wait(seconds=2)
        if options := options_on(learner.last):
            press(learner, chance.choice(options))
            await self.school.settle()
            return
        await learner.say(chance.choice(GUESSES))
        if any("Accept as correct" in label for label in labels(learner.last)):
            await learner.tap("Accept as correct")

    async def marks(self):
        """Every mark of the class, but for the latecomer's."""
        async with self.school.database.read() as session:
            return [
                (marked.answer.id, marked.verdict, marked.mark)
                for learner in self.learners
                for marked in await answers.by_person(session, learner.phone.user_id)
            ]
