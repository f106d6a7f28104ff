"""The default pipeline, through the real models. None of these stems is in its training data."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.distractors.generator import Generator
from engine.errors import InputError, SetupError
from engine.items import Gap

# Each with words that a fair teacher would have to accept.
OPEN_GAPS = [
    (Gap("The town could not ____ the project.", "afford"), "fund finance support"),
    (Gap("The concert will ____ at eight.", "begin"), "start commence end finish"),
    (Gap("They live in a ____ house by the sea.", "large"), "big huge small little new old"),
    (Gap("He ate an ____ after lunch.", "apple"), "orange apricot egg"),
    (Gap("Our profits ____ last year.", "rose"), "fell increased dropped grew doubled"),
    (Gap("Her ____ picked her up from school.", "mother"), "father mom dad parent sister aunt"),
    (Gap("The view from the hill was ____.", "lovely"), "beautiful wonderful pretty nice"),
    (Gap("Soldiers ____ the palace day and night.", "guard"), "protect defend watch"),
]


@pytest.fixture(scope="module")
def generator():
    return Generator.load()


def offered(generator, stem, key, top=3):
    return [option.text for option in generator.offer([Gap(stem, key)], top)[0]]


def gaps_with_a_right_option(rankings):
    return [
        gap.key
        for ranking, (gap, right) in zip(rankings, OPEN_GAPS, strict=True)
        if any(option.text in right.split() for option in ranking)
    ]


def test_the_gate_removes_nearly_all_the_right_answers_that_the_ranker_likes(generator):
    gaps = [gap for gap, _ in OPEN_GAPS]
    offers = generator.offer(gaps)
    assert [len(options) for options in offers] == [3] * len(gaps)
    assert len(gaps_with_a_right_option(generator.rank(gaps, 3))) >= len(gaps) / 2
    assert gaps_with_a_right_option(offers) == []


@pytest.mark.parametrize(
    ("gap", "words", "wrong"),
    [
        (Gap("I wash the ____ after dinner.", "dishes"), "cup plate song", ["songs"]),
        (Gap("Sie trinkt eine Tasse ____.", "Kaffee", language="de"), "Tee Sand", ["Sand"]),
    ],
)
def test_vetting_keeps_the_wrong_words_in_the_keys_shape(generator, gap, words, wrong):
    assert generator.vet(gap, [*words.split(), gap.key, "xqzt"]) == wrong


@pytest.mark.parametrize(
    ("stem", "key", "kin"),
    [
        (
            "Bile is made in the ____.",
            "liver",
            "kidney stomach pancreas heart lung spleen brain",
        ),
        ("The planet closest to the Sun is ____.", "Mercury", "Venus Mars Earth Jupiter Saturn"),
        ("Which particle in an atom has no charge?", "neutron", "proton electron nucleus ion"),
        ("The capital of Italy is ____.", "Rome", "Paris Athens London Berlin Madrid Vienna Milan"),
    ],
)
def test_a_fact_keeps_its_close_relatives_as_options(generator, stem, key, kin):
    assert len(set(offered(generator, stem, key)) & set(kin.split())) >= 2


def test_a_phrase_gets_phrases(generator):
    options = offered(generator, "A stretched spring stores ____.", "potential energy")
    assert len(options) == 3
    assert all(option.endswith(" energy") for option in options)


def test_a_synonym_is_not_hidden_by_the_keys_article(generator):
    options = offered(generator, "She drove to work in ____.", "a car", top=10)
    assert len(options) >= 3
    assert all(option.split()[0] in ("a", "an") for option in options)
    assert not {"an automobile", "a vehicle", "a truck", "an auto"} & set(options)


def test_a_year_gets_years(generator):
    options = offered(generator, "The wall fell in ____.", "1989")
    assert len(options) == 3
    assert all(1900 < int(option) < 2030 and option != "1989" for option in options)


def test_options_do_not_depend_on_the_other_gaps_or_on_how_many_are_asked_for(generator):
    gaps = [gap for gap, _ in OPEN_GAPS]
    together = generator.offer(gaps * 5, 7)[-len(gaps) :]
    assert [options[:3] for options in together] == [generator.offer([gap])[0] for gap in gaps]


def test_no_option_is_offered_rather_than_an_unsafe_one(generator):
    assert generator.offer([OPEN_GAPS[0][0]], most_risk=0) == [[]]


def test_options_record_the_model_that_chose_them(generator):
    assert {option.origin for option in generator.offer([OPEN_GAPS[0][0]])[0]} == {
        generator.version
    }


def test_another_language_is_refused(generator):
    with pytest.raises(InputError, match='not in "ja"'):
        generator.offer([replace(OPEN_GAPS[0][0], language="ja")])


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(SetupError, match="clozebot train"):
        Generator.load(tmp_path)


PIECES = st.sampled_from(
    ["____", "<mask>", "</s>", "the", "a", "cat", "'s", ".", "?", "3", "é", "猫"]
)
TEXTS = st.lists(PIECES | st.text(max_size=6), max_size=6).map(" ".join)


@settings(max_examples=25)
@given(TEXTS, TEXTS)
def test_any_text_gets_distinct_options_or_none(generator, stem, key):
    options = [option.lower() for option in offered(generator, stem, key)]
    assert len(set(options) - {key.lower()}) == len(options) <= 3
