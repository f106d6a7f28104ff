"""The rules for served options, on thousands of items made from WordNet's example sentences.

The checks use NLTK's WordNet reader and plain spelling, not the screen's own morphology.
"""

import random
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import top_n_list, zipf_frequency

from engine.distractors.generator import Generator
from engine.distractors.screen import Screen, figure_options
from engine.items import BLANK, Gap
from engine.language.wordnet import wordnet

ITEMS = 3000
ITEMS_THROUGH_THE_MODELS = 60
CANDIDATES_PER_ITEM = 80


@cache
def bases(word):
    reader = wordnet()
    return {(base, part) for part in "nvar" for base in reader._morphy(word.lower(), part)}


def are_one_word(first, second):
    return first.lower() == second.lower() or bool(bases(first) & bases(second))


@pytest.fixture(scope="module")
def items():
    """Gaps with the part of speech that WordNet's editors gave the key."""
    chance = random.Random(1)
    found = []
    for part, every in (("n", 5), ("v", 5), ("a", 8), ("r", 8)):
        name = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}[part]
        with wordnet().open(f"data.{name}") as data:
            lines = [line for line in data.read().splitlines() if '"' in line and line[0] != " "]
        for line in chance.sample(lines, len(lines) * 3 // every):
            head, example = line.split()[4], line.split('"')[1]
            words = re.findall(r"(?<![\w'-])[A-Za-z]{4,}(?![\w'-])", example)
            keys = [word for word in words if word[:3].lower() == head[:3]]
            keys = [key for key in keys if (head, part) in bases(key)]
            if len(keys) == 1 and len(words) > 3 and zipf_frequency(keys[0], "en") > 3:
                found.append((Gap(re.sub(rf"\b{keys[0]}\b", BLANK, example), keys[0]), part))
    found = [(gap, part) for gap, part in found if figure_options(gap) is None]
    return chance.sample(found, ITEMS)


@pytest.fixture(scope="module")
def screened(items):
    """Each gap with up to three options, taken from raw frequent words as a generator would."""
    chance = random.Random(2)
    frequent = top_n_list("en", 12_000)
    served = []
    for gap, part in items:
        screen, chosen = Screen(gap), []
        traps = [gap.key, gap.key.upper(), f"{gap.key}s", *gap.stem.split()]
        for candidate in traps + chance.sample(frequent, CANDIDATES_PER_ITEM):
            option = screen.shape(candidate)
            if option and not screen.clashes(option, chosen):
                chosen.append(option)
            if len(chosen) == 3:
                break
        served.append((gap, part, chosen))
    return served


@pytest.fixture(scope="module")
def offered(items):
    sample = items[:ITEMS_THROUGH_THE_MODELS]
    offers = Generator.load().offer([gap for gap, _ in sample])
    return [
        (gap, part, [distractor.text for distractor in offer])
        for (gap, part), offer in zip(sample, offers, strict=True)
    ]


@pytest.fixture(params=["screened", "offered"])
def served(request):
    rows = request.getfixturevalue(request.param)
    assert sum(len(options) == 3 for _, _, options in rows) > 0.7 * len(rows)
    return rows


def breaches(served, is_wrong):
    return [
        (gap.stem, gap.key, option)
        for gap, part, options in served
        for option in options
        if is_wrong(gap, part, option)
    ]


def share_of(breached, served):
    return len(breached) / sum(len(options) for _, _, options in served)


def test_no_option_is_a_form_of_the_key_or_of_another_option(served):
    for gap, _, options in served:
        words = [gap.key, *options]
        assert not any(are_one_word(a, b) for at, a in enumerate(words) for b in words[:at]), words


def test_no_option_stands_in_the_stem(served):
    def stands(gap, _, option):
        return any(are_one_word(option, word) for word in re.findall(r"[A-Za-z]{2,}", gap.stem))

    assert breaches(served, stands) == []


def test_options_are_capitalised_like_the_key(served):
    assert breaches(served, lambda gap, _, o: o[0].isupper() != gap.key[0].isupper()) == []


def test_options_suit_the_article_before_the_blank(served):
    def jars(gap, _, option):
        article = re.search(rf"\b(an?) {BLANK}", gap.stem.lower())
        # Spelling does not tell how these begin.
        if not article or re.match(r"u|eu|h[eo]|on[ec]|x", option.lower()):
            return False
        return (article[1] == "an") != (option[0].lower() in "aeio")

    assert breaches(served, jars) == []


def test_options_are_real_words(served):
    def is_made_up(gap, _, option):
        words = re.split(r"[ -]", option)
        return not all(bases(word) or zipf_frequency(word, "en") > 1 for word in words)

    assert breaches(served, is_made_up) == []


def test_options_have_the_part_of_speech_that_the_dictionary_gives_the_key(served):
    def differs(gap, part, option):
        return " " not in option and part not in {part for _, part in bases(option)}

    # What remains is the tagger's error on keys that can be several parts of speech.
    assert share_of(breaches(served, differs), served) < 0.08


def test_options_are_inflected_like_the_key(served):
    def ending(word, part):
        if all(base == word.lower() for base, found in bases(word) if found == part):
            return "plain"
        return "plural" if part == "n" else "ing" if word.endswith("ing") else word[-1] == "s"

    def differs(gap, part, option):
        comparable = part in "nv" and part in {found for _, found in bases(option)}
        return comparable and ending(option, part) != ending(gap.key, part)

    # Some words are two forms at once: "cut", "people", "found".
    assert share_of(breaches(served, differs), served) < 0.03


def test_the_key_is_never_by_far_the_longest_or_the_commonest(served):
    for gap, _, options in served:
        if len(options) == 3 and gap.key.islower() and " " not in "".join(options):
            assert len(gap.key) <= 1.5 * max(map(len, options)) + 1, (gap, options)
            commonest = max(zipf_frequency(option, "en") for option in options)
            assert min(zipf_frequency(gap.key, "en"), 5.3) < commonest + 1, (gap, options)


@given(stem=st.text(max_size=40), key=st.text(max_size=12), candidate=st.text(max_size=12))
def test_any_text_is_screened_without_a_crash(stem, key, candidate):
    gap = Gap(f"{stem[:20]} {BLANK} {stem[20:]}", key)
    screen = Screen(gap)
    for option in [*(figure_options(gap) or []), screen.shape(candidate), screen.shape("table")]:
        assert option is None or option.strip().lower() not in ("", key.strip().lower())
