"""Which point of English grammar a gap practises."""

import tomllib
from functools import cache
from importlib.resources import files

from engine.cloze.grammar.articles import article_point
from engine.cloze.grammar.clauses import fixes_the_tense, subject_number
from engine.cloze.grammar.point import Kind, Point
from engine.cloze.grammar.prepositions import PREPOSITIONS, preposition_point
from engine.cloze.grammar.verbs import phrase_point, verb_point
from engine.language.english import function_words as closed
from engine.language.english.forms import inflect
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import TaggedGap

_ODDS = 200
# Typed, a gap shows the first of its row, and the learner finds the form.
_PARADIGMS = [
    row.split()
    for row in (
        "be am is are was were been being", "have has had having", "do does did done doing",
        "I me my", "he him his", "she her", "we us our", "they them their",
    )
]  # fmt: skip
_PAIRS = [("much", "many"), ("this", "these"), ("who", "which")]


def english_point(gap: TaggedGap) -> Point | None:
    key = " ".join(word.plain for word in gap.key).replace(" n't", "n't")
    if key in closed.ARTICLES:
        return article_point(gap)
    if key in PREPOSITIONS:
        return preposition_point(gap)
    if not gap.key:
        return None
    first = gap.key[0]
    if key in _confusions():
        return None if _is_another_word(gap) else _confused(key, gap)
    if len(gap.key) == 1 and first.pos is Pos.VERB:
        return verb_point(gap)
    return _comparison(gap) or phrase_point(gap)


def _is_another_word(gap: TaggedGap) -> bool:
    """As in "a coal mine", "in May" and "When do you leave?"."""
    key = gap.key[0]
    if not gap.before:
        return key.pos is Pos.NAME or (key.plain == "when" and "?" in [w.text for w in gap.after])
    return key.pos is Pos.NAME or (key.pos is Pos.NOUN and gap.before[-1].plain not in closed.BE)


def _confused(key: str, gap: TaggedGap) -> Point:
    kind, listed = _confusions()[key]
    common, *by_number = listed.split(" | ")
    number = subject_number(gap.before)
    if by_number and number:
        common = f"{by_number[number - 1]}, {common}"
    options = common.split(", ")
    # The model cannot judge a phrase or a contraction, so the table lists only impossible ones.
    suspects = {word: _ODDS for word in options if word.isalpha() and key.isalpha()}
    impossible = tuple(word for word in options if word not in suspects)

    hint, family = "", [key]
    if pair := next((pair for pair in _PAIRS if key in pair), None):
        hint, family = " / ".join(pair), [*pair]
    elif row := next((row for row in _PARADIGMS if key in row[1:]), None):
        hint, family = row[0], row
    is_finite = kind is Kind.AUXILIARY and key not in ("been", "being")
    return Point(
        kind,
        suspects,
        impossible,
        hint,
        tuple(word for word in family if word != key),
        suits_typing=bool(hint) and (not is_finite or fixes_the_tense(gap)),
    )


def _comparison(gap: TaggedGap) -> Point | None:
    """As "bigger" and "more careful" are. Without "than", the plain form would be right too."""
    *degree, word = gap.key
    base, has_than = word.lemma, any(other.plain == "than" for other in gap.after)
    if word.pos is not Pos.ADJECTIVE:
        return None
    if not degree and word.forms == ("JJR",):
        sure = (base, inflect(base, "JJS")) if has_than else (f"most {word.plain}",)
        options = (*sure, f"more {word.plain}", f"most {base}" if has_than else f"as {word.plain}")
    elif not degree and word.forms == ("JJS",):
        options = (f"most {word.plain}", f"more {inflect(base, 'JJR')}", f"more {word.plain}")
    elif [other.plain for other in degree] == ["more"] and has_than:
        options = (base, f"most {base}", f"as {base}", f"much {base}")
    else:
        return None
    impossible = tuple(filter(None, options))
    return Point(Kind.COMPARISON, {}, impossible, base, (base,), suits_typing=has_than)


@cache
def _confusions() -> dict[str, tuple[Kind, str]]:
    table = tomllib.loads(files(__package__).joinpath("confusions.toml").read_text("utf-8"))
    return {key: (Kind(kind), row) for kind, rows in table.items() for key, row in rows.items()}
