"""What the bank of teachers' options tells the ranker."""

import numpy as np
import pytest

from engine.distractors.bank import Bank, Questions
from engine.distractors.candidates import candidates
from engine.distractors.clues import best, gather
from engine.distractors.features import features, table
from engine.items import Gap
from engine.training.datasets import Example
from engine.training.ranker import shelve


def example(stem, key, *distractors, **row):
    return Example(Gap(stem, key), distractors, (), row)


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    science = [
        example("Bile is made in the ____.", "liver", "kidney", "spleen"),
        example("Urine is made in the ____.", "kidney", "spleen", "bladder"),
    ]
    prose = [
        example("We had ____ and onions.", "liver", "soap", "bacon", written=["soap"]),
        example("She plays the ____.", "violin", "ladder"),
    ]
    path = tmp_path_factory.mktemp("bank") / "bank.npz"
    shelve([science, prose]).save(path)
    return Bank(Questions.load(path))


def described(bank, gap, *options):
    [clues] = gather([gap], bank)
    return features(clues, bank.lexicon.find(options))


def test_each_file_votes_apart_and_for_all_inflections(bank):
    found = described(bank, Gap("The ____ stores sugar.", "liver"), "kidneys", "soap", "zzz qq")
    assert found["shelves.0_same_option"].tolist() == [1, 0, 0]
    assert found["shelves.1_same_option"].tolist() == [0, 1, 0]


def test_only_a_labellers_own_options_are_kept(bank):
    assert "soap" in bank.spelling
    assert "bacon" not in bank.spelling


def test_an_option_never_seen_with_the_key_is_reached_through_its_partners(bank):
    found = described(bank, Gap("The ____ stores sugar.", "liver"), "bladder", "ladder")
    assert found["bank.same_option"].tolist() == [0, 0]
    assert found["bank.like_partners"][0] > 100 * found["bank.like_partners"][1]


def test_a_gaps_features_depend_on_neither_its_batch_nor_the_other_candidates(bank):
    gap = Gap("The ____ stores sugar.", "liver")
    _, batched, _ = gather([Gap("It is ____.", "hot"), gap, Gap("Go ____!", "far away")], bank)
    pool = candidates(batched)
    among_all, alone = features(batched, pool), described(bank, gap, *pool.texts[:5])
    assert np.allclose(
        table(among_all, list(alone), len(pool))[:5],
        table(alone, list(alone), 5),
        atol=1e-3,
        equal_nan=True,
    )


@pytest.mark.parametrize("size", [0, 1, 40, 5000, 90_000])
@pytest.mark.parametrize("distinct", [1, 3, 10**6])
def test_the_best_scores_are_found_however_many_tie(size, distinct):
    scores = np.random.default_rng(size).integers(distinct, size=size).astype(np.float32)
    rows = best(scores, 30)
    assert len(set(rows)) == min(size, 30)
    assert scores[rows].tolist() == sorted(scores, reverse=True)[:30]
