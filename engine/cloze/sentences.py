"""A text as sentences, and a run of sentences as a stem."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.cloze.brackets import BRACKETED, without_citations
from engine.cloze.layout import passages
from engine.cloze.lines import ENDS_A_SENTENCE
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import CONTENT, zipf
from engine.language.lexicon import lexicon
from engine.language.morphology import listed, table
from engine.language.words import function_words
from engine.language.writing import fold

Span = tuple[int, int]

_CAPITALS = "A-ZÀ-ÖØ-ÞŒ"
_OPENING_MARKS = r"(?:[\"'“‘„»¿¡(\[]|« ?)*"
_BOUNDARY = re.compile(
    rf"(?<![.!?…])([.!?…]+)(?:[\"'”’“«)]| ?»(?= ))* (?={_OPENING_MARKS}([{_CAPITALS}\d]\w*))"
)
# Typed all in one case, a text needs capitals before its sentences can be told apart.
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\w)[.!?][\"”]? )[\"“]?[a-z]|\bi\b(?!\.)")
_NEVER_LAST = closed.words("""
    approx ca capt cf col dept dr e.g fig figs gen gov hon i.e lt messrs mr mrs ms mt pp prof rep
    rev sen sgt viz vol vs
""")
_SOMETIMES_LAST = closed.words("""
    al apr aug ave bros co corp dec etc feb ft inc jan jr jul jun ltd nov oct ph.d rd sep sept sr st
""")
# Doubled marks, and a straight quote that could open or close: the sentence's ends are unsure.
_MISTYPED = re.compile(r'""|(?<!\.)\.\.(?!\.)|(?:^|\s)"(?:\s|[.,](?!\w))|\w[.,?!]?"\w|\ba\(n\)')
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]")
_MIN_KNOWN_SHARE = 0.7


@dataclass(frozen=True)
class Sentence:
    """`marked` holds the spans that were in brackets; the brackets themselves are gone."""

    text: str
    marked: tuple[Span, ...] = ()
    language: str = "en"
    passage: int = 0  # Numbers its paragraph or list item.

    @property
    def is_prose(self) -> bool:
        """Whether it is a whole sentence in its language: no heading, row, address or exercise."""
        return bool(
            ENDS_A_SENTENCE.search(self.text[-40:])
            and re.match(rf"{_OPENING_MARKS}(?:[{_CAPITALS}\d]|[a-z][A-Z])", self.text)
            and not re.search(r"__|://|www\.|\w@\w|[|<>{}\[\]\\*#]", self.text)
            and not _MISTYPED.search(self.text)
            and not self.text.isupper()
            and is_in(self.language, self.text)
        )


def split_sentences(text: str, language: str = "en") -> list[Sentence]:
    found = passages(text)
    if (text.islower() or text.isupper()) and not BRACKETED.search(text):
        found = [_SENTENCE_START.sub(lambda m: m[0].upper(), passage.lower()) for passage in found]
    return [
        _unbracketed(sentence, language, number)
        for number, passage in enumerate(found)
        for sentence in _split(without_citations(passage), language)
        if sentence
    ]


def is_in(language: str, text: str) -> bool:
    if language == "en":
        return is_english(text)
    words = [word for word in re.findall(r"[^\W\d_]{2,}", text) if word.islower()]
    known = sum(lexicon(language)[fold(word)].vouched for word in words)
    return known >= _MIN_KNOWN_SHARE * len(words) > 0


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", text)
    # Names are alike in every language.
    words = [word for word in words if not word[0].isupper()] or [word.lower() for word in words]
    return sum(map(_is_english_word, words)) >= _MIN_KNOWN_SHARE * len(words) > 0


def _is_english_word(word: str) -> bool:
    if word in closed.FUNCTION_WORDS or zipf(word) >= 5.3:
        return True
    # The dictionary's rare short words ("het", "las") are common in other languages.
    return (len(word) > 4 or (len(word) > 2 and zipf(word) > 3.3)) and any(
        pos in CONTENT for pos in readings(word)
    )


def _split(passage: str, language: str) -> Iterator[str]:
    bracketed = {at for match in BRACKETED.finditer(passage) for at in range(*match.span())}
    start = 0
    for boundary in _BOUNDARY.finditer(passage):
        before = passage[max(start, boundary.start() - 20) : boundary.start()]
        after = passage[boundary.end() : boundary.end() + 60]
        if boundary.start() in bracketed or not _ends_here(before, boundary, after, language):
            continue
        yield passage[start : boundary.end() - 1]
        start = boundary.end()
    yield passage[start:]


def _ends_here(before: str, boundary: re.Match[str], after: str, language: str) -> bool:
    if boundary[0][-2] in "\"'”’" and boundary[1] != ".":
        # “Why?” Anna asked.
        return not re.match(r"(?:[A-Z]\w* ){1,2}(?:asked|said|cried|shouted|replied)[.,]", after)
    if boundary[0] != ". ":
        return True
    last = re.split(r"[^\w.°]", before)[-1]
    following = boundary[2]
    if language != "en":
        # German writes "am 3. Mai", and "im 19. Jahrhundert".
        is_ordinal = table(language).get("ordinals_have_stops") and re.fullmatch(
            r"\d\d?|[IVX]+", last
        )
        if last.lower() in listed(language, "abbreviations"):
            return False
        is_unsure = is_ordinal or _INITIALS.fullmatch(last)
        return not is_unsure or (
            following[1:] != "" and following.lower() in function_words(language)
        )
    if last.lower() in _NEVER_LAST or (last.lower() == "no" and following.isdigit()):
        return False
    if last.lower() in _SOMETIMES_LAST or _INITIALS.fullmatch(last):
        # "in the U.S. Most people" ends a sentence; "the U.S. Army" does not.
        opener = following.lower() in closed.FUNCTION_WORDS | {"there", "then", "later"}
        return opener and not after.startswith(f"{following}.")
    return True


def _unbracketed(sentence: str, language: str, passage: int) -> Sentence:
    spans = []
    for earlier, match in enumerate(BRACKETED.finditer(sentence)):
        start = match.start() - 2 * earlier
        # "[river.]" asks for the word, and "[U.S.]" for all of it.
        inside = match[1] if match[1].count(".") > 1 else match[1].rstrip(".,;:!?")
        spans.append((start, start + len(inside)))
    return Sentence(BRACKETED.sub(r"\1", sentence), tuple(spans), language, passage)
