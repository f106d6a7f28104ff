import numpy as np
import pytest

from engine.distractors.paper.candidates import CandidateSetGenerator, random_words, usable
from engine.distractors.paper.corpus import gloss, open_corpus
from engine.distractors.paper.probase import Probase
from engine.distractors.paper.topics import Topics
from engine.distractors.paper.vectors import WordVectors
from engine.distractors.paper.wordnet_base import WordNetBase
from engine.errors import InputError
from engine.items import Gap
from engine.language.english.lexicon import Pos
from engine.language.wordnet import wordnet

SWIM = Gap("The survivors swim from the boat to the ____.", "bank")
SAVE = Gap("The customer takes cash and a loan from the ____.", "bank")


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    """One document for each subject, so that no subject is split among the hundred topics."""
    river = "river swim shore bay beach cliff island boat survivor bank\n"
    money = "money loan insurer broker lender cash deposit interest customer bank\n"
    path = tmp_path_factory.mktemp("topics") / "corpus.txt"
    path.write_text(river * 8 + money * 8, encoding="utf-8")
    return Topics(open_corpus(path))


@pytest.fixture(scope="module")
def generator(world, topics):
    return CandidateSetGenerator(Probase(world / "isa.tsv"), topics)


def test_the_stem_chooses_the_sense_of_the_key(generator):
    assert usable(SWIM, generator.best_first(SWIM), 2) == ["bay", "beach"]
    assert usable(SAVE, generator.best_first(SAVE), 2) == ["insurer", "broker"]


def test_equations_one_and_two_worked_by_hand(world):
    class KnownTopics:
        def of(self, text):
            known = {"shore": [0.9, 0.1], "lender": [0.2, 0.8], "The": [0.7, 0.3]}
            return np.array(known[text.split()[0]])

    generator = CandidateSetGenerator(Probase(world / "isa.tsv"), KnownTopics())
    assert generator.concepts(SWIM) == pytest.approx({"shore": 0.66 / 1.04, "lender": 0.38 / 1.04})
    probabilities = generator.probabilities(SWIM)
    assert probabilities["bay"] == pytest.approx(0.3 * 0.66 / 1.04)
    assert probabilities["broker"] == pytest.approx(0.2 * 0.38 / 1.04)
    assert probabilities["bank"] == pytest.approx(0.5)


def test_a_text_has_the_same_hundred_topic_shares_whatever_came_before(topics):
    first = topics.of("river boat loan")
    topics.of("horse grass")
    assert first.shape == (100,)
    assert first.sum() == pytest.approx(1)
    assert np.array_equal(topics.of("river boat loan"), first)


def test_an_unknown_key_has_no_candidates(generator):
    assert generator.best_first(Gap("We saw a ____.", "zorblat")) == []
    assert WordNetBase().priors("zorblat", Pos.NOUN) == {}


def test_candidates_take_the_keys_form_and_leave_out_the_key_and_the_stems_words():
    gap = Gap("The farmer keeps a goat, some pigs and two ____.", "horses")
    candidates = ["Horse", "goat", "pig", "cow", "cows", "rabbit", "ox"]
    assert usable(gap, candidates, 2) == ["cows", "rabbits"]


def test_a_nouns_concepts_are_its_hypernyms_and_their_siblings():
    priors = WordNetBase().priors("violins", Pos.NOUN)
    assert sum(priors.values()) == pytest.approx(1)
    assert priors["bowed_stringed_instrument.n.01"] > priors["guitar.n.01"] > 0
    typicality = WordNetBase().concept("bowed_stringed_instrument.n.01").typicality
    assert sum(typicality.values()) == pytest.approx(1)
    assert typicality["violin"] > typicality["viol"] > 0


def test_a_common_sense_has_a_higher_prior_than_a_rare_one():
    priors = WordNetBase().priors("dog", Pos.NOUN)
    assert priors["canine.n.02"] > 10 * priors["sausage.n.01"] > 0


@pytest.mark.parametrize(
    ("key", "pos", "expected"),
    [
        ("wet", Pos.ADJECTIVE, {"wet", "damp", "dry"}),
        ("damp", Pos.ADJECTIVE, {"moist", "wet", "dry"}),
        ("quickly", Pos.ADVERB, {"rapidly", "slowly"}),
    ],
)
def test_a_modifiers_concepts_are_its_own_similar_and_opposite_sets(key, pos, expected):
    base = WordNetBase()
    assert expected <= {w for name in base.priors(key, pos) for w in base.concept(name).typicality}


def test_random_words_share_the_keys_part_of_speech_and_depend_on_the_gap_alone():
    gap = Gap("She sang ____.", "loudly")
    drawn = random_words(gap)
    assert all(wordnet().synsets(word.replace(" ", "_"), "r") for word in drawn)
    assert drawn == random_words(gap) != random_words(Gap("He sang ____.", "loudly"))


def test_a_gloss_reads_as_sentences_about_its_words():
    text = gloss(wordnet().synset("violin.n.01"))
    assert text.startswith("violin or fiddle is ")
    assert text.endswith("violin is bowed stringed instrument.")


def test_a_corpus_may_be_a_folder_in_several_encodings_with_long_lines(tmp_path):
    (tmp_path / "a.txt").write_text("The café sells crêpes.\r\n\r\n", encoding="utf-16")
    (tmp_path / "b.txt").write_text("word " * 450, encoding="utf-8")
    first, *rest = open_corpus(tmp_path).passages()
    assert first == "The café sells crêpes."
    assert [len(passage.split()) for passage in rest] == [200, 200, 50]


@pytest.mark.parametrize(("text", "cause"), [("...\n", "no words"), ("One line.", "larger one")])
@pytest.mark.parametrize("learn", [Topics, WordVectors])
def test_a_corpus_too_small_to_learn_from_is_refused(tmp_path, learn, text, cause):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        learn(open_corpus(tmp_path))
