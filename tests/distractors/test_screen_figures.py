import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.distractors.screen import figure_options
from engine.items import Gap


def options(stem, key):
    return figure_options(Gap(stem, key))[:3]


def value(figure):
    return float(re.search(r"[\d.]+", figure.replace(",", ""))[0])


@pytest.mark.parametrize(
    ("stem", "key", "pattern"),
    [
        ("They landed in ____ .", "1969", r"19[678]\d"),
        ("It was a hit in the ____ .", "1960s", r"19\d0s"),
        ("The war lasted from ____ .", "1914 to 1918", r"19\d\d to 19\d\d"),
        ("It cost ____ .", "$200,000", r"\$\d+0,000"),
        ("About ____ is water.", "90%", r"(\d0|100)%"),
        ("The path is ____ long.", "3.5 km", r"\d\.\d km"),
        ("Water boils at ____ .", "100 °C", r"\d+0 °C"),
        ("It was built in the ____ century.", "19th", r"1\dth|20th|21st"),
        ("School starts on ____ .", "28 August", r"[12]\d August"),
        ("We meet at ____ .", "11:30", r"(\d|1[02]):30"),
        ("It takes ____ .", "1 hour", r"[2-4] hours"),
        ("It takes ____ .", "one hour", r"(two|three|four) hours"),
        ("____ legs carry an ant.", "Six", r"Three|Four|Five|Seven|Eight|Nine"),
        ("She is ____ .", "twenty-five", r"[a-z]+ty-five"),
        ("He came ____ in the race.", "second", r"first|third|fourth|fifth"),
        ("It had ____ visitors.", "a million", r"a (hundred|thousand|billion|trillion)"),
        ("She ate ____ of it.", "1/2", r"[1-4]/[3-5]"),
        ("The bag weighs 5 ____ .", "kg", r"[µm]?g|t"),
    ],
)
def test_options_are_written_like_the_key(stem, key, pattern):
    found = options(stem, key)
    assert len(set(found) - {key}) == 3
    assert all(re.fullmatch(pattern, option) for option in found), found


@pytest.mark.parametrize(
    "key", ["river", "CO2", "COVID-19", "3D", "first aid", "one-sided", "m", ""]
)
def test_a_word_is_not_a_figure(key):
    assert figure_options(Gap("We spoke about ____ today.", key)) is None


def test_a_second_of_time_is_not_a_figure():
    assert figure_options(Gap("Wait a ____ , please.", "second")) is None


def test_a_bound_gets_only_options_that_are_false():
    assert all(value(o) > 200 for o in options("More than ____ people came.", "200"))
    assert all(value(o) < 200 for o in options("It costs less than ____ .", "$200"))


def test_a_singular_noun_leaves_one_without_options():
    assert options("It takes ____ hour.", "one") == []
    assert "1" not in figure_options(Gap("It takes ____ hours.", "2"))


def test_a_figure_in_the_stem_is_not_offered():
    assert not {"1966", "1972"} & set(options("After 1966 and before 1972, in ____ .", "1969"))


def test_the_size_of_the_key_does_not_give_it_away():
    places = Counter(
        sum(value(option) < number for option in options("The hall has ____ seats.", str(number)))
        for number in range(31, 999)
    )
    assert max(places.values()) < 0.35 * places.total()


@given(
    number=st.decimals(0, 10**9, places=2).map(str) | st.integers(0, 10**12).map("{:,}".format),
    shape=st.sampled_from(["{}", "${}", "{} kg", "{}%", "-{} °C", "{} million"]),
)
def test_any_figure_gets_three_other_values(number, shape):
    key = shape.format(number)
    values = {value(option) for option in options("The result was ____ .", key)}
    assert len(values - {value(key)}) == 3


@pytest.mark.parametrize(
    ("language", "stem", "are_larger"),
    [
        ("en", "The tower is taller than ____ metres.", True),
        ("en", "The hall holds no more than ____ people.", False),
        ("en", "It doesn't weigh less than ____ grams.", True),
        ("en", "No, it costs less than ____ pounds.", False),
        ("de", "Der Turm ist mehr als ____ Meter hoch.", True),
        ("de", "Es kamen nicht mehr als ____ Gäste.", False),
        ("fr", "Le village compte moins de ____ habitants.", False),
        ("fr", "Il faut au moins ____ signatures.", True),
        ("es", "La torre mide más de ____ metros.", True),
    ],
)
def test_a_bound_gets_only_the_figures_that_make_it_false(language, stem, are_larger):
    options = figure_options(Gap(stem, "300", language=language))
    assert len(options) >= 3
    assert {int(option) > 300 for option in options} == {are_larger}


@pytest.mark.parametrize(
    ("language", "stem"),
    [
        ("de", "Sie kam am ____. Mai."),
        ("fr", "Il est né le ____ août."),
        ("es", "El ____ de enero."),
    ],
)
def test_a_date_gets_days_of_the_month_in_any_language(language, stem):
    assert max(map(int, figure_options(Gap(stem, "30", language=language)))) <= 28
