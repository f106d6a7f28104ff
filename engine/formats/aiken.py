"""Moodle's Aiken: a stem, lettered options, and `ANSWER: B`. Teachers also star the key."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from engine.formats.entries import LETTERS, NO_WRONG_OPTION, UNCLEAR_KEY, Entry, Found, skip
from engine.formats.text import numbered_lines
from engine.sentences import sentence

SAMPLE = 20

_OPTION = re.compile(r"([A-Za-z])[.)](.*)")
_ANSWER = re.compile(r"(?i:answer|antwort|lösung)\s*:\s*(.*)")
_STARRED = re.compile(r"[*✓✔✅] ?([A-Za-z][.)].*)|([A-Za-z][.)][^*]*[^*\s]) ?[*✓✔✅]")
_NUMBER = re.compile(r"[0-9]{1,5}[.)] +(.+)")
_KEY = re.compile(r"([A-Za-z])[.)]?")
_UNFINISHED = sentence("it needs a question, options from A on, and a line like ANSWER: B.")

Lines = list[tuple[int, str]]


def is_aiken(start: str) -> bool:
    lines = [line for _, line in _with_keys(start)]
    firsts = sum(line[:2].upper() in ("A.", "A)") for line in lines)
    return firsts > 0 and any(
        _ANSWER.fullmatch(line) and _OPTION.fullmatch(earlier) for earlier, line in pairwise(lines)
    )


def _with_keys(text: str) -> Iterator[tuple[int, str]]:
    """The lines, with an answer below each run of options of which one is starred."""
    if re.search(f"(?m)^[ \t]*{_ANSWER.pattern}", text):
        yield from numbered_lines(text)  # Then a star is part of its option.
        return
    runs = groupby(numbered_lines(text), lambda line: bool(_OPTION.fullmatch(_unstarred(line[1]))))
    for _, run in runs:
        lines = list(run)
        keys = [_unstarred(line)[0] for _, line in lines if _STARRED.fullmatch(line)]
        letters = "".join(_unstarred(line)[0] for _, line in lines).upper()
        if keys and "AB" in letters:  # Otherwise the star is a bullet: `* a.m. = vormittags`.
            yield from ((number, _unstarred(line)) for number, line in lines)
            yield lines[-1][0], f"ANSWER: {', '.join(keys)}"
        else:
            yield from lines


def _unstarred(line: str) -> str:
    found = _STARRED.fullmatch(line)
    return found[1] or found[2] if found else line


def read_aiken(text: str) -> Iterator[Found]:
    """Numbers that count the questions are dropped, as each learner has another order."""
    found = _questions(text)
    sample = list(islice(found, SAMPLE))
    numbers = [_NUMBER.fullmatch(each.prompt) for each in sample if isinstance(each, Entry)]
    is_counted = len(numbers) > 1 and all(numbers)
    for each in chain(sample, found):
        if is_counted and isinstance(each, Entry) and (stem := _NUMBER.fullmatch(each.prompt)):
            yield each._replace(prompt=stem[1])
        else:
            yield each


def _questions(text: str) -> Iterator[Found]:
    pending: Lines = []
    for number, line in _with_keys(text):
        answer = _ANSWER.fullmatch(line)
        # A stem may itself begin with `Answer:`, but then no option comes before it.
        if answer and pending and _OPTION.fullmatch(pending[-1][1]):
            yield from _question(pending, answer[1])
            pending = []
        else:
            pending.append((number, line))
    yield from _unfinished(pending)


def _question(lines: Lines, answer: str) -> Iterator[Found]:
    """Read from the end, so that an unfinished question above does not spoil this one."""
    count = LETTERS.index(lines[-1][1][0].upper()) + 1
    above, lettered = lines[:-count], lines[-count:]
    options = [found for _, line in lettered if (found := _OPTION.fullmatch(line))]
    if not above or "".join(option[1] for option in options).upper() != LETTERS[:count]:
        yield from _unfinished(lines)
        return
    start = len(above) - 1
    while start and _is_next(above[start - 1], above[start]) and not _is_part(above[start - 1][1]):
        start -= 1
    yield from _unfinished(above[:start])
    line, stem = above[start][0], " ".join(text for _, text in above[start:])
    texts = [option[2].strip() for option in options]
    key = _KEY.fullmatch(answer)
    place = LETTERS.index(key[1].upper()) if key else count
    if place >= count:
        yield skip(line, stem, UNCLEAR_KEY)
    elif count == 1:
        yield skip(line, stem, NO_WRONG_OPTION)
    else:
        yield Entry(line, stem, texts[place], texts[:place] + texts[place + 1 :])


def _is_next(earlier: tuple[int, str], later: tuple[int, str]) -> bool:
    return earlier[0] + 1 == later[0]


def _is_part(line: str) -> bool:
    return bool(_OPTION.fullmatch(line) or _ANSWER.fullmatch(line))


def _unfinished(lines: Lines) -> Iterator[Found]:
    for place, (number, line) in enumerate(lines):
        if place == 0 or not (_is_next(lines[place - 1], lines[place]) or _is_part(line)):
            yield skip(number, line, _UNFINISHED)


def write_aiken(entries: Sequence[Entry], title: str) -> bytes:
    return "\n".join(map(_written, entries)).encode()


def _written(entry: Entry) -> str:
    options = "".join(f"{LETTERS[place]}. {text}\n" for place, text in enumerate(entry.options))
    return f"{entry.prompt}\n{options}ANSWER: {LETTERS[entry.key_place]}\n"
