"""What the words beside the blank demand, so that grammar alone does not reveal the key."""

import re
from collections.abc import Sequence

from engine.distractors.screen.shapes import KeyShape, Kind
from engine.items import BLANK, Gap
from engine.language.english import function_words as closed
from engine.language.english.articles import indefinite_article
from engine.language.english.forms import forms_of, is_uncountable, lemma, plural_rarity, readings
from engine.language.english.lexicon import Pos, entry, zipf
from engine.language.english.tagging import TaggedGap, Word, plain, tag_gap

_COUNTING = closed.words("a an one each every another")
# After these a noun needs no article: it has a determiner, or is named as a term.
_DETERMINED = (
    closed.DETERMINERS | closed.POSSESSIVES | closed.words("'s one as called named termed")
)
_OFTEN_PLURAL = 0.8
# By topic, the `plural_rarity` below which a noun cannot stand bare in the singular.
_COUNTED_BELOW = dict.fromkeys(("artifact", "person", "animal"), _OFTEN_PLURAL) | dict.fromkeys(
    ("food", "plant", "body", "object", "location", "shape"), 0.45
)
_MIN_OBJECT_SHARE = 0.15


class Slot:
    def __init__(self, gap: Gap, shape: KeyShape) -> None:
        tagged = tag_gap(gap)
        previous = tagged.before[-1].plain if tagged.before else ""
        self._article = "" if shape.frame.lead else article_before_blank(gap)
        head = shape.head if shape.kind is Kind.WORD else None
        is_noun = head is not None and head.forms == ("NN",) and _ends_its_phrase(tagged)
        opener = _phrase_opener(tagged.before)
        self._counted = is_noun and (opener in _COUNTING or shape.frame.has_indefinite_article)
        if previous in ("and", "or"):  # "Bees collect nectar and ____" takes no "leaf" either.
            opener = _phrase_opener(tagged.before[:-1])
        self._bare = (
            is_noun
            and head is not None
            and shape.key == shape.bare_key
            and opener is not None
            and opener not in _DETERMINED
            and plural_rarity(head.lemma) >= _OFTEN_PLURAL
        )
        self._needs_object = (
            head is not None
            and head.pos is Pos.VERB
            and len(tagged.key) == 1
            and _takes_object(head.lemma)
            and (
                (bool(tagged.after) and tagged.after[0].plain in closed.OPENS_AN_OBJECT)
                or (head.forms == ("VBN",) and previous in closed.BE)
            )
        )

    def admits(self, option: str) -> bool:
        if self._article and indefinite_article(option) != self._article:
            return False
        word = plain(option)
        if self._counted and (is_uncountable(word) or _is_a_material(word)):
            return False
        if self._bare and _needs_an_article(word):
            return False
        return not self._needs_object or _takes_object(lemma(word, Pos.VERB))


def article_before_blank(gap: Gap) -> str:
    """The "a" or "an" that options must suit; none for "a(n)" or one that the key breaks."""
    before, blank, _ = gap.stem.partition(BLANK)
    match = re.search(r"(?<![\w/(])(an?)\s+[\"“‘'(]?$", before[-20:], re.IGNORECASE)
    article = match[1].lower() if match and blank else ""
    return article if article == indefinite_article(gap.key) else ""


def _ends_its_phrase(tagged: TaggedGap) -> bool:
    return not tagged.after or (
        tagged.after[0].pos not in (Pos.NOUN, Pos.NAME) and tagged.after[0].text != "-"
    )


def _phrase_opener(before: Sequence[Word]) -> str | None:
    """The word before the noun and its modifiers, where that tells what the noun needs."""
    for word in reversed(before):
        if word.plain in ("and", "or") or word.pos in (Pos.PUNCTUATION, Pos.NAME, Pos.NUMBER):
            return word.plain if word.plain == "one" else None
        if word.pos not in (Pos.ADJECTIVE, Pos.NOUN, Pos.ADVERB):
            return word.plain
    return None


def _needs_an_article(noun: str) -> bool:
    known = entry(noun, Pos.NOUN)
    return (
        known is not None
        and forms_of(noun, Pos.NOUN) == ("NN",)
        and readings(noun).get(Pos.NOUN, 0) > 0.5
        and plural_rarity(noun) < _COUNTED_BELOW.get(known.topic, -1)
    )


def _is_a_material(noun: str) -> bool:
    known = entry(noun, Pos.NOUN)
    is_stuff = known is not None and known.topic in ("substance", "food", "plant")
    return is_stuff and zipf(noun) >= 3.5 and plural_rarity(noun) > 1.1


def _takes_object(verb: str) -> bool:
    known = entry(verb, Pos.VERB)
    return known is None or known.object_share >= _MIN_OBJECT_SHARE
