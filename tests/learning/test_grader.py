from datetime import UTC, datetime
from functools import partial

import pytest

from engine.grading.meaning import MeaningJudge
from engine.grading.normalise import normalised
from engine.grading.verdict import Verdict
from engine.items import Card
from engine.learning import grader
from engine.learning.contest import retrain
from engine.learning.evidence import Decided, is_held_out
from engine.training.meaning_examples import labelled
from engine.versions import Model, Versions

NEAR_MISSES = [e for e in labelled("meanings.tsv") if e.language == "en" and not e.right][::2]


@pytest.fixture(autouse=True)
def little_rehearsal(monkeypatch):
    monkeypatch.setattr(grader, "REHEARSED", 150)


def learn(decisions):
    compete = partial(grader.compete, decisions)
    return "\n".join(retrain(Model.GRADER, decisions, compete, datetime.now(UTC), unattended=False))


def accepted(decisions):
    judge = MeaningJudge.load()
    verdicts = [judge.judge(d.card, d.typed, language=d.language).verdict for d in decisions]
    return verdicts.count(Verdict.SYNONYM)


def test_the_judge_learns_where_teachers_are_lenient_and_can_be_rolled_back():
    """These teachers take a related word if the card has no prompt to tell it from the answer."""
    lenient = [Decided("en", Card("", e.card.answer), e.typed, True) for e in NEAR_MISSES]
    strict = [Decided("en", e.card, e.typed, False) for e in NEAR_MISSES]
    unseen = [d for d in lenient if is_held_out(normalised(d.card.answer))]
    before, version = accepted(unseen), MeaningJudge.load().version
    assert "Version 1 of the grader serves" in learn(lenient + strict[::3])
    assert accepted(unseen) > before + 5
    assert MeaningJudge.load().version != version
    Versions(Model.GRADER).roll_back()
    assert (accepted(unseen), MeaningJudge.load().version) == (before, version)


def test_a_judge_that_learns_to_accept_anything_is_refused():
    report = learn([Decided("en", e.card, e.typed, True) for e in NEAR_MISSES])
    assert "refused, as it is less reliable" in report
    assert Versions(Model.GRADER).all() == []


def test_forgiven_slips_teach_nothing():
    slips = [Decided("en", e.card, e.card.answer + "x", True) for e in NEAR_MISSES]
    assert "too little to learn from" in learn(slips)
