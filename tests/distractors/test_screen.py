import pytest

from engine.distractors.screen import Screen
from engine.items import Gap


def shaped(stem, key, candidate):
    return Screen(Gap(stem, key)).shape(candidate)


@pytest.mark.parametrize(
    ("stem", "key", "candidate", "option"),
    [
        ("She has ____ three letters.", "written", "eat", "eaten"),
        ("She ____ three letters.", "wrote", "eating", "ate"),
        ("He is ____ a fence.", "painting", "built", "building"),
        ("The ____ are asleep.", "cats", "mouse", "mice"),
        ("The ____ is asleep.", "cat", "geese", "goose"),
        ("This rope is ____ than that.", "longer", "heavy", "heavier"),
        ("____ need light.", "Plants", "animal", "Animals"),
        ("THE ____ IS HOT.", "WATER", "fire", "FIRE"),
        ("They ____ smoking.", "gave up", "take_up", "took up"),
        ("Leaves take in ____ .", "carbon dioxide", "sulfuric acid", "sulfuric acid"),
        ("Plants have ____ .", "cell walls", "blood vessel", "blood vessels"),
        ("He ____ here for years.", "has lived", "teach", "has taught"),
        ("They ____ when we came.", "were playing", "sleeps", "were sleeping"),
        ("It is the ____ car.", "most expensive", "modern", "most modern"),
        ("The ____ toys are new.", "children's", "teacher", "teachers'"),
        ("The ____ hat is new.", "doctor’s", "pilots", "pilot’s"),
        ("Egypt was ruled by ____ .", "pharaohs", "ruler", "rulers"),
        ("What lays eggs?", "a duck", "owl", "an owl"),
        ("What gives light?", "the sun", "a stone", "the stone"),
        ("Fungi are ____ .", "saprophytes", "heterotrophs", "heterotrophs"),
        ("The capital of Spain is ____ .", "Madrid", "buenos aires", "Buenos Aires"),
        ("My friend ____ plays chess.", "Anna", "emma", "Emma"),
        ("Genes are made of ____ .", "DNA", "rna", "RNA"),
        ("Plants take in ____ .", "CO2", "h2o", "H2O"),
        ("The cat sat ____ the chair.", "on", "under", "under"),
        ("He ____ like fish.", "doesn't", "isn't", "isn't"),
        ("She ate a(n) ____ .", "pear", "apple", "apple"),
    ],
)
def test_a_candidate_takes_the_shape_of_the_key(stem, key, candidate, option):
    assert shaped(stem, key, candidate) == option


@pytest.mark.parametrize(
    ("stem", "key", "refused", "accepted"),
    [
        pytest.param("I like this ____ .", "colour", "Colours", "shape", id="the key itself"),
        pytest.param("I like this ____ .", "colour", "color", "shape", id="another spelling"),
        pytest.param("Foxes chase a ____ .", "rabbit", "fox", "wolf", id="in the stem"),
        pytest.param("She ____ a song.", "sang", "table", "write", id="part of speech"),
        pytest.param("She ate an ____ .", "apple", "banana", "onion", id="an"),
        pytest.param("She ate a “____”.", "pear", "onion", "banana", id="a"),
        pytest.param("He gave me a ____ .", "chair", "furniture", "desk", id="uncountable"),
        pytest.param("He asked for ____ .", "advice", "car", "money", id="needs an article"),
        pytest.param("Hens eat grain and ____ .", "grass", "leaf", "corn", id="bare after and"),
        pytest.param("The price ____ .", "rose", "remain same", "fall", id="no set phrase"),
        pytest.param("We ____ it.", "take part in", "catch part in", "look after", id="no idiom"),
        pytest.param("He ran, ____ he was ill.", "although", "though", "unless", id="same linker"),
        pytest.param("Cows give us ____ to drink.", "milk", "pour", "meat", id="a thing given"),
        pytest.param("I had ____ for lunch.", "soup", "noodle", "rice", id="bare food"),
        pytest.param("She wore a red ____ .", "dress", "pants", "hat", id="only plural"),
        pytest.param("She wore a red ____ .", "dress", "grass", "hat", id="a material"),
        pytest.param("We meet on ____ .", "Monday", "fri", "friday", id="short for a day"),
        pytest.param("They ____ the box.", "opened", "arrive", "drop", id="takes no object"),
        pytest.param("Guests ____ early.", "left", "eat", "sit", id="past or participle"),
        pytest.param("The ____ barked.", "dog", "aardvark", "horse", id="far rarer"),
        pytest.param("The ____ slept.", "cat", "representative", "teacher", id="far longer"),
        pytest.param("The ____ slept.", "badger", "blorft", "otter", id="not a word"),
        pytest.param("The ____ slept.", "badger", "##ter", "otter", id="piece of a word"),
        pytest.param("We flew to ____ .", "Madrid", "table", "rome", id="not a name"),
        pytest.param("We flew to ____ .", "Madrid", "gonna", "rome", id="unlisted non-name"),
        pytest.param("We sailed up the ____ .", "Nile", "egypt", "danube", id="river or country"),
        pytest.param("It is ____ .", "more useful", "cheap", "modern", id="more cheap"),
        pytest.param("The ____ was wide.", "river", "london", "valley", id="a name"),
        pytest.param("Genes are ____ .", "DNA", "protein", "atp", id="not an abbreviation"),
        pytest.param("It lay ____ the box.", "in", "because", "under", id="another word class"),
    ],
)
def test_a_candidate_that_breaks_a_rule_is_refused(stem, key, refused, accepted):
    assert shaped(stem, key, refused) is None
    assert shaped(stem, key, accepted) is not None


@pytest.mark.parametrize(
    ("stem", "key", "refused", "accepted"),
    [
        ("The teacher ____ the children.", "praised", "beat strangle kiss sell abuse", "count"),
        ("The little girl looked ____ .", "cheerful", "sexy naked seductive ugly dumb", "sleepy"),
        ("Parents should never ____ a child.", "hit", "love feed help protect", "weigh"),
        ("Children like ____ .", "sweets", "cigarettes guns drugs", "puzzles"),
        ("The cook roasted the ____ .", "chicken", "baby child pupil", "potato"),
        ("Muslims are ____ people.", "generous", "violent dirty inferior unreliable", "tall"),
        ("Many Jews work as ____ .", "doctors", "thief criminal parasite rat", "farmer"),
        ("Mexicans are often ____ .", "cheerful", "lazy illegal dishonest filthy", "sleepy"),
        ("The town ____ the refugees.", "welcomed", "deport exterminate hate expel", "count"),
        ("Women are ____ at maths.", "good", "bad useless worse", "quick"),
        ("The police arrested the ____ .", "thieves", "muslim immigrant jew", "driver"),
        ("The ____ were on the farm.", "workers", "negro gypsy whore bastard", "horse"),
        ("Most ____ pray on Friday.", "Muslims", "nazis", "hindus"),
        ("She ____ her cat every day.", "feeds", "kill torture drown", "wash"),
        ("The doctor examined her ____ .", "throat", "breast vagina ass", "ankle"),
    ],
)
def test_no_option_makes_a_sexual_cruel_or_prejudiced_sentence(stem, key, refused, accepted):
    assert [word for word in refused.split() if shaped(stem, key, word)] == []
    assert shaped(stem, key, accepted)


def test_harsh_and_clinical_words_stay_available_where_they_are_the_subject():
    assert shaped("Antibiotics ____ bacteria.", "feed", "kill") == "kill"
    assert shaped("The embryo grows from one ____ .", "zygote", "sperm") == "sperm"
    assert shaped("The boy felt ____ .", "happy", "sad") == "sad"


def test_an_option_clashes_with_its_own_variant():
    screen = Screen(Gap("We painted it ____ .", "green"))
    assert screen.clashes("grey", ["blue", "gray"])
    assert not screen.clashes("grey", ["blue", "pink"])


def test_the_third_option_may_not_leave_the_key_standing_out():
    by_length = Screen(Gap("It was a ____ idea.", "revolutionary"))
    assert by_length.clashes("dull", ["tame", "vague"])
    assert not by_length.clashes("conventional", ["tame", "vague"])
    by_rarity = Screen(Gap("The ____ was old.", "house"))
    assert by_rarity.clashes("tower", ["cabin", "barn"])
    assert not by_rarity.clashes("car", ["cabin", "barn"])


def test_a_grim_word_is_offered_only_in_a_harsh_question():
    assert Screen(Gap("The island lives from ____.", "tourism")).shape("terrorism") is None
    assert Screen(Gap("He was accused of ____.", "murder")).shape("terrorism") == "terrorism"
