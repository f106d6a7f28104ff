"""Tell a teacher's [gaps] from a text's own brackets, such as citations."""

import re

from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import Pos, zipf

BRACKETED = re.compile(r"\[([^\[\]]{1,300})\]")

_SPACED = re.compile(r"( ?)\[{1,2}([^\[\]]{0,300})\]{1,2}")
_EDITORIAL = re.compile(
    r"""\W* | sic | edit | update | [a-z ]+\ needed | [a-z ]+\? | (?:note|nb|ref\.?)\ ?\d+ | \^\w+
    | \d{1,3}(?:\ ?(?:,\ |[;–-])\ ?\d{1,3}|,\d{1,2}\b)+ | [A-Z].*(?:et\ al\.?,?|,)\ \d{4}[a-z]?""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"\d{1,3}|[a-z]")
_BEFORE_A_FIGURE = closed.BE | closed.words("about aged at equals make makes of only than to")


def without_citations(passage: str) -> str:
    """Remove citations and editors' marks, so that the brackets that remain are gaps."""

    def kept(match: re.Match[str]) -> str:
        space, inside = match[1], match[2].strip()
        before = passage[max(match.start() - 40, 0) : match.start()] + space
        after = passage[match.end() : match.end() + 40]
        if _EDITORIAL.fullmatch(inside):
            return ""
        if _FOOTNOTE.fullmatch(inside) and not _is_part_of_the_sentence(before, after):
            return ""
        if _is_part_of_a_word(before, inside, after):
            return space + inside
        return f"{space}[{inside}]"

    return _SPACED.sub(kept, passage).strip()


def unclosed_brackets(sentence: str) -> list[str]:
    """The words at brackets that are left in a sentence once its gaps are taken out."""
    return [] if re.search(r"\[.*\]", sentence[:2000]) else re.findall(r"\[\w+|\b\w+\]", sentence)


def _is_part_of_a_word(before: str, inside: str, after: str) -> bool:
    """As in a quotation's "[T]he" or "walk[ed]", but not in a hasty "the[river]"."""
    start, end = re.split(r"[\W\d]", before)[-1], re.split(r"[\W\d]", after)[0]
    return bool(start or end) and zipf(f"{start}{inside}{end}") >= 2


def _is_part_of_the_sentence(before: str, after: str) -> bool:
    """Tell "It has [8] legs" from "as one study [8] shows"."""
    if before.endswith(("$", "£", "€")) or re.match(r"%|°|-\w", after):
        return True
    previous = re.search(r"(\w+) $", before)
    if previous is None:
        return False
    word = previous[1].lower()
    following = re.match(r" ([a-z]+)", after)
    counts_something = following is not None and following[1] not in closed.FUNCTION_WORDS
    known = readings(word)
    is_noun = known.get(Pos.NOUN, 0) + known.get(Pos.NAME, 0) > 0.5 or not known
    return word in _BEFORE_A_FIGURE or (
        counts_something and (word in closed.FUNCTION_WORDS or not is_noun)
    )
