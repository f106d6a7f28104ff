"""The stem that a learner sees: a sentence with one blank, and a neighbour if it needs one."""

import re
from collections.abc import Sequence

from engine.cloze.limits import MAX_STEM_CHARACTERS
from engine.cloze.sentences import Sentence, Span
from engine.items import BLANK, Gap
from engine.language.morphology import listed

# Room is left for two ellipses and for the quotation marks that `_balanced` adds.
ROOM = MAX_STEM_CHARACTERS - len(BLANK) - 12
_CLOSER = {"“": "”", "‘": "’", '"': '"', "'": "'", "(": ")"}
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}


def cut_gap(sentences: Sequence[Sentence], at: int, span: Span, shown: range) -> Gap:
    """Blank `span` of the sentence `at`, in a stem made of the sentences `shown`."""
    text = sentences[at].text
    before = " ".join([*(sentences[i].text for i in shown if i < at), text[: span[0]]])
    after = " ".join([text[span[1] :], *(sentences[i].text for i in shown if i > at)])
    before, after = (re.sub(r"_+", "…", part) for part in _trimmed(before, after))
    language = sentences[at].language
    stem = _balanced_in(language, f"{before}{BLANK}{after}")
    return Gap(stem, text[span[0] : span[1]], language=language)


def wider_views(sentences: Sequence[Sentence], at: int) -> list[tuple[int, range]]:
    """Each neighbour that fits into one stem with the sentence `at`, and the pair they make."""
    return [
        (other, range(min(at, other), max(at, other) + 1))
        for other in (at - 1, at + 1)
        if 0 <= other < len(sentences)
        and len(sentences[at].text) + len(sentences[other].text) < ROOM
        and sentences[other].passage == sentences[at].passage
        and sentences[other].is_prose
    ]


def _trimmed(before: str, after: str) -> tuple[str, str]:
    keep_before = max(ROOM // 2, ROOM - len(after))
    if len(before) > keep_before:
        before = "… " + before[-keep_before:].partition(" ")[2]
    keep_after = ROOM + 2 - len(before)
    if len(after) > keep_after:
        after = after[:keep_after].rpartition(" ")[0] + " …"
    return before, after


def _balanced_in(language: str, stem: str) -> str:
    """Balance a language's own quotation marks as if they were the English ones."""
    for pair in sorted(listed(language, "quotes")) if language != "en" else ():
        if "”" not in stem and ("“" in pair or "“" not in stem) and any(m in stem for m in pair):
            balanced = _balanced(stem.translate(str.maketrans(pair, "“”")))
            return balanced.translate(str.maketrans("“”", pair)).strip()
    return _balanced(stem)


def _balanced(stem: str) -> str:
    """A sentence cut from a longer quotation has half a pair of marks: drop or complete it."""
    still_open: list[int] = []
    never_opened: list[int] = []
    for match in re.finditer(r"[“”‘’\"'()]", stem):
        at, mark = match.start(), match[0]
        before, after = stem[at - 1 : at] if at else " ", stem[at + 1 : at + 2]
        if mark in "“‘(" or (mark in "\"'" and before in " (“‘—–" and after.strip()):
            if not (mark in "‘'" and after.isdigit()):  # The '90s.
                still_open.append(at)
        elif mark in "’'" and after.isalnum():
            continue
        elif still_open and stem[still_open[-1]] == _OPENER[mark]:
            still_open.pop()
        elif mark in "”)" or (mark == '"' and not before.isdigit()) or before in ".,!?":
            never_opened.append(at)
    if len(still_open) + len(never_opened) > 4:
        return stem
    if never_opened and never_opened[-1] == len(stem) - 1:
        stem = stem[: never_opened.pop()]
    closers = "".join(_CLOSER[stem[at]] for at in reversed(still_open) if at)
    openers = "".join(_OPENER[stem[at]] for at in reversed(never_opened))
    return openers + stem[1 if 0 in still_open else 0 :] + closers
