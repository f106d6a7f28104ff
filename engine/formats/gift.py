"""Moodle's GIFT: `The sun rises in the {=east ~west}.`"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from engine.errors import InputError
from engine.formats import marks
from engine.formats.entries import Entry, Found, skip
from engine.formats.gift_syntax import GiftQuestion, Kind, blocks, escape, is_gap, parse
from engine.formats.material import Skipped
from engine.items import BLANK

_GIFT_START = re.compile(r"\$CATEGORY:|::[^\n]{1,200}::|\[(?:html|markdown|plain|moodle)\]")
_MARKED_ANSWERS = re.compile(r"(?<![\\{])\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[}#])")
# `Why? {}` and `Capital of Peru? {Lima}`, but not a dictionary's `Hund {m} = dog`.
_BARE_ANSWER = re.compile(r"[^{}=\t;]+\{(?:[^{}]{3,}|\s*)\}[^{}=\t;,]*")
_LONGEST_STEM_LINES = 10
_NEEDS_FORMAT = re.compile(r"[<&]|^[\[%]")


def starts_like_gift(start: str) -> bool:
    return start.startswith(("::", "//", "$CATEGORY:"))


def is_gift(start: str) -> bool:
    first = [block for _, block in islice(blocks(start), 20)]
    short = [b for b in first if b.partition("{")[0].count("\n") < _LONGEST_STEM_LINES]
    sure = any(_GIFT_START.match(block) or _MARKED_ANSWERS.search(block) for block in short)
    return sure or sum(bool(_BARE_ANSWER.fullmatch(block)) for block in short) * 2 > len(first)


def read_gift(text: str) -> Iterator[Found]:
    for line, block in blocks(text):
        try:
            question = parse(block)
        except InputError as fault:
            yield skip(line, block, fault.sentence)
            continue
        has_feedback = bool(question.feedback) or any(c.feedback for c in question.choices)
        for found in _entries(line, question):
            yield marks.losing(found, marks.FEEDBACK_LOST, when=has_feedback)


def _entries(line: int, question: GiftQuestion) -> list[Entry | Skipped]:
    stem = question.stem
    answers = [marks.Answer(choice.text, choice.mark) for choice in question.choices]
    match question.kind:
        case Kind.CATEGORY:
            return []
        case Kind.DESCRIPTION:
            return [skip(line, stem.shown or question.title, marks.DESCRIPTION)]
        case Kind.ESSAY:
            return [skip(line, stem.shown or question.title, marks.ESSAY)]
        case Kind.TRUE_FALSE:
            return [marks.true_or_false(line, stem, is_true=question.is_true)]
        case Kind.CHOICE:
            return [marks.choice(line, stem, answers)]
        case Kind.SHORT:
            return [marks.short_answer(line, stem, answers)]
        case Kind.NUMERICAL:
            return [marks.numerical(line, stem, answers)]
        case Kind.MATCHING:
            return marks.matching(line, stem, question.pairs)


def gift_holds(entry: Entry) -> bool:
    """Moodle takes a typed answer with an arrow for a matching question, and has no escape."""
    return bool(entry.wrong) or "->" not in entry.answer


def write_gift(entries: Sequence[Entry], title: str) -> bytes:
    name = escape(title[:100])
    return "\n".join(f"::{name} {e.line}::{_question(e)}\n" for e in entries).encode()


def _question(entry: Entry) -> str:
    stem = _plain(entry.hinted_prompt)
    if entry.is_true_or_false:
        return f"{stem} {{{entry.answer.upper()}}}"
    if entry.wrong:
        answers = [("=" if text == entry.answer else "~") + _plain(text) for text in entry.options]
    else:
        answers = [f"={_plain(text)}" for text in marks.short_answers(entry.answer)]
    braces = f"{{{' '.join(answers)}}}"
    before, _, after = stem.partition(BLANK)
    return before + braces + after if is_gap(before, after) else f"{stem} {braces}"


def _plain(text: str) -> str:
    return ("[plain]" if _NEEDS_FORMAT.search(text) else "") + escape(text)
