import gzip
import json
from math import exp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier

from engine.distractors.paper import baselines
from engine.distractors.paper.context import in_context
from engine.distractors.paper.features import GROUPS, NAMES
from engine.distractors.paper.generator import MODEL_FILE, SHIPPED
from engine.distractors.paper.ngrams import KneserNey
from engine.distractors.paper.pipeline import Pipeline, Sources
from engine.distractors.paper.rankers import LEARNED, STUMPS, Lists
from engine.items import Gap

TELLING = NAMES.index("word2vec_a_d")


@pytest.fixture(scope="module")
def pipeline(world):
    return Pipeline(Sources(str(world / "isa.tsv"), str(world / "corpus.txt")))


def lists(seed, items=30, size=25, telling=TELLING):
    """The first three of each item are gold, which one feature shows."""
    is_gold = np.tile(np.arange(size) < 3, items)
    features = np.random.default_rng(seed).normal(size=(items * size, len(NAMES)))
    features[:, telling] += 3 * is_gold
    return Lists(features.astype(np.float32), is_gold, [size] * items)


def test_there_are_33_features_in_seven_groups(pipeline):
    pool = pipeline.pool_of(Gap("Farm ____ eat grass.", "horses"), ["farm houses"])
    assert (len(GROUPS), pool.features.shape) == (7, (1, 33))
    expected = {
        "edit_distance": 6, "relative_edit_distance": 6 / 11,
        "tokens_a": 1, "tokens_d": 2, "token_difference": 1,
        "characters_a": 6, "characters_d": 11, "character_difference": 5,
        "plural_a": 1, "plural_d": 1, "same_number": 1,
        "prefix": 0, "suffix": 3, "suffix_over_a": 3 / 6, "suffix_over_d": 3 / 11,
        "subsequence": 5, "subsequence_over_a": 5 / 6, "subsequence_over_d": 5 / 11,
        "unigram_jaccard": 0, "letter_pair_jaccard": 3 / 12, "stem_jaccard": 1 / 4,
    }  # fmt: skip
    assert {name: pool.column(name)[0] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("feature", "key", "higher", "lower"),
    [
        ("word2vec_a_d", "horse", "goat", "loan"),
        ("word2vec_q_d", "horse", "barn", "tide"),
        ("contextual_a_d", "horse", "donkey", "invoice"),
        ("pos_jaccard", "horse", "donkey", "quickly"),
        ("frequency_d", "horse", "dog", "okapi"),
        ("prefix_over_a", "horse", "hornet", "goat"),
        ("bigram_jaccard", "red blood cell", "white blood cell", "red cell"),
    ],
)
def test_a_feature_tells_apart_what_it_should(pipeline, feature, key, higher, lower):
    pool = pipeline.pool_of(Gap("The farmer gave the ____ grass.", key), [lower, higher])
    assert pool.ordered_by(pool.column(feature)) == [higher, lower]


def test_the_contextual_embedding_follows_the_stem():
    def money_over_river(stem):
        bank, lender, shore = in_context(Gap(stem, "bank"), ["bank", "lender", "shore"])
        return bank @ lender - bank @ shore

    assert money_over_river("The ____ lent money.") > money_over_river("The muddy river ____.")


@settings(max_examples=40)
@given(st.text(max_size=30), st.text(min_size=1, max_size=10), st.text(max_size=10))
def test_any_text_has_finite_features(pipeline, stem, key, option):
    pool = pipeline.pool_of(Gap(f"{stem} ____", key), [option])
    assert np.isfinite(pool.features).all()


def test_a_pool_is_the_generators_candidates_then_random_words(pipeline):
    pool = pipeline.pool(Gap("We fed the ____.", "sheep"))
    assert baselines.unranked(pool, pipeline) == ["horse", "goat", "cow", "pig", "rabbit"]
    assert len(pool.options) == 5 + 30


def test_a_ranker_learns_only_from_gold_options_that_the_generator_finds(pipeline):
    gap = Gap("We fed the ____.", "sheep")
    pool, gold = pipeline.lesson(gap, ["Pig", "llama", "goat"], negatives=2)
    assert pool.options[:gold] == ["goat", "pig"]
    assert set(pool.options[2:4]) < {"horse", "cow", "rabbit"}
    assert "llama" not in pool.options
    assert pipeline.lesson(gap, ["llama"], negatives=2) is None


def test_without_a_knowledge_base_the_nearest_words_are_the_candidates(world):
    pipeline = Pipeline(Sources("none", str(world / "corpus.txt")))
    gap = Gap("We fed the ____.", "sheep")
    pool, gold = pipeline.lesson(gap, ["llama"], negatives=10)
    assert pool.options[:gold] == ["llama"]
    nearest = pipeline.pool(gap).options[:3]
    assert all(
        word[:3] in "horse goat cow pig rabbit farm grass barn graze wool" for word in nearest
    )


@pytest.mark.parametrize("name", LEARNED)
def test_a_saved_ranker_finds_the_gold_options_and_names_the_telling_feature(name):
    fit, use = LEARNED[name]
    ranker = use(json.loads(json.dumps(fit(lists(seed=0)))))
    unseen = lists(seed=1)
    firsts = [ranker.scores(unseen.features[rows]).argmax() for rows in unseen.rows()]
    assert np.mean(np.array(firsts) < 3) > 0.8
    assert ranker.importance().argmax() == TELLING


def test_saved_stumps_score_as_scikit_learns_adaboost_does():
    fit, use = LEARNED["pointwise"]
    seen, unseen = lists(seed=0, items=10), lists(seed=1, items=10)
    model = AdaBoostClassifier(n_estimators=STUMPS, random_state=0).fit(seen.features, seen.is_gold)
    ours, theirs = use(fit(seen)).scores(unseen.features), model.decision_function(unseen.features)
    assert np.corrcoef(ours, theirs)[0, 1] == pytest.approx(1)


def test_the_cascades_do_not_see_the_web_search_score():
    fit, use = LEARNED["lr+lm"]
    web = NAMES.index("web_search")
    assert use(fit(lists(seed=0, telling=web))).importance()[web] == 0


def test_the_shipped_rankers_fit_todays_features():
    model = json.loads(gzip.decompress((SHIPPED / MODEL_FILE).read_bytes()))
    assert tuple(model["features"]) == NAMES
    assert model["sources"] == {"knowledge": "wordnet", "corpus": None, "search": []}
    for name, (_, use) in LEARNED.items():
        assert np.ptp(use(model["rankers"][name]).scores(lists(seed=0).features[:20])) > 0


@pytest.mark.parametrize(
    ("name", "first"), [("ed", "hearse"), ("bert", "pony"), ("embsim+cf", "cow"), ("revup", "cow")]
)
def test_each_baseline_prefers_its_own_kind_of_option(pipeline, name, first):
    pool = pipeline.pool_of(Gap("I rode the ____.", "horse"), ["loan", "hearse", "pony", "cow"])
    assert baselines.UNTRAINED[name](pool, pipeline)[0] == first


def test_candidate_filtering_drops_an_option_that_the_corpus_has_in_that_place(pipeline):
    pool = pipeline.pool_of(Gap("Goats ____ grass.", "chew"), ["eat", "paint"])
    assert baselines.filtered_embedding(pool, pipeline) == ["paint"]


def test_the_thesaurus_baseline_offers_synonyms_that_a_search_does_not_find(pipeline):
    def offered(stem):
        return baselines.thesaurus(pipeline.pool_of(Gap(stem, "agent"), ["cow"]), pipeline)

    assert {"broker", "factor"} <= set(offered("The ____ sings."))
    assert {"broker", "factor"} & set(offered("The ____ keeps.")) == {"factor"}


def test_kneser_ney_probabilities_sum_to_one_after_any_words():
    model = KneserNey(["the cat sat on the mat", "the dog sat on the cat", "a dog ran"])
    vocabulary = ["the", "cat", "sat", "on", "mat", "dog", "a", "ran", "\n", "unknown"]
    for before in (["the"], ["the", "cat", "sat", "on", "the"], ["mat", "ran"]):
        start = model.log_probability(before)
        after = [exp(model.log_probability([*before, word]) - start) for word in vocabulary]
        assert sum(after) == pytest.approx(1)
    assert model.has_seen(["sat", "on", "the"])
    assert not model.has_seen(["on", "sat", "the"])


def test_kneser_ney_backs_off_to_words_that_follow_many_others():
    model = KneserNey([*["san francisco"] * 9, "red glasses", "my glasses", "old glasses", "end"])
    assert model.log_probability(["new", "glasses"]) > model.log_probability(["new", "francisco"])
