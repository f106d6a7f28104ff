"""Lemmas, inflection and spelling variants of single lower-case words."""

import re
from collections.abc import Mapping
from functools import lru_cache

import lemminflect
from breame.spelling import get_american_spelling
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec

from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.stored import StoredTable

# Inflections go by their Penn Treebank tags. The first of each row is the lemma's.
FORMS = {
    Pos.NOUN: ("NN", "NNS"),
    Pos.VERB: ("VB", "VBZ", "VBG", "VBD", "VBN"),
    Pos.ADJECTIVE: ("JJ", "JJR", "JJS"),
    Pos.ADVERB: ("RB", "RBR", "RBS"),
}
POS_OF_FORM = {form: pos for pos, forms in FORMS.items() for form in forms}

_UNIVERSAL = {Pos.NOUN: "NOUN", Pos.VERB: "VERB", Pos.ADJECTIVE: "ADJ", Pos.ADVERB: "ADV"}
_PLURAL_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("ae", "a"), ("i", "us"),
    ("a", "um"), ("a", "on"), ("es", "is"), ("ices", "ex"), ("mata", "ma"),
)  # fmt: skip
_PLURAL_ONLY = frozenset(
    {"people", "police", "cattle", "clothes", "goods", "trousers", "scissors", "jeans", "earnings"}
)
_SAME_IN_PLURAL = frozenset(
    {"sheep", "fish", "deer", "species", "series", "aircraft", "salmon", "means", "offspring"}
)
_LATIN_PLURALS = frozenset({"algae", "bacteria", "criteria", "fungi", "phenomena", "protozoa"})
# An inflected form has only part of its lemma's uses.
_INFLECTED_SHARE = 0.3
_CACHED = 100_000

# LemmInflect would parse both of its tables anew in each process.
lemminflect.Lemmatizer().lemma_dict = StoredTable(
    f"english-lemmas-{lemminflect.__version__}",
    lambda: LemmaLUCodec.load(lemminflect.config.lemma_lu_fn),
)
lemminflect.Inflections().infl_dict = StoredTable(
    f"english-inflections-{lemminflect.__version__}",
    lambda: InflectionLUCodec.load(lemminflect.config.inflection_lu_fn),
)


@lru_cache(maxsize=_CACHED)
def lemmas(word: str, pos: Pos) -> tuple[str, ...]:
    """The dictionary's lemmas that `word` can be a form of, likeliest first."""
    found = [*lemminflect.getAllLemmas(word).get(_UNIVERSAL[pos], ())]
    if pos is Pos.NOUN and not found and not word.endswith(("ss", "ics")):
        for plural, singular in _PLURAL_ENDINGS:
            # A word with an entry of its own ("stamina") is seldom a Latin plural.
            if word.endswith(plural) and (plural.endswith("s") or not entry(word, pos)):
                found.append(word.removesuffix(plural) + singular)
    weights = {
        lemma: known.weight
        for lemma in dict.fromkeys([*found, word])
        if (known := entry(lemma, pos))
    }
    if pos is Pos.NOUN and (word not in found or word in _LATIN_PLURALS) and len(weights) > 1:
        weights.pop(word, None)  # "Years" and "arms" have entries, but are plurals first.
    return tuple(sorted(weights, key=weights.__getitem__, reverse=True))


def lemma(word: str, pos: Pos) -> str:
    return next(iter(lemmas(word, pos)), word) if pos in CONTENT else word


@lru_cache(maxsize=_CACHED)
def readings(word: str) -> Mapping[Pos, float]:
    """Each part of speech that `word` can be, with its estimated share of the word's uses."""
    weights = {}
    for pos in CONTENT:
        for base in lemmas(word, pos)[:1]:
            if known := entry(base, pos):
                weights[pos] = known.weight * (1 if base == word else _INFLECTED_SHARE)
    name = entry(word, Pos.NAME)
    if name is None and not weights:
        name = entry(word.removesuffix("s"), Pos.NAME)
    if name:
        weights[Pos.NAME] = name.weight
    total = sum(weights.values())
    return {pos: weight / total for pos, weight in weights.items()}


@lru_cache(maxsize=_CACHED)
def inflect(base: str, form: str) -> str | None:
    """The lemma `base` in this form, or None if it has none in use ("informations")."""
    pos = POS_OF_FORM[form]
    if base in _PLURAL_ONLY and pos is Pos.NOUN:
        return base if form == "NNS" else None
    if form == FORMS[pos][0] or (form == "NNS" and base in _SAME_IN_PLURAL):
        return base
    if form == "NNS" and zipf(base) >= 3 and plural_rarity(base) > 1.5:
        return None
    spellings = _spellings(base, form)
    # The tables list rare variants too, and for most nouns the singular as a second plural.
    if pos is Pos.NOUN:
        spellings = tuple(spelling for spelling in spellings if spelling != base)
    return next((spelling for spelling in spellings if zipf(spelling) > 0), None)


def _spellings(base: str, form: str) -> tuple[str, ...]:
    spellings: tuple[str, ...] = lemminflect.getInflection(base, form, inflect_oov=False)
    if not spellings and form == "NNS":
        spellings = lemminflect.getAllInflectionsOOV(base, "NOUN").get(form, ())
    return spellings


def forms_of(word: str, pos: Pos) -> tuple[str, ...]:
    """The forms that `word` can be: "left" is VBD or VBN."""
    base = lemma(word, pos)
    if pos is Pos.NOUN:
        if word in _SAME_IN_PLURAL:
            return FORMS[pos]
        is_listed = entry(word, pos) or entry(word, Pos.NAME)
        unlisted_plural = base == word and not is_listed and re.search(r"[^isu']s$|ae$", word)
        return ("NNS",) if base != word or word in _PLURAL_ONLY or unlisted_plural else ("NN",)
    plain, *inflected = FORMS[pos]
    found = [form for form in inflected if word in _spellings(base, form)]
    return (plain, *found) if base == word else tuple(found)


@lru_cache(maxsize=_CACHED)
def plural_rarity(noun: str) -> float:
    """How much rarer a noun's plural is than its singular, in powers of ten."""
    plurals = (zipf(plural) for plural in _spellings(noun, "NNS") if plural != noun)
    return zipf(noun) - max(plurals, default=0.0)


def is_uncountable(noun: str) -> bool:
    return noun not in _SAME_IN_PLURAL and zipf(noun) >= 3 and plural_rarity(noun) > 1.9


@lru_cache(maxsize=_CACHED)
def variants(word: str) -> frozenset[str]:
    """Two words differ only in case, spelling or inflection if these sets meet."""
    word = word.lower().replace("’", "'").removesuffix("'s")
    bases = {word, *(base for pos in CONTENT for base in lemmas(word, pos))}
    bases.update(base for found in lemminflect.getAllLemmas(word).values() for base in found)
    if not readings(word) or entry(word, Pos.NAME):
        bases.update(word.removesuffix(ending) for ending in ("s", "es") if len(word) > 3)
    if re.search(r"[^s]s$", word) and entry(word[:-1], Pos.NOUN) and len(word) > 3:
        bases.add(word[:-1])
    bases.update([get_american_spelling(base) for base in bases])
    return frozenset(_without_spelling_choices(base) for base in bases)


def _without_spelling_choices(word: str) -> str:
    word = re.sub(r"(?<=\w{3})([iy])s(e|ation|er)$", r"\1z\2", word)
    word = re.sub(r"(?<=\w)[ao]e(?=\w{3})", "e", word).replace("sulph", "sulf")
    return re.sub(r"[-.' ]", "", word)
