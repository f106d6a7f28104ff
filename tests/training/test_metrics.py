import json
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.training.metrics import estimate, item_scores, mean_scores

WORDS = st.sampled_from([f"word{number}" for number in range(14)])
GOLD = st.sets(WORDS, min_size=1, max_size=5)


def test_cdgps_predictions_score_as_published(shared):
    path = shared / "data/distractors/dgen/cdgp_scibert_predictions.jsonl"
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    scores = mean_scores([r["generations"] for r in rows], [r["distractors"] for r in rows])
    names = ["P@1", "F1@3", "MRR", "NDCG@10 (papers)", "NDCG@10 (textbook)"]
    assert [round(scores[name], 2) for name in names] == [13.13, 12.23, 25.12, 34.17, 19.25]


def test_a_worked_item():
    scores = item_scores(["oak", "Elm", "fir", "ash"], ["elm", "ash", "yew", "box"])
    ideal = 1 + 1 / log2(3) + 1 / 2 + 1 / log2(5)
    assert scores == pytest.approx(
        {
            "P@1": 0,
            "P@3": 100 / 3,
            "R@3": 25,
            "F1@3": 200 / 7,
            "MRR": 50,
            "NDCG@10 (papers)": 75,
            "NDCG@10 (textbook)": 100 * (1 / log2(3) + 1 / log2(5)) / ideal,
        }
    )


def test_repeating_a_hit_earns_nothing():
    assert item_scores(["elm", "ELM", "elm"], ["elm", "ash"]) == item_scores(
        ["elm"], ["elm", "ash"]
    )


def test_hits_past_rank_ten_and_empty_rankings_score_zero():
    late = [f"miss{number}" for number in range(10)] + ["elm"]
    assert set(item_scores(late, ["elm"]).values()) == {0}
    assert set(item_scores([], ["elm"]).values()) == {0}


@given(st.lists(WORDS, max_size=14), GOLD)
def test_no_ranking_beats_the_gold_options_themselves(ranked, gold):
    best = item_scores(sorted(gold), gold)
    for name, value in item_scores(ranked, gold).items():
        assert 0 <= value <= best[name] + 1e-9 <= 100 + 1e-6


def test_the_interval_agrees_with_the_normal_approximation():
    values = [100.0] * 120 + [0.0] * 280
    half_width = 1.96 * np.std(values) / np.sqrt(len(values))
    result = estimate(values)
    assert (result.mean, result.items) == (30, 400)
    assert (result.low, result.high) == pytest.approx((30 - half_width, 30 + half_width), abs=0.5)
    assert estimate(values) == result
