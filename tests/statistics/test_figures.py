import csv
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from engine.statistics.figures import AskedItem, GivenAnswer, analyse
from engine.statistics.flags import Flag
from engine.statistics.measures import wilson_interval
from tests.statistics.simulated import OPTIONS, SECOND_RIGHT, WRONG_KEY, simulate

CHOICE = AskedItem(1, 1, "Pick", "key", OPTIONS)


def of_marks(*rows):
    """Figures from a row of marks for each learner, with None for an item not answered."""
    items = [AskedItem(n, n + 1, "?", "!") for n in range(len(rows[0]))]
    answers = [
        GivenAnswer(learner, item, str(mark), mark)
        for learner, row in enumerate(rows)
        for item, mark in enumerate(row)
        if mark is not None
    ]
    return analyse(items, answers)


def of_picks(**picks):
    texts = [text for text, count in picks.items() for _ in range(count)]
    answers = [GivenAnswer(n, 1, text, text == "key") for n, text in enumerate(texts)]
    return analyse([CHOICE], answers).items[0]


def flagged(item, flag):
    return [response.text for response in item.responses if response.flag is flag]


def test_facility_and_discrimination_are_moodles(shared):
    folder = shared / "files/moodle-statistics"
    states, expected = (
        list(csv.DictReader((folder / name).read_text().splitlines()))
        for name in ("mdl_question_states.csv", "expected.csv")
    )
    worth = {int(row["slot"]): float(row["maxmark"]) for row in states}
    # One question is worth 8 marks. Scaling all alike keeps the weights, and so the correlations.
    scale = max(worth.values())
    seen, answers = dict.fromkeys(worth, 0), []
    for row in states:
        slot = int(row["slot"])
        answers.append(GivenAnswer(seen[slot], slot, row["mark"], float(row["mark"]) / scale))
        seen[slot] += 1
    figures = analyse([AskedItem(slot, slot, "?", "!") for slot in worth], answers)
    items = {item.item.id: item for item in figures.items}
    assert (figures.learners, len(expected)) == (22, 13)
    for row in expected:
        slot = int(row["slot"])
        facility = items[slot].facility * scale / worth[slot]
        assert 100 * facility == pytest.approx(float(row["facility_percent"]))
        assert 100 * items[slot].discrimination == pytest.approx(float(row["discrimination_index"]))
    assert items[1].discrimination is None


def test_options_are_counted_with_the_key_first():
    item = of_picks(key=3, a=1, b=6)
    assert (item.shown, item.right, item.facility, item.small) == (10, 3, 0.3, True)
    assert [(each.text, each.picks, each.rate) for each in item.responses] == [
        ("key", 3, 0.3),
        ("b", 6, 0.6),
        ("a", 1, 0.1),
        ("c", 0, 0),
    ]
    assert item.most_misleading.text == "b"
    assert of_picks(key=5).most_misleading is None


def test_an_unanswered_item_has_options_but_no_figures():
    figures = analyse([CHOICE], [])
    [item] = figures.items
    assert (figures.learners, figures.alpha, figures.hardest) == (0, None, [])
    assert (item.facility, item.discrimination) == (None, None)
    assert [(each.rate, each.interval) for each in item.responses] == [(None, None)] * 4


def test_a_typo_earns_half_and_is_not_counted_right():
    [item] = of_marks([1], [0.5], [0.5], [0]).items
    assert (item.right, item.facility) == (1, 0.5)


def test_repeats_and_answers_to_other_items_are_left_out():
    answers = [GivenAnswer(1, 1, "a", 0), GivenAnswer(1, 1, "key", 1), GivenAnswer(2, 9, "key", 1)]
    figures = analyse([CHOICE], answers)
    assert (figures.learners, figures.items[0].shown, figures.items[0].right) == (1, 1, 0)


def test_hardest_come_first_unless_few_have_reached_them():
    figures = of_marks([1, 1, 0, None], *[[1, 0, None, None]] * 7)
    assert [item.item.number for item in figures.hardest] == [2, 1, 3]


def test_a_learner_who_stopped_early_is_not_taken_for_weak():
    figures = of_marks([1, 1, None, None, None], [1] * 5, [0, 0, 1, 1, 0], [0, 0, 0, 1, 0])
    assert figures.items[0].discrimination > 0.9
    assert (figures.learners, figures.finished) == (4, 3)


def test_rounding_does_not_pass_for_variance():
    figures = of_marks([1, 0.1, 0.2], [0, 0.2, 0.1], [1, 0.3, 0])
    assert figures.items[0].discrimination is None


@given(st.integers(0, 1000), st.integers(1, 12), st.integers(2, 6))
def test_discrimination_and_alpha_agree_with_numpy(seed, learners, length):
    marks = np.random.default_rng(seed).choice([0, 0.5, 1], (learners, length))
    totals = marks.sum(axis=1)
    figures = of_marks(*marks.tolist())
    for item, column in zip(figures.items, marks.T, strict=True):
        rest = totals - column
        expected = np.corrcoef(column, rest)[0, 1] if column.var() and rest.var() else None
        assert item.discrimination == pytest.approx(expected)
    alpha = None
    if totals.var():
        alpha = length / (length - 1) * (1 - marks.var(axis=0).sum() / totals.var())
    assert figures.alpha == pytest.approx(alpha)


@given(st.integers(0, 300), st.integers(0, 300))
def test_the_interval_is_wilsons(picks, others):
    shown = picks + others or 1
    expected = binomtest(picks, shown).proportion_ci(method="wilson")
    assert wilson_interval(picks, shown) == pytest.approx(tuple(expected))


def test_an_unpicked_option_is_flagged_only_after_enough_attempts():
    assert flagged(of_picks(key=10, a=5, b=4), Flag.UNPICKED) == []
    assert flagged(of_picks(key=10, a=5, b=5), Flag.UNPICKED) == ["c"]
    assert flagged(of_picks(a=10, b=5, c=5), Flag.UNPICKED) == []


@pytest.mark.parametrize(("astray", "at_least"), [(SECOND_RIGHT, 0.4), (WRONG_KEY, 0.85)])
def test_an_option_that_is_really_right_is_flagged(astray, at_least):
    rng = random.Random(3)
    items = [analyse(*simulate(rng, 90, 10, astray=astray)).items[0] for _ in range(100)]
    assert np.mean(["a" in flagged(item, Flag.STRONGEST) for item in items]) >= at_least


def test_options_that_merely_tempt_are_seldom_flagged():
    rng = random.Random(4)
    items = [item for _ in range(200) for item in analyse(*simulate(rng, 30, 10)).items]
    assert sum(len(flagged(item, Flag.STRONGEST)) for item in items) / (3 * len(items)) < 0.015


def test_alpha_takes_an_items_versions_for_one_item():
    rows = [(1, 1, 1), (1, 0, 1), (0, 0, 1), (0, 0, 0)]
    items = [AskedItem(n, min(n, 2), "", "a") for n in range(4)]
    answers = [
        GivenAnswer(learner, n + (n == 2 and learner % 2), "a", mark)
        for learner, row in enumerate(rows)
        for n, mark in enumerate(row)
    ]
    assert analyse(items, answers).alpha == pytest.approx(0.75)
