from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from engine.items import Gap
from engine.learning.evidence import Edited, Shown, tally
from engine.learning.readers import LUCK, Pick, by_readers
from engine.learning.relevance import graded

GAP = Gap("Bees make ____.", "honey")


def relevance(**picks):
    return graded([Shown(GAP, picks)])[0]


def test_few_picks_are_shrunk_more_than_many():
    few, many = relevance(milk=2, silk=0), relevance(milk=20, silk=0)
    assert 0.5 < few.labels["milk"] < many.labels["milk"] < 1
    assert few.weight < many.weight


def test_relevance_is_relative_to_the_options_shown_together():
    assert relevance(milk=5, silk=1).labels["milk"] > 0.5
    assert relevance(milk=5, jam=15).labels["milk"] < 0.5


def test_a_question_that_everyone_got_right_teaches_nothing():
    assert graded([Shown(GAP, {"milk": 0, "silk": 0})]) == []


@given(st.lists(st.integers(0, 500), min_size=2, max_size=7).filter(any))
def test_relevance_keeps_the_order_of_the_picks(counts):
    found = [*relevance(**{f"option {n}": c for n, c in enumerate(counts)}).labels.values()]
    assert sum(found) == pytest.approx(1)
    assert sorted(counts) == [count for _, count in sorted(zip(found, counts, strict=True))]


def test_a_swapped_option_ranks_below_the_kept_and_the_teachers_own():
    [question] = graded([], [Edited(GAP, written=("jam",), kept=("milk",), swapped=("silk",))])
    assert sorted(question.labels, key=question.labels.get) == ["silk", "milk", "jam"]


def test_what_may_be_right_is_graded_in_no_version():
    shown = [
        Shown(GAP, {"wax": 9, "milk": 1, "silk": 0}, suspects=("wax",)),
        Shown(GAP, {"wax": 2, "combs": 8, "milk": 1, "jam": 3}),
    ]
    edit = Edited(GAP, kept=("wax", "milk"), swapped=("silk",), also_right=("combs",))
    assert [set(question.labels) for question in graded(shown, [edit])] == [
        {"milk", "silk"},
        {"milk", "jam"},
        {"milk", "silk"},
    ]


@given(st.integers(1, 3000), st.floats(0, 1), st.integers(2, 8))
def test_a_learner_counts_once_luck_is_ruled_out(answered, share, options):
    right = round(share * answered)
    picks = [Pick(1, item, "", item < right, options) for item in range(answered)]
    assert bool(by_readers(picks)) == (binom.sf(right - 1, answered, 1 / options) < LUCK)


def picks_of_a_class():
    """On item 0 the strongest third picks "wax", and the weakest "milk"."""
    picks = []
    for learner in range(12):
        option = ("milk", "honey", "wax")[learner // 4]
        picks.append(Pick(learner, 0, option, option == "honey", 4))
        picks += [Pick(learner, item, "", item <= 25 + learner, 4) for item in range(1, 41)]
    return picks


def test_the_option_of_the_strongest_learners_is_suspect_and_that_of_the_weakest_is_not():
    [shown] = tally(picks_of_a_class(), {0: (GAP, ["milk", "silk", "wax"])})
    assert shown == Shown(GAP, {"milk": 4, "silk": 0, "wax": 4}, suspects=("wax",))


def test_hardly_any_random_tapper_is_counted():
    chance = Random(0)
    picks = [
        Pick(n, item, "", chance.random() < 0.25, 4) for n in range(2000) for item in range(40)
    ]
    assert len({pick.learner for pick in by_readers(picks)}) <= 6


def test_a_few_learners_alone_teach_nothing():
    picks = [pick for pick in picks_of_a_class() if pick.learner < 4]
    assert tally(picks, {0: (GAP, ["milk", "silk", "wax"])}) == []


def a_term(chance, is_right):
    """Thirty learners answer 120 questions, each right with the chance that `is_right` gives."""
    return [
        Pick(learner, item, "", chance.random() < is_right(learner, item), 4)
        for item in range(120)
        for learner in range(30)
    ]


@pytest.mark.parametrize("stretch", [range(90, 120), range(40, 70)], ids=["at the end", "between"])
def test_a_reader_who_taps_at_random_for_a_while_counts_only_while_reading(stretch):
    def is_tapping(learner, item):
        return learner < 10 and item in stretch

    picks = a_term(Random(0), lambda *who: 0.25 if is_tapping(*who) else 0.85)
    tapped = [is_tapping(pick.learner, pick.item) for pick in by_readers(picks)]
    assert tapped.count(True) < 0.25 * 10 * len(stretch)
    assert tapped.count(False) > 0.97 * (len(picks) - 10 * len(stretch))


def test_a_set_that_the_whole_class_finds_hard_still_counts():
    picks = a_term(Random(0), lambda _, item: 0.25 if item >= 90 else 0.85)
    assert sum(pick.item >= 90 for pick in by_readers(picks)) > 0.95 * 30 * 30
