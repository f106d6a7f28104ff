"""Set a typed answer beside each form of the card, unless no likeness could make it right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from breame.spelling import get_american_spelling
from rapidfuzz.distance import Prefix

from engine.grading.key import Key
from engine.grading.meaning.listings import has_wrong_article, in_contrast
from engine.grading.prompts import core
from engine.grading.review import FAMILIAR_ZIPF, is_shrug
from engine.grading.synonyms import parted
from engine.language.notation import Form
from engine.language.numbers import number_words
from engine.language.tables import Language
from engine.language.writing import Words, clean, fold, split_words, unaccented

MOST_FORMS = 3
MOST_PROMPTS = 3
MOST_WORDS = 12
MOST_EXTRA_WORDS = 3
LONGEST_PROMPT = 200
_REFLEXIVE = frozenset({"se", "sich"})
_PARTICIPLE = ("ed", "ing", "é", "ant", "ado", "ido")


@dataclass(frozen=True)
class Pair:
    """Texts as a dictionary would write them. The `parts` are where the two answers differ."""

    language: str
    prompts: tuple[str, ...]
    wanted: str
    typed: str
    wanted_part: str
    typed_part: str
    shared_words: int

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.prompts, self.wanted, self.typed, self.wanted_part, self.typed_part)


def prompts_of(prompt: str) -> tuple[str, ...]:
    """The meanings that a prompt lists, without notes, articles and placeholders."""
    text = re.sub(r"\([^()]*\)|/ ?-?in\b", " ", clean(prompt)[:LONGEST_PROMPT]).strip()
    if text.endswith((".", "?", "!")) and text[0].isupper():
        return (text.rstrip(".!"),)
    listed = (split_words(part, ("l'", "s'")) for part in re.split("[,;/]", text))
    bare = (" ".join(w for w in words if w == "to" or core((fold(w),))) for words in listed)
    return tuple(dict.fromkeys(filter(None, bare)))[:MOST_PROMPTS]


def pairs(key: Key, answer: Words, *, by_table: bool = True) -> Iterator[Pair]:
    """`by_table` is off in training, so that the trees learn contrasts that the table lacks."""
    language = key.language
    _, typed = parted(answer, language)
    if not typed or is_shrug(answer) or not all(_is_word(word, key) for word in typed):
        return
    forms = {parted(form.words, language): form for form in key.forms}
    if by_table and has_wrong_article(answer, language):
        return
    if by_table and any(in_contrast(wanted, typed, language) for _, wanted in forms):
        return
    for (head, wanted), form in list(forms.items())[:MOST_FORMS]:
        ours = tuple(word for word in wanted if word not in typed)
        theirs = tuple(word for word in typed if word not in wanted)
        if not _is_rewording(key, form, answer, ours, theirs):
            continue
        word_by_word = (((one,), (other,)) for one in ours for other in theirs)
        if by_table and any(in_contrast(*two, language) for two in ((ours, theirs), *word_by_word)):
            continue
        verb = not form.sentence and (key.prompt.is_verb or head == "to")
        yield Pair(
            str(language.code),
            prompts_of(key.card.prompt),
            _written(wanted, key, verb=verb),
            _written(typed, key, verb=verb),
            _written(_lemmas(ours, language), key, verb=False),
            _written(_lemmas(theirs, language), key, verb=False),
            len(wanted) - len(ours),
        )


def whole_pairs(key: Key, typed: Words) -> Iterator[Pair]:
    """Bare words beside each form of the card, whatever their grammar."""
    for form in key.forms:
        head, wanted = parted(form.words, key.language)
        verb = key.prompt.is_verb or head == "to"
        sides = [_written(words, key, verb=verb) for words in (wanted, typed)]
        parts = [_written(words, key, verb=False) for words in (wanted, typed)]
        language, prompts = str(key.language.code), prompts_of(key.card.prompt)
        yield Pair(language, prompts, sides[0], sides[1], parts[0], parts[1], 0)


def _is_rewording(key: Key, form: Form, answer: Words, ours: Words, theirs: Words) -> bool:
    """Whether the answer has other vocabulary than the form, `theirs` for `ours`, and no more."""
    language = key.language
    (head, wanted), (typed_head, typed) = parted(form.words, language), parted(answer, language)
    if len(typed) > min(len(wanted) + MOST_EXTRA_WORDS, MOST_WORDS):
        return False
    if [word for word in wanted if word in typed] != [word for word in typed if word in wanted]:
        return False
    if typed_head in language.articles and not (head or form.genders or key.prompt.is_noun):
        return False
    if not _same_grammar((head, *wanted), (typed_head, *typed), language):
        return False
    ours, theirs = _content(ours, language), _content(theirs, language)
    lemma = language.lexicon.lemma
    if not ours or not theirs or not set(map(lemma, ours)).isdisjoint(map(lemma, theirs)):
        return False
    if len(ours) > 1 or len(theirs) > 1:
        return True
    # An article has shown the number already, and a German headword may look like any form.
    by_article = bool(head and typed_head) and language.code != "en"
    exempt = by_article or (language.code == "de" and ours == wanted)
    (one,), (other,) = ours, theirs
    return not _one_family(one, other) and (
        exempt or _ending(one, language) == _ending(other, language)
    )


def _is_word(word: str, key: Key) -> bool:
    language = key.language
    if language.is_small(word) or word in language.words(key.text):
        return True
    if language.code == "en":
        return any(language.lexicon[w].vouched for w in (word, get_american_spelling(word)))
    entry = language.lexicon[word]
    return entry.vouched or (entry.lemma == word and entry.zipf >= FAMILIAR_ZIPF)


def _content(words: Words, language: Language) -> Words:
    return tuple(word for word in words if not language.is_small(word))


def _lemmas(words: Words, language: Language) -> Words:
    first, *more = _content(words, language)
    if more or language.code == "de" or first.endswith(_PARTICIPLE):
        return words
    return (language.lexicon.lemma(first),)


def _same_grammar(wanted: Words, typed: Words, language: Language) -> bool:
    """A right answer keeps word class, plural, negation, numbers and persons, however worded.

    The first word of each is its article or "to", and is empty if it has none.
    """
    numbers = number_words(language)

    def counted(words: Words) -> list[str]:
        plain = (word for word in words if word not in language.articles)
        return sorted(numbers.get((w,), w) for w in plain if (w,) in numbers or w[:1].isdigit())

    def plural(head: str) -> set[bool | None]:
        return {gender.endswith("p") for gender in language.articles.get(head, ())} or {None}

    def persons(words: Words) -> set[str]:
        stems = ("je" if word == "j'" else word.partition("'")[0] for word in words)
        return set(stems) & language.pronouns - _REFLEXIVE

    ours, theirs = persons(wanted), persons(typed)
    return (
        not (wanted[0] and typed[0] and plural(wanted[0]).isdisjoint(plural(typed[0])))
        and language.negations.isdisjoint(wanted) == language.negations.isdisjoint(typed)
        and counted(wanted) == counted(typed)
        and (ours <= theirs or theirs <= ours)
    )


def _one_family(one: str, other: str) -> bool:
    """bored and boring, viajar and viaje, Kühlschrank and Schrank."""
    stem = Prefix.similarity(unaccented(one), unaccented(other))
    return stem >= max(3, min(len(one), len(other)) - 2) or one.endswith(other)


def _ending(word: str, language: Language) -> str:
    """Enough of an inflection to tell person and number. Participles pass as adjectives."""
    participle = word.endswith(_PARTICIPLE)
    return "" if participle or language.lexicon.lemma(word) == word else word[-1]


def _written(words: Words, key: Key, *, verb: bool) -> str:
    text = " ".join(words).replace("' ", "'")
    if key.language.code == "de" and len(words) == 1 and not key.text.islower() and not verb:
        return text.capitalize()
    return f"{key.language.infinitive} {text}".strip() if verb else text
