"""The determiners that an English noun phrase rules out. Often "a" and "the" are both right."""

from itertools import takewhile

from engine.cloze.grammar.point import Kind, Point
from engine.language.english import function_words as closed
from engine.language.english.articles import indefinite_article
from engine.language.english.forms import plural_rarity
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import TaggedGap, Word

NO_ARTICLE = "(no article)"

_ODDS = 1000
_OFTEN_PLURAL = 0.8
# These countable nouns also stand bare: "at school", "by bus", "in summer".
_OFTEN_BARE = closed.words("""
    autumn bed breakfast camp church class college court day dinner home hospital lunch market night
    office prison school sea spring summer term town university winter work
""")
# These can be plural as they stand: "many sheep".
_PLURAL_TOO = closed.words("""
    aircraft bison buffalo carp cattle cod craft crossroads deer dice elk fish folk goldfish
    headquarters jellyfish means moose offspring people police reindeer salmon series sheep
    shellfish shrimp spacecraft species squid staff starfish trout tuna
""")
_ONE_OF_A_KIND = closed.words("best earth last moon next only same sky sun whole world")
_BEFORE_A = closed.words("half once quite such twice what")
_AFTER_A = closed.words("bit couple few little lot")


def article_point(gap: TaggedGap) -> Point | None:
    if not gap.after:
        return None
    phrase = list(takewhile(_is_in_a_noun_phrase, gap.after))
    key, following = gap.key[0].plain, gap.after[0]
    previous = gap.before[-1].plain if gap.before else ""
    head = phrase[-1] if phrase and phrase[-1].pos is Pos.NOUN else None
    if head and head.plain in _PLURAL_TOO:
        head = None  # Its number is unknown, so it rules nothing out.
    is_plural = head is not None and head.forms == ("NNS",)
    is_counted = (
        head is not None
        and not is_plural
        and plural_rarity(head.lemma) < _OFTEN_PLURAL
        and head.lemma not in _OFTEN_BARE
        and previous != "by"
        and not (gap.before and gap.before[0].forms == ("VB",))  # Recipes say "Heat pan".
    )
    sounding = indefinite_article(following.text) if key == "the" else key
    clashing = "a" if sounding == "an" else "an"

    if key == "the":
        is_unique = following.plain in _ONE_OF_A_KIND or following.forms == ("JJS",)
        other = [sounding] * (is_plural or is_unique)
    else:
        is_an_idiom = previous in _BEFORE_A or following.plain in _AFTER_A
        other = ["the"] * is_an_idiom
    wrong_number = ("much", "this") if is_plural else ("many", "these") if head else ()
    impossible = (clashing, *[NO_ARTICLE] * is_counted, *wrong_number)
    suspects = dict.fromkeys(other, _ODDS)
    if key == "the":
        hinted = (sounding, clashing)
        return Point(Kind.ARTICLE, suspects, impossible, "a / an / the", hinted, bool(other))
    return Point(Kind.ARTICLE, suspects, impossible, "a / an", (clashing,))


def _is_in_a_noun_phrase(word: Word) -> bool:
    return word.pos in (Pos.ADJECTIVE, Pos.NOUN) or word.plain in ("most", "only", "very")
