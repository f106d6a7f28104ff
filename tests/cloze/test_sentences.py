import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cloze.limits import MAX_QUESTIONS, MAX_STEM_CHARACTERS, MAX_TEXT_CHARACTERS
from engine.cloze.order import Order
from engine.cloze.reading import read_text
from engine.cloze.sentences import split_sentences
from engine.cloze.stems import cut_gap
from engine.errors import InputError
from engine.items import BLANK


def prose(text):
    return [sentence.text for sentence in split_sentences(text) if sentence.is_prose]


def marked(text):
    return [s.text[start:end] for s in split_sentences(text) for start, end in s.marked]


def stems(text):
    sentences = split_sentences(text)
    return [
        cut_gap(sentences, at, span, range(at, at + 1)).stem
        for at, sentence in enumerate(sentences)
        for span in sentence.marked
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Lee met Mrs. Hill at St. Mary's.|They talked.",
        "J. K. Adams left the U.S. Army in Jan. 1990.|He was tired.",
        "She moved to the U.S.|There she taught.",
        "We saw owls, bats, etc.|Then we left at 5 p.m. on Monday.",
        "Some birds, e.g. Arctic terns, fly 2.5 km (see Fig. 3).|Others walk.",
        "“Why?” Anna asked.|“It is late,” he said.|“Go home!”|She went.",
        "Oranges have vitamin C.|They are sweet.",
        "He lives at No. 10.|We do not.",
    ],
)
def test_abbreviations_and_quotes_do_not_split_a_sentence(text):
    assert prose(text.replace("|", " ")) == text.split("|")


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_hard_wrapped_text_reads_like_the_original(texts, width, line_end, between):
    original = (texts / "bees.txt").read_text("utf-8")
    paragraphs = [textwrap.fill(paragraph, width) for paragraph in original.split("\n\n")]
    wrapped = "\ufeff" + between.join(paragraphs).replace("\n", line_end)
    assert prose(wrapped) == prose(original)


def test_a_word_broken_at_a_line_end_is_joined_and_a_compound_is_not():
    text = "The well-\nknown inter-\nnational oﬃce is care\u00adful with pre-\nand post-war files."
    assert prose(text) == [
        "The well-known international office is careful with pre- and post-war files."
    ]


def test_headings_markup_and_page_numbers_stay_out_of_sentences():
    text = textwrap.dedent("""\
        # Why do rivers bend?
        Rivers **carry** sand from the [hills](https://example.org/hills) to the

        12

        sea.[3] They drop it *slowly* [citation needed].
        How Bends Form
        The current is faster on one side.
        ---
        - One bank wears away.
        2. The other grows.
        > Nothing stands still.
    """)
    assert prose(text) == [
        "Rivers carry sand from the hills to the sea.",
        "They drop it slowly.",
        "The current is faster on one side.",
        "One bank wears away.",
        "The other grows.",
        "Nothing stands still.",
    ]


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_text_typed_in_one_case_still_has_sentences(case):
    text = "It was late. So I went home, e.g. to sleep."
    assert prose(case(text)) == ["It was late.", "So I went home, e.g. to sleep."]


@pytest.mark.parametrize("every", [1, 5])
def test_line_numbers_are_taken_out(texts, every):
    original = (texts / "bees.txt").read_text("utf-8").split("\n\n")[1:4]
    lines = textwrap.wrap(" ".join(original), 60)
    numbered = [f"{'' if n % every else n:<4}{line}" for n, line in enumerate(lines, 1)]
    assert prose("\n".join(numbered)) == prose("\n".join(lines))


def test_the_steps_of_a_recipe_are_sentences_and_its_ingredients_are_not():
    text = """Carrot Soup\n1 onion\n2 potatoes\n3 carrots\nWhat to do
        1. Peel all the vegetables\n2. Boil them until soft\n3. Serve the soup hot!"""
    assert prose(text) == [
        "Peel all the vegetables.",
        "Boil them until soft.",
        "Serve the soup hot!",
    ]


def test_a_poem_is_read_in_couplets():
    text = """The Owl\n\nAn owl sat high upon a wall,\nIt watched the leaves begin to fall,
        It shook its wings and turned its head\nAnd flew away to go to bed"""
    assert prose(text) == [
        "An owl sat high upon a wall, / It watched the leaves begin to fall.",
        "It shook its wings and turned its head / And flew away to go to bed.",
    ]


def test_a_missing_space_after_punctuation_is_put_in():
    assert prose("We left.It was late,so I ran.") == ["We left.", "It was late, so I ran."]


@pytest.mark.parametrize(
    "text", ['He said, " We left."', '"Did it fall?"she asked.', "We left..", "It is a(n) owl."]
)
def test_a_mistyped_sentence_is_not_prose(text):
    assert prose(text) == []


def test_a_foreign_sentence_or_an_exercise_is_not_prose():
    text = "We met a baker. Er verkauft jeden Morgen frisches Brot. Fill in the ____ here."
    assert prose(text) == ["We met a baker."]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("The [heart] pumps [ blood ] to the [left lung].", ["heart", "blood", "left lung"]),
        ("It flows to the [sea.] Boats follow [[it]].", ["sea", "it"]),
        ("We met [Dr. Lee] in the [U.S.] in [1969].", ["Dr. Lee", "U.S.", "1969"]),
        ("A spider has [8] legs, and the total is [12].", ["8", "12"]),
        ("It costs $[5] or [1,000] yen.", ["5", "1,000"]),
        ("He ate [a] pear.", ["a"]),
        ("Bees dance.[1] One study [2] agrees [3, 4], as shown in [5].", []),
        ("They was [sic] late […] again [Lee et al., 2010][a] [note 2].", []),
        ("“[T]he dog walk[ed] home,” he said. A [ bracket is open.", []),
    ],
)
def test_brackets_mark_gaps_but_citations_do_not(text, keys):
    assert marked(text) == keys


def test_lines_without_full_stops_are_sentences_of_their_own():
    assert stems("the cat [sat] down\nthe dog [ran] home") == [
        "the cat ____ down",
        "the dog ____ home",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“We [left]. We were [cold].”", ["We ____.", "We were ____."]),
        ('"Run. It is [late]," he said.', ['"It is ____," he said.']),
        ("She said: ‘It’s [late]. Run.’", ["She said: ‘It’s ____.’"]),
        ("The boys' [hats] are 6\" wide.", ["The boys' ____ are 6\" wide."]),
        ("(We [left]. Nobody minded.)", ["We ____."]),
        ("A ______ is not a [gap].", ["A … is not a ____."]),
    ],
)
def test_a_stem_has_one_blank_and_no_stray_quotation_mark(text, expected):
    assert stems(text) == expected


def test_an_endless_sentence_is_cut_around_its_gap():
    (stem,) = stems(f"We {'walked and ' * 200}saw a [whale] and {'talked and ' * 200}slept.")
    assert len(stem) <= MAX_STEM_CHARACTERS
    assert stem.startswith("… ")
    assert stem.endswith(" …")
    assert "saw a ____ and talked" in stem


@given(
    st.lists(st.sampled_from([*"[]“”\"'()_*#-.?\n\n   1A", "word", "The ", "[gap]"]), max_size=60)
)
def test_any_jumble_gives_stems_with_exactly_one_blank(pieces):
    text = "".join(pieces)
    assert all(stem.count(BLANK) == 1 for stem in stems(text))
    assert all(key and key == key.strip() for key in marked(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\ufeff \n\t 12 34 ...", "empty"),
        ("word " * (MAX_TEXT_CHARACTERS // 5 + 1), "limit is 100000"),
        ("The [cat] sat. " * (MAX_QUESTIONS + 1), "101 words"),
        ("Il cane mangia il pane, perché oggi non vuole uscire di casa.", "English"),
        ("De man zwemt in het water, want het is vandaag erg warm.", "English"),
        ("Собака спит в саду, потому что сегодня жарко.", "English"),
        ("今天天气很好，我们去公园散步。", "English"),
    ],
    ids=range(8),
)
def test_an_unusable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text, Order())


@pytest.mark.parametrize(
    "text",
    [
        "Mitochondria make [ATP] by oxidative phosphorylation.",
        "Maria Schneider met Jean-Luc Dubois in Córdoba.",
        "THE RIVER FLOWS INTO THE [SEA].",
        "It doesn't matter, and we don't [care].",
    ],
)
def test_names_terms_and_capitals_are_still_english(text):
    assert len(read_text(text, Order())) == 1
