"""Moodle's answers, each worth a share of the mark. GIFT and Moodle XML both have them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.formats.entries import (
    NO_RIGHT_OPTION,
    NO_WRONG_OPTION,
    SEVERAL_RIGHT_OPTIONS,
    Entry,
    skip,
)
from engine.formats.markup import (
    MEDIA_LOST,
    MEDIA_ONLY,
    has_media,
    html_text,
    is_html,
    markdown_text,
)
from engine.formats.material import ALTERNATIVES, FALSE, MAX_PROMPT_CHARACTERS, TRUE, Skipped
from engine.sentences import sentence

FULL_MARK = 100
_FAR_TOO_LONG = 5 * MAX_PROMPT_CHARACTERS
ESSAY = sentence("it is an essay question, which I can't mark.")
DESCRIPTION = sentence("it is a description, with nothing to answer.")
FEEDBACK_LOST = sentence("Feedback texts are left out.")
_PART_MARKS_LOST = sentence("Answers that earn only part of the mark are left out.")
_MATCHING_SPLIT = sentence("Each pair of a matching question became a card.")
_WILDCARD = re.compile(r"(?<!\\)\*")
_BETWEEN_ALTERNATIVES = re.compile(r"(?<=\S); (?![^()]*\))")


class Text(NamedTuple):
    source: str
    format: str = "plain"

    @property
    def shown(self) -> str:
        if self.format == "markdown" and len(self.source) < _FAR_TOO_LONG:
            return markdown_text(self.source)
        # Moodle's own format takes both plain text and HTML.
        if self.format == "html" or (self.format.startswith("moodle") and is_html(self.source)):
            return html_text(self.source)
        return self.source

    @property
    def has_media(self) -> bool:
        if self.format == "markdown" and "![" in self.source:
            return True
        return self.format != "plain" and has_media(self.source)


class Answer(NamedTuple):
    text: Text
    mark: float  # in per cent


def _entry(line: int, stem: Text, right: Sequence[Text], wrong: Sequence[Text]) -> Entry | Skipped:
    texts = [stem, *right, *wrong]
    shown = [text.shown.strip() for text in texts]
    with_media = [words for words, text in zip(shown, texts, strict=True) if text.has_media]
    if not all(with_media):
        return skip(line, shown[0] or stem.source, MEDIA_ONLY)
    answer = ALTERNATIVES.join(shown[1 : 1 + len(right)])
    losses = [MEDIA_LOST] if with_media else []
    return Entry(line, shown[0], answer, shown[1 + len(right) :], losses=losses)


def losing(found: Entry | Skipped, loss: str, *, when: bool = True) -> Entry | Skipped:
    if when and isinstance(found, Entry):
        return found._replace(losses=[*found.losses, loss])
    return found


def choice(line: int, stem: Text, answers: Sequence[Answer]) -> Entry | Skipped:
    right = [answer.text for answer in answers if answer.mark >= FULL_MARK]
    partly = [answer.text for answer in answers if 0 < answer.mark < FULL_MARK]
    wrong = [answer.text for answer in answers if answer.mark <= 0]
    if len(right or partly) > 1:
        return skip(line, stem.shown, SEVERAL_RIGHT_OPTIONS)
    if not right or not wrong:
        return skip(line, stem.shown, NO_WRONG_OPTION if right else NO_RIGHT_OPTION)
    # An option that earns something is not truly wrong.
    return losing(_entry(line, stem, right, wrong), _PART_MARKS_LOST, when=bool(partly))


def true_or_false(line: int, stem: Text, *, is_true: bool) -> Entry | Skipped:
    key, wrong = (TRUE, FALSE) if is_true else (FALSE, TRUE)
    return _entry(line, stem, [Text(key)], [Text(wrong)])


def short_answer(line: int, stem: Text, answers: Sequence[Answer]) -> Entry | Skipped:
    right = [answer.text for answer in answers if answer.mark >= FULL_MARK]
    if not right:
        return skip(line, stem.shown, NO_RIGHT_OPTION)
    if any(_WILDCARD.search(text.source) for text in right):
        return skip(line, stem.shown, sentence("its answer is a pattern with * in it."))
    right = [Text(text.source.replace(r"\*", "*"), text.format) for text in right]
    has_parts = any(0 < answer.mark < FULL_MARK for answer in answers)
    return losing(_entry(line, stem, right, []), _PART_MARKS_LOST, when=has_parts)


def short_answers(answer: str) -> list[str]:
    """What Moodle is to accept for a card's answer."""
    return _BETWEEN_ALTERNATIVES.split(answer.replace("*", r"\*"))


def numerical(line: int, stem: Text, answers: Sequence[Answer]) -> Entry | Skipped:
    """Each answer is `value`, `value:tolerance` or `low..high`."""
    exact = []
    for text, mark in answers:
        value, _, tolerance = text.source.partition(":")
        if mark >= FULL_MARK and (".." in value or tolerance.strip(" 0.")):
            return skip(line, stem.shown, sentence("its answer is a range of numbers."))
        exact.append(Answer(Text(value), mark))
    return short_answer(line, stem, exact)


def matching(line: int, stem: Text, pairs: Sequence[tuple[Text, Text]]) -> list[Entry | Skipped]:
    # A pair with no left side is only a spare answer.
    cards = [_entry(line, left, [right], []) for left, right in pairs if left.source.strip()]
    return [losing(card, _MATCHING_SPLIT) for card in cards] or [
        skip(line, stem.shown, NO_RIGHT_OPTION)
    ]
