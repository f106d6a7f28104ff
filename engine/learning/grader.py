"""Add trees to the judge of meaning, from the answers that teachers accepted or rejected."""

import random
from collections.abc import Sequence
from pathlib import Path

import lightgbm
import numpy as np

from engine.distractors.trees import Trees
from engine.grading.judge import judge
from engine.grading.meaning import MeaningJudge
from engine.grading.meaning.classifier import SHIPPED, Classifier
from engine.grading.normalise import answer_key, normalised
from engine.grading.verdict import ACCEPTED
from engine.language import LANGUAGES
from engine.learning.contest import Contest, Held, Reliability
from engine.learning.evidence import Decided, is_held_out
from engine.training.meaning import SETTINGS, described
from engine.training.meaning_examples import Example, examples, labelled

NAME = "Grader"
CHECK = "check-grader.tsv"
ROUNDS = 60
# Teachers see only what the judge refused. So that it does not drift on everything else, it is
# held to what it says now of some of its first examples.
REHEARSED = 600
DECISION_WEIGHT = 3.0


def _open_to_meaning(decided: Decided) -> bool:
    """What the rules settle, such as a slip that a teacher forgave, never reaches the trees."""
    language = decided.language
    return (
        language in LANGUAGES and not judge(decided.card, decided.typed, language=language).settled
    )


def continued(shipped: Classifier, decisions: Sequence[Example]) -> Classifier:
    names = shipped.trees.names
    decided, rows = described(decisions)
    _, rehearsed = described(random.Random(0).sample(examples(), REHEARSED))
    values = np.array([[row[name] for name in names] for row in (*rows, *rehearsed)])
    labels = np.asarray(shipped.trees.booster.predict(values, num_threads=1))
    labels[: len(rows)] = [answer.right for answer in decided]
    weights = np.where(np.arange(len(values)) < len(rows), DECISION_WEIGHT, 1)
    data = lightgbm.Dataset(values, labels, weight=weights, feature_name=names)
    settings = SETTINGS | {"objective": "cross_entropy"}
    booster = lightgbm.train(settings, data, ROUNDS, init_model=shipped.trees.booster)
    return Classifier(Trees(booster), shipped.calibration)


def _accepts(classifier: Classifier, answers: Sequence[Example]) -> list[bool]:
    served = MeaningJudge(classifier)
    return [served.judge(a.card, a.typed, language=a.language).verdict in ACCEPTED for a in answers]


def reliability(classifier: Classifier) -> Reliability:
    """Wrong answers that it accepts, and right ones."""
    check = list(labelled(CHECK))
    passed = [a.right for a, said in zip(check, _accepts(classifier, check), strict=True) if said]
    return Reliability(harmful=passed.count(False), useful=passed.count(True))


def compete(decisions: Sequence[Decided], serving: Path | None) -> Contest:
    answers = [
        Example(normalised(d.card.answer), d.language, d.card, answer_key(d.typed), d.right)
        for d in decisions
        if _open_to_meaning(d)
    ]
    training = [answer for answer in answers if not is_held_out(answer.group)]
    held_out = [answer for answer in answers if is_held_out(answer.group)]
    contest = Contest()
    if not contest.has_enough(NAME, (a.group for a in training), (a.group for a in held_out)):
        return contest
    old, new = Classifier.load(serving or SHIPPED), continued(Classifier.load(), training)
    verdicts = zip(held_out, _accepts(old, held_out), _accepts(new, held_out), strict=True)
    held = [Held(a.group, before == a.right, after == a.right) for a, before, after in verdicts]
    if contest.judge(NAME, held, lambda: (reliability(Classifier.load()), reliability(new))):
        contest.write = new.save
    return contest
