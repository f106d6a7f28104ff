"""Undo a text's layout: markup, hard wraps and hyphenation go, and headings stand apart."""

import re
from itertools import pairwise
from statistics import median

from ftfy import fix_text

from engine.cloze.lines import ENDS_A_SENTENCE, ITEM_MARK, with_full_stops, without_line_numbers
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import zipf

_INVISIBLE = re.compile("\u00ad\n?|[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})\]\([^()\s]{0,500}[./#][^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*_`]{1,300}?)(?<=\S)\1(?![\w*])")
_HEADING_MARK = re.compile(r"#{1,6} ")
_QUOTE_MARK = re.compile(r"^(?:> ?)+")
_BROKEN_WORD = re.compile(r"\b(\w{1,30})- (\w{1,30})")
_MISSING_SPACE = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z' ])|(?<=[a-z],)(?=[A-Za-z])")
_RULE = re.compile(r"[-=*_~ ]{3,}")
_PAGE_NUMBER = re.compile(r"(?:page |- )?\d{1,3}(?: of \d+| -)?", re.IGNORECASE)
# A line was wrapped if the next word would have taken it past this share of the usual width.
_FULL_LINE = 0.85


def passages(text: str) -> list[str]:
    """Each paragraph, list item and heading of `text` as one line."""
    text = _INVISIBLE.sub("", fix_text(text, uncurl_quotes=False))
    text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    text = _MISSING_SPACE.sub(" ", _EMPHASIS.sub(r"\2", text))
    lines = [_QUOTE_MARK.sub("", " ".join(line.split())) for line in text.splitlines()]
    lines = without_line_numbers([line for line in lines if not _PAGE_NUMBER.fullmatch(line)])
    width = _wrap_width([line for line in lines if line])
    lines = with_full_stops(lines, is_wrapped=bool(width))

    found: list[list[str]] = []
    previous, after_blank = "", False
    for line in lines:
        if not line:
            after_blank = True
            continue
        heading = _HEADING_MARK.match(line)
        if heading or _RULE.fullmatch(line):
            found.append([line[heading.end() :].rstrip(".!?") if heading else ""])
            previous = ""
            continue
        item = ITEM_MARK.match(line)
        if previous and _continues(previous, line, width, after_blank=after_blank):
            found[-1].append(line)
        else:
            found.append([line[item.end() :] if item else line])
        previous, after_blank = line, False
    return [_BROKEN_WORD.sub(_rejoined, " ".join(parts)) for parts in found if parts[0]]


def _wrap_width(lines: list[str]) -> float:
    """The usual length of the lines that break off in mid-sentence; 0 if none do."""
    if not any(re.search(r"[.!?]", line) for line in lines):
        return 0
    broken = [
        len(line)
        for line, following in pairwise(lines)
        if following[0].islower() and not ENDS_A_SENTENCE.search(line[-40:])
    ]
    return median(broken) if broken else 0


def _continues(previous: str, line: str, width: float, *, after_blank: bool) -> bool:
    was_full = bool(width) and len(previous) + 1 + len(line.split()[0]) > _FULL_LINE * width
    ended = ENDS_A_SENTENCE.search(previous[-40:])
    if ITEM_MARK.match(line):
        # A wrap can fall before a dash, or before the figure that ends a sentence.
        return was_full and not (
            ended or after_blank or ITEM_MARK.match(previous) or previous.endswith(":")
        )
    if ended:
        return not after_blank
    if line[0].islower():
        return bool(width)
    last_word = previous.split()[-1]
    dangling = last_word in closed.ARTICLES | closed.POSSESSIVES or last_word.endswith(",")
    return not after_blank and (was_full or (dangling and len(previous.split()) > 3))


def _rejoined(broken: re.Match[str]) -> str:
    """Tell "inter- national" from "well- known", and both from "pre- and post-war"."""
    first, second = broken[1], broken[2]
    if second in ("and", "or", "to", "und", "oder", "bis"):
        return broken[0]
    whole = (first + second).lower()
    are_words = all(readings(part.lower()) or zipf(part) >= 5 for part in (first, second))
    was_one_word = readings(whole) or zipf(whole) >= 3 or (whole.isalpha() and not are_words)
    return first + second if was_one_word and second.islower() else f"{first}-{second}"
