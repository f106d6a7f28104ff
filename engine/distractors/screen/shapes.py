"""Put a candidate into the key's shape: its kind of word, its inflection and its capitals."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from engine.distractors.screen.frames import Frame
from engine.distractors.screen.inflected import MIN_READING_SHARE, TERM_ENDING, in_forms, noun_head
from engine.distractors.screen.names import as_abbreviation, is_abbreviation, name_like
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import POS_OF_FORM, forms_of, lemma, readings
from engine.language.english.lexicon import CONTENT, Pos, entry
from engine.language.english.tagging import TOKEN, Word, is_known_name, plain, tag_gap

_SPELLED = re.compile(r"[^\W\d_](?:[^\W_]|[-'’. ](?=[^\W_])|\. ?)*")


class Kind(Enum):
    WORD = auto()  # A noun, verb, adjective or adverb, or a phrase built on one.
    FUNCTION_WORD = auto()
    NAME = auto()
    ABBREVIATION = auto()


class KeyShape:
    def __init__(self, gap: Gap) -> None:
        tagged = tag_gap(gap)
        self.key = " ".join(gap.key.split())
        self.frame = Frame.around(self.key, tagged.key)
        self.bare_key = self.frame.core
        self.head = _head(tagged.key[len(TOKEN.findall(self.frame.lead)) :])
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
            return Kind.NAME if tagged_name and not TERM_ENDING.search(word) else Kind.WORD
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
        # As a subject, "melting" is as good a noun as "erosion".
        if (
            self.head.forms == ("VBG",)
            and Pos.NOUN in known
            and self._opens_sentence
            and not _continues_a_verb(after)
        ):
            ways.append(("NN",))
        return tuple(ways)

    def fit(self, candidate: str) -> str | None:
        """The candidate in this shape, without the key's frame."""
        candidate = self.frame.off(" ".join(candidate.replace("_", " ").split()))
        if not _SPELLED.fullmatch(candidate):
            return None
        match self.kind:
            case Kind.NAME | Kind.ABBREVIATION:
                is_name = self.kind is Kind.NAME
                name = (
                    name_like(self.bare_key, candidate) if is_name else as_abbreviation(candidate)
                )
                return name and (name.lower() if self.bare_key.islower() else name)
            case Kind.FUNCTION_WORD:
                pair = {plain(candidate), plain(self.bare_key)}
                if not any(pair <= members for members in closed.CLASSES):
                    return None
                if any(pair <= members for members in closed.INTERCHANGEABLE):
                    return None
                return "I" if plain(candidate) == "i" else self._cased(plain(candidate))
            case Kind.WORD:
                # "A glass of" is not "a water of": a phrase that ends in grammar is an idiom.
                if _is_unfinished(candidate) or not self._is_a_set_phrase_or_a_word(candidate):
                    return None
                if _opens_with_grammar(candidate) and not _opens_with_grammar(self.bare_key):
                    return None
                shaped = (in_forms(plain(candidate), forms) for forms in self.forms)
                word = next(filter(None, shaped), None)
                return word and self._cased(word)

    def _is_a_set_phrase_or_a_word(self, candidate: str) -> bool:
        """A term can stand for a noun. A verb gets no "remained same", nor "catch part in"."""
        if self.head is None or self.head.pos is Pos.NOUN:
            return True
        first, _, rest = plain(candidate).partition(" ")
        if self.head.pos is not Pos.VERB:
            return not rest or " " in self.bare_key or bool(readings(plain(candidate)))
        is_listed = entry(f"{lemma(first, Pos.VERB)} {rest}", Pos.VERB) is not None
        return not rest or is_listed

    def _cased(self, word: str) -> str:
        key = self.bare_key
        if key == "I":
            return word.capitalize() if self._opens_sentence else word
        if key.isupper() and len(key) > 1:
            return word.upper()
        if " " in key and key.istitle():
            return " ".join(part.capitalize() for part in word.split())
        return word.capitalize() if key[:1].isupper() else word


def _opens_with_grammar(phrase: str) -> bool:
    """As "less energy" and "none of these" do."""
    first, _, rest = plain(phrase).partition(" ")
    return bool(rest) and first in closed.FUNCTION_WORDS and not readings(plain(phrase))


def _is_unfinished(phrase: str) -> bool:
    return plain(phrase).endswith((" of", " and", " the")) and not readings(plain(phrase))


def _continues_a_verb(after: Sequence[Word]) -> bool:
    return bool(after) and after[0].plain in closed.DETERMINERS | closed.OBJECTS


def _head(words: Sequence[Word]) -> Word | None:
    """The word of a phrase that inflects: "TAKE part", "cell WALLS", "POINTS of view"."""
    words = [word for word in words if word.pos is not Pos.PUNCTUATION and word.plain != "'s"]
    if not words:
        return None
    first, *rest = words
    if first.pos is Pos.VERB and (
        not rest or rest[0].pos is not Pos.NOUN or entry(f"{first.lemma} {rest[0].plain}", Pos.VERB)
    ):
        return first
    return words[noun_head([word.plain for word in words])]
