"""Put a candidate into the key's shape: its kind of word, its inflection and its capitals."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import (
    POS_OF_FORM,
    forms_of,
    inflect,
    lemma,
    readings,
)
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.tagging import Word, is_known_name, plain, tag_gap

# Below this share of a word's uses, a learner reads it as another part of speech ("a go").
MIN_READING_SHARE = 0.12
# A reading met this often is familiar, however common the others are ("leaves", "a look").
_FAMILIAR_WEIGHT = 12
# A word that the dictionary lacks counts as real if it is in use this often.
MIN_UNLISTED_ZIPF = 2.5

_SPELLED = re.compile(r"[^\W\d_](?:[^\W_]|[-'’. ](?=[^\W_])|\. ?)*")
_ABBREVIATED = re.compile(r"(?=.{2,8}$)[a-z]?[A-Z][a-z]?(?:[A-Z\d][a-z]?)+|(?:[A-Z]\.){2,}")
_TERM_ENDING = re.compile(r"[a-z]{4}(?:ase|ose|ide|ium|sis|ism|cyte|some|oid|troph|plast|phyte)s?$")


class Kind(Enum):
    WORD = auto()  # A noun, verb, adjective or adverb, or a phrase built on one.
    FUNCTION_WORD = auto()
    NAME = auto()
    ABBREVIATION = auto()


class KeyShape:
    def __init__(self, gap: Gap) -> None:
        tagged = tag_gap(gap)
        self.key = " ".join(gap.key.split())
        self._article, self.bare_key = split_article(self.key)
        words = tagged.key[1:] if self._article else tagged.key
        self.head = _head(words)
        self._opens_sentence = not tagged.before or tagged.before[-1].text in '.?!:"“'
        self.kind = self._kind()
        self.forms = self._forms(tagged.after) if self.kind is Kind.WORD else ()

    def _kind(self) -> Kind:
        key, word = self.bare_key, plain(self.bare_key)
        if is_abbreviation(key):
            return Kind.ABBREVIATION
        if word in closed.FUNCTION_WORDS and (
            self.head is None or self.head.pos not in CONTENT[:3] or "'" in word
        ):
            return Kind.FUNCTION_WORD
        name_share = readings(word).get(Pos.NAME, 0)
        listed = entry(word, Pos.NAME)
        if key[:1].islower():
            if listed is None or name_share < 0.9 or not key.islower():
                return Kind.WORD
            return Kind.ABBREVIATION if is_abbreviation(listed.spelling) else Kind.NAME
        if key.rpartition(" ")[2].islower() and listed is None:
            return Kind.WORD  # "Kinetic energy" is capitalised only as an answer.
        if is_known_name(word):
            return Kind.NAME
        tagged_name = self.head is not None and self.head.pos is Pos.NAME
        if not readings(word):
            return Kind.NAME if tagged_name and not _TERM_ENDING.search(word) else Kind.WORD
        if listed and listed.spelling.isupper():
            return Kind.WORD  # "Wasp" is not "WASP".
        needed = 0.5 if self._opens_sentence or not tagged_name else 0.02
        return Kind.NAME if name_share > needed else Kind.WORD

    def _forms(self, after: Sequence[Word]) -> tuple[tuple[str, ...], ...]:
        """Each way to read the key, as the forms that an option must have all at once."""
        if self.head is None:
            return ()
        word = self.head.plain
        if self.head.pos not in CONTENT:
            known = {pos: share for pos, share in readings(word).items() if pos in CONTENT}
            pos = max(known, key=known.__getitem__, default=Pos.NOUN)
            return (forms_of(word, pos)[:1] or ("NN",),)
        ways = [self.head.forms]
        known = dict(readings(word))
        # Before a noun, "chemical" and "light" are as much adjectives as nouns.
        if after and after[0].pos is Pos.NOUN and self.head.forms in (("NN",), ("JJ",)):
            other = "JJ" if self.head.pos is Pos.NOUN else "NN"
            if known.get(POS_OF_FORM[other], 0) >= MIN_READING_SHARE:
                ways.append((other,))
        if self.head.forms == ("VBG",) and Pos.NOUN in known and not _continues_a_verb(after):
            ways.append(("NN",) if self._opens_sentence else ("VBG",))
        return tuple(ways)

    def fit(self, candidate: str) -> str | None:
        """The candidate in this shape, without the key's article."""
        candidate = split_article(" ".join(candidate.replace("_", " ").split()))[1]
        if not _SPELLED.fullmatch(candidate):
            return None
        match self.kind:
            case Kind.NAME | Kind.ABBREVIATION:
                name = self._named(candidate)
                return name and (name.lower() if self.bare_key.islower() else name)
            case Kind.FUNCTION_WORD:
                pair = {plain(candidate), plain(self.bare_key)}
                if not any(pair <= members for members in closed.CLASSES):
                    return None
                return "I" if plain(candidate) == "i" else self._cased(plain(candidate))
            case Kind.WORD:
                if _opens_with_grammar(candidate) and not _opens_with_grammar(self.bare_key):
                    return None
                shaped = (_in_forms(plain(candidate), forms) for forms in self.forms)
                word = next(filter(None, shaped), None)
                return word and self._cased(word)

    def _named(self, candidate: str) -> str | None:
        if self.kind is Kind.ABBREVIATION:
            return _as_abbreviation(candidate)
        key = plain(self.bare_key)
        if key.endswith("s") and _as_people(key) and not entry(key, Pos.NAME):
            return _as_people(plain(candidate))
        return _as_name(candidate)

    def with_article(self, option: str, indefinite: str) -> str:
        if not self._article:
            return option
        article = "the" if self._article.lower() == "the" else indefinite
        return f"{article.capitalize() if self._article[0].isupper() else article} {option}"

    @property
    def has_indefinite_article(self) -> bool:
        return self._article.lower() in ("a", "an")

    def _cased(self, word: str) -> str:
        key = self.bare_key
        if key == "I":
            return word.capitalize() if self._opens_sentence else word
        if key.isupper() and len(key) > 1:
            return word.upper()
        if " " in key and key.istitle():
            return " ".join(part.capitalize() for part in word.split())
        return word.capitalize() if key[:1].isupper() else word


def split_article(phrase: str) -> tuple[str, str]:
    first, _, rest = phrase.partition(" ")
    return (first, rest) if rest and first.lower() in closed.ARTICLES else ("", phrase)


def is_abbreviation(text: str) -> bool:
    if not _ABBREVIATED.fullmatch(text):
        return False
    listed = entry(text.lower(), Pos.NAME)
    is_listed_so = listed is not None and listed.spelling == text
    return (
        is_listed_so
        or not (readings(text.lower()) or text.lower() in closed.FUNCTION_WORDS)
        or (len(text) <= 3 and zipf(text) < 4 and readings(text.lower()).get(Pos.NAME, 0) > 0)
    )


def _opens_with_grammar(phrase: str) -> bool:
    """As "less energy" and "none of these" do."""
    first, _, rest = plain(phrase).partition(" ")
    return bool(rest) and first in closed.FUNCTION_WORDS and not readings(plain(phrase))


def _continues_a_verb(after: Sequence[Word]) -> bool:
    return bool(after) and after[0].plain in closed.DETERMINERS | closed.OBJECTS


def _head(words: Sequence[Word]) -> Word | None:
    """The word of a phrase that inflects: "GIVE up", "cell WALLS", "POINTS of view"."""
    words = [word for word in words if word.pos is not Pos.PUNCTUATION and word.plain != "'s"]
    if not words:
        return None
    if words[0].pos is Pos.VERB and (len(words) == 1 or words[1].pos is not Pos.NOUN):
        return words[0]
    return words[_noun_head([word.plain for word in words])]


def _noun_head(words: Sequence[str]) -> int:
    ends = (i - 1 for i in range(1, len(words)) if words[i] in closed.PREPOSITIONS)
    return next(ends, len(words) - 1)


def _in_forms(phrase: str, forms: tuple[str, ...]) -> str | None:
    """The one spelling that serves as all of `forms`."""
    spellings = {_in_form(phrase, form) for form in forms}
    return spellings.pop() if len(spellings) == 1 else None


def _in_form(phrase: str, form: str) -> str | None:
    pos = POS_OF_FORM[form]
    words = phrase.split()
    if len(words) == 1:
        return _word_in_form(phrase, form, MIN_READING_SHARE)
    at = 0 if pos is Pos.VERB else _noun_head(words)
    listed = entry(" ".join([*words[:at], lemma(words[at], pos), *words[at + 1 :]]), pos)
    if listed and pos in (Pos.ADJECTIVE, Pos.ADVERB):
        return phrase if form in ("JJ", "RB") else None
    if not listed and (readings(phrase).get(Pos.NAME) or not all(map(_is_in_use, words))):
        return None
    head = _word_in_form(words[at], form, 0 if listed else MIN_READING_SHARE)
    return head and " ".join([*words[:at], head, *words[at + 1 :]])


def _word_in_form(word: str, form: str, min_share: float) -> str | None:
    pos = POS_OF_FORM[form]
    if len(word) < 2 or (min_share and word in closed.FUNCTION_WORDS - {"like"}):
        return None
    if word in closed.NUMBERS or (
        min_share and is_known_name(word) and Pos.NAME not in readings(word)
    ):
        return None
    if not readings(word):
        return word if pos is Pos.NOUN and _is_term(word) and form in forms_of(word, pos) else None
    if pos not in readings(word):
        return None
    base = lemma(word, pos)
    shaped = word if form in forms_of(word, pos) else inflect(base, form)
    if shaped is None or lemma(shaped, pos) != base or form not in forms_of(shaped, pos):
        return None
    if len(base) == 2 and zipf(base) < 5 and base != "ox":  # Symbols: "cd", "mb".
        return None
    share = min(readings(shaped).get(pos, 0), readings(word)[pos])
    # "Melting" is a noun, and "tired" an adjective, however much commoner the verb is.
    if pos is not Pos.VERB and re.search(r"ing$|ed$", base) and base == shaped:
        share *= 3
    known = entry(base, pos)
    familiar = known is not None and known.weight >= _FAMILIAR_WEIGHT and share >= 0.02
    return shaped if familiar or share >= min_share else None


def _is_term(word: str) -> bool:
    """The dictionary lacks many school terms: "heterotroph", "decomposer"."""
    doer = re.fullmatch(r"(\w{5,})ers?", word)
    is_doer = doer and any(entry(doer[1] + ending, Pos.VERB) for ending in ("", "e"))
    return (
        bool(is_doer or _TERM_ENDING.search(word))
        and 1.3 <= zipf(word) < 3.2
        and not is_known_name(word)
    )


def _is_in_use(word: str) -> bool:
    return bool(readings(word)) or zipf(word) >= MIN_UNLISTED_ZIPF


def _as_name(candidate: str) -> str | None:
    word = plain(candidate)
    listed = entry(word, Pos.NAME)
    written_as_name = candidate[0].isupper()
    if listed and not is_abbreviation(listed.spelling):
        if readings(word)[Pos.NAME] >= (0.02 if written_as_name else 0.2):
            return listed.spelling[0].upper() + listed.spelling[1:]
        return None
    if len(word) < 3 or word in closed.FUNCTION_WORDS:
        return None
    if is_known_name(word) and not listed:
        return candidate.title()
    if readings(word) or "'" in word:
        return None
    if written_as_name and all(map(_is_in_use, word.split())) and not candidate.isupper():
        return candidate
    return None


def _as_people(word: str) -> str | None:
    """The plural of a name that many bear: "Hindus", "Romans"."""
    listed = entry(word.removesuffix("s"), Pos.NAME)
    if listed is None or listed.topic not in ("person", "pert", "communication"):
        return None
    return f"{listed.spelling}s" if zipf(f"{listed.spelling}s") >= MIN_UNLISTED_ZIPF else None


def _as_abbreviation(candidate: str) -> str | None:
    listed = entry(plain(candidate), Pos.NAME)
    if is_abbreviation(candidate):
        return candidate if listed or zipf(candidate) >= 1.5 else None
    if listed and is_abbreviation(listed.spelling) and readings(plain(candidate))[Pos.NAME] > 0.4:
        return None if plain(candidate) in closed.FUNCTION_WORDS else listed.spelling
    # Uncased models write "co2" and "bbc"; no word is spelled like that.
    unspeakable = re.fullmatch(r"(?=.{2,6}$)(?:[^\Waeiouy]+|\w+\d\w*)", candidate)
    return (
        candidate.upper()
        if unspeakable and not readings(candidate) and zipf(candidate) >= 2.5
        else None
    )
