"""ReVerb's (argument, relation, argument) triples, by its patterns over parts of speech."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.language.english import function_words as closed
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import Word

# A letter for each word: Verb, Noun, Adjective, adveRb, Determiner, Preposition, Conjunction.
_LETTERS = {
    Pos.VERB: "V", Pos.NOUN: "N", Pos.NAME: "N", Pos.NUMBER: "N",
    Pos.ADJECTIVE: "A", Pos.ADVERB: "R",
}  # fmt: skip
_CLOSED_CLASSES = (
    ("V", closed.BE | closed.HAVE | closed.DO | closed.MODALS),
    ("R", {"not", "n't"}),
    ("D", closed.ARTICLES | closed.POSSESSIVES | {"'s"}),
    ("P", closed.PREPOSITIONS | {"to"}),
    ("N", closed.SUBJECTS | closed.OBJECTS),
    ("C", {"and", "or"}),
)
# ReVerb's V | VP | VW*P, as long as possible, with neighbouring matches merged.
_RELATION = re.compile(r"(?:VR*(?:[NARD]*P)?)+")
_ARGUMENT = re.compile(r"[AN](?:[CD]?[AN])*")


class Triple(NamedTuple):
    """Each part is a range of positions among the sentence's words."""

    first: range
    relation: range
    second: range

    @property
    def positions(self) -> list[int]:
        return [*self.first, *self.relation, *self.second]


def _letter(word: Word) -> str:
    if word.pos is Pos.FUNCTION or word.plain in closed.BE:
        return next((letter for letter, members in _CLOSED_CLASSES if word.plain in members), "-")
    return "." if word.text in ".;?!" else _LETTERS.get(word.pos, "-")


def triples(words: Sequence[Word]) -> Iterator[Triple]:
    """Each relation with the nearest phrase on either side, within its sentence."""
    letters = "".join(map(_letter, words))
    for sentence in re.finditer(r"[^.]+", letters):
        for relation in _RELATION.finditer(letters, *sentence.span()):
            left = list(_ARGUMENT.finditer(letters, sentence.start(), relation.start()))
            right = _ARGUMENT.search(letters, relation.end(), sentence.end())
            if left and right:
                yield Triple(range(*left[-1].span()), range(*relation.span()), range(*right.span()))
