"""Retrain the three models that choose options, and let each challenge the one that serves."""

import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.cloze.limits import DISTRACTORS_PER_QUESTION, MAX_KEY_CHARACTERS
from engine.distractors.clues import BATCH
from engine.distractors.gate import GATE_FILE
from engine.distractors.generator import SHIPPED, Generator
from engine.distractors.options import APPEAL_FILE
from engine.distractors.ranker import RANKER_FILE
from engine.distractors.trees import Trees
from engine.language import LANGUAGES
from engine.learning import gate, lessons, ordering
from engine.learning.contest import Contest, Held, Reliability
from engine.learning.evidence import Edited, Shown, is_held_out
from engine.learning.lessons import Lesson
from engine.learning.ordering import agreement
from engine.learning.relevance import Graded, graded, marked
from engine.progress import progress
from engine.training.datasets import listed, read_examples

CHECK = Path(__file__).parents[1] / "training" / "labelled" / "check.jsonl"
LABELS = ("valid", "doubtful", "distractors", "dull", "unusable")
MOST_QUESTIONS = 5000  # The newest
# In points of `harmful`. Any retraining changes a third of the options on the check, of which a
# dozen at most are right, so two more or fewer is chance.
LEEWAY = 1.0


@dataclass(frozen=True)
class Part:
    name: str
    file: str
    languages: Collection[str]
    describe: Callable[[Sequence[Graded], Generator, list[str]], list[Lesson]]
    continued: Callable[[Trees, Sequence[Lesson]], Trees]

    def can_learn(self, question: Graded) -> bool:
        """Rules write the options for numbers."""
        gap = question.gap
        is_word = len(gap.key) <= MAX_KEY_CHARACTERS and not any(map(str.isdigit, gap.key))
        return is_word and gap.language in self.languages


GATE = Part("Gate", GATE_FILE, LANGUAGES, lessons.for_gate, gate.continued)
RANKER = Part("Ranker", RANKER_FILE, ["en"], lessons.for_ranker, ordering.continued)
APPEAL = Part("Appeal", APPEAL_FILE, LANGUAGES, lessons.for_gate, ordering.continued)


def _save(learned: Mapping[str, Trees], folder: Path) -> None:
    for file in SHIPPED.iterdir():
        shutil.copyfile(file, folder / file.name)
    for name, trees in learned.items():
        trees.save(folder / name)


def reliability(learned: Mapping[str, Trees], languages: Collection[str]) -> Reliability:
    """The percentage of served options that are right, and the questions that get three.

    The percentage is of those that have a label, so that a model gains nothing by leaving them.
    """
    check = [example for example in read_examples(CHECK) if example.gap.language in languages]
    with TemporaryDirectory() as folder:
        _save(learned, Path(folder))
        generator = Generator.load(Path(folder))
        offers = [
            options
            for start in progress("Checking", range(0, len(check), BATCH), unit="batches")
            for options in generator.offer([e.gap for e in check[start : start + BATCH]])
        ]
    right = [
        option.text in example.valid
        for example, options in zip(check, offers, strict=True)
        for option in options
        if any(option.text in listed(example.row, label) for label in LABELS)
    ]
    whole = sum(len(options) == DISTRACTORS_PER_QUESTION for options in offers)
    return Reliability(harmful=round(100 * sum(right) / max(len(right), 1), 1), useful=whole)


def compete(shown: Sequence[Shown], edits: Sequence[Edited], serving: Path | None) -> Contest:
    """Each part continues the shipped one, so that no error is handed down the versions."""
    contest, picked = Contest(), graded(shown, edits)
    # Checking a language that no class here learns would download its models.
    languages = {"en", *(each.gap.language for each in shown), *(e.gap.language for e in edits)}
    first = {part.file: Trees.load(SHIPPED / part.file) for part in (GATE, RANKER, APPEAL)}
    learned = {name: Trees.load(serving / name) for name in first} if serving else first

    as_shipped = cache(lambda: reliability({}, languages))

    def check(new: Mapping[str, Trees]) -> tuple[Reliability, Reliability]:
        return as_shipped(), reliability(new, languages)

    generator = Generator.load()
    for part, given in ((GATE, marked(edits)), (RANKER, picked), (APPEAL, picked)):
        questions = list(filter(part.can_learn, given))[-MOST_QUESTIONS:]
        training = [q for q in questions if not is_held_out(q.gap.key)]
        held_out = [q for q in questions if is_held_out(q.gap.key) and q.is_ordered]
        keys = ([question.gap.key for question in side] for side in (training, held_out))
        if not contest.has_enough(part.name, *keys):
            continue
        shipped = first[part.file]
        old = learned[part.file]
        new = part.continued(shipped, part.describe(training, generator, shipped.names))
        unseen = part.describe(held_out, generator, shipped.names)
        held = [
            Held(question.gap.key, agreement(old, lesson).mean(), agreement(new, lesson).mean())
            for question, lesson in zip(held_out, unseen, strict=True)
        ]
        if contest.judge(part.name, held, partial(check, learned | {part.file: new}), LEEWAY):
            learned = learned | {part.file: new}
            contest.write = partial(_save, learned)
    return contest
