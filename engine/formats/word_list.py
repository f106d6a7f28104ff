"""Pasted lists with one card a line, such as `der Hund = the dog`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from engine.errors import InputError
from engine.formats.entries import HEADING, Entry, Found, collect, skip, too_many, with_cards_joined
from engine.formats.headers import is_heading, layout_of
from engine.formats.markup import without_emphasis
from engine.formats.material import MAX_ITEMS, Material
from engine.formats.text import numbered_lines
from engine.sentences import sentence

WORD_LIST = sentence("word list")
MOST = 0.8


class Separator(NamedTuple):
    sign: str
    pattern: re.Pattern[str]


TAB = Separator("⇥", re.compile(r"\t[\t ]*"))
EQUALS = Separator("=", re.compile(r"=+"))
DASH = Separator("–", re.compile(r"\s-{1,2}\s|(?<![0-9])[–—]|[–—](?![0-9])"))
COLON = Separator(":", re.compile(r"(?<![0-9]):|:(?![0-9])"))
SEMICOLON = Separator(";", re.compile(r";"))
# With a space after it, a comma is too often part of a side.
COMMA = Separator(",", re.compile(r"(?<![0-9]),(?=[^\s\"'”’])|,(?=[^\s0-9\"'”’])"))
# Strongest first: in `groß = big; large` the semicolon belongs to the answer.
STRONG = (Separator("→", re.compile(r"<?[-=]{1,2}>|[→↔⇒]")), EQUALS, DASH)
_WEAK = (
    Separator("|", re.compile(r"\|")),
    COLON,
    SEMICOLON,
    Separator("␣␣", re.compile(r"\s{2,}")),
    COMMA,
)
SYMBOLS = re.compile(r"[/\\|#*~+<>=:;@$%^&§-]{2,}")
# Tabs that only line up the signs, as in `Hund⇥= dog`.
PADDED_SIGN = re.compile(r"\t *(?:[-=–—→]|[-=]>)\s|\s(?:[-=–—→]|[-=]>) *\t")
_QUOTED_LINE = re.compile(r'"([^"]*)"')  # a spreadsheet's single column
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")
_BULLET = re.compile(r"[-–*]\s+|[•·▪◦●☐□➤►\uf0b7]\s*")
_NUMBERING = re.compile(r"\(?([0-9]{1,5})[.)](?![0-9])\s*")
_LETTERING = re.compile(r"\*?[a-z]\)(?:\s+|$)")
_ASKED = re.compile(r"(?i)(?:q|f|question|frage) ?: *(.+)")
_ANSWERED = re.compile(r"(?i)(?:a|answer|antwort) ?: *(.+)")
_SECOND_OPTION = re.compile(r"(?i)b ?:")
_LATIN = re.compile("[a-zA-ZÀ-ɏ]")
# `der Hund` is one side of a card, not both.
_LEADS_A_WORD = re.compile(r"(?i)der|die|das|eine?|sich|the|an?|to|les?|las?|une?|una|el|los|se|il")


def read_word_list(text: str) -> Material:
    return with_cards_joined(collect(list_entries(numbered_lines(text), pasted=True), WORD_LIST))


def list_entries(numbered: Iterable[tuple[int, str]], *, pasted: bool = False) -> Iterator[Found]:
    # As many lines again may be headings, or skipped for another reason.
    lines = dict(islice(numbered, 2 * MAX_ITEMS + 1))
    if len(lines) > 2 * MAX_ITEMS:
        raise too_many()
    lines = _with_answers_beside(lines)
    lines = dict(zip(lines, without_markers([*map(_bare, lines.values())]), strict=True))
    masked = [outside_brackets(line) for line in lines.values()]
    separators = _separators(masked)
    if sum(map(bool, separators)) * 4 < len(lines):
        yield from _split_at_spaces(lines, pasted=pasted)
        return
    if None in separators[1:] and (weak := [s for s in _WEAK if s in separators]):
        yield sentence(
            "I split the lines at {sign}, though not all have it. Check the cards.",
            sign=weak[0].sign,
        )
    for place, (number, line) in enumerate(lines.items()):
        found = _card(number, line, masked[place], separators[place])
        if isinstance(found, Entry):
            sides = found.prompt, found.answer
            if is_heading(*sides) or (place < 3 and layout_of(sides)):
                found = skip(number, line, HEADING)
        yield found


def _with_answers_beside(lines: dict[int, str]) -> dict[int, str]:
    """`Q: …` above `A: …` is one card."""
    joined = dict(lines)
    for (upper, first), (lower, second) in pairwise(lines.items()):
        if (asked := _ASKED.fullmatch(first)) and (answered := _ANSWERED.fullmatch(second)):
            if _SECOND_OPTION.match(lines.get(lower + 1, "")):
                raise InputError(
                    sentence(
                        "Line {line} starts a multiple-choice question. Letter its options as "
                        "A) and B), and put * before the right one.",
                        line=upper,
                    )
                )
            joined[upper] = f"{asked[1]}\t{answered[1]}"
            del joined[lower]
    return joined


def _bare(line: str) -> str:
    line = without_emphasis(line)
    if quoted := _QUOTED_LINE.fullmatch(line):
        line = quoted[1].strip() or line
    return line.replace("\t", " ") if "\t" in line and PADDED_SIGN.search(line) else line


def outside_brackets(line: str) -> str:
    return _BRACKETED.sub(lambda found: "_" * len(found[0]), line)


def without_markers(lines: Sequence[str]) -> list[str]:
    """Drop bullets, and numbers that count the lines: `3. Mai = 3 May` keeps its day."""
    if len(lines) > 1 and all(map(_LETTERING.match, lines[1:])):
        return [_after(_LETTERING, line) for line in lines]
    numbered = [found for line in lines if (found := _NUMBERING.match(line))]
    counted = [0, *(int(found[1]) for found in numbered)]
    in_sequence = sum(b == a + 1 for a, b in pairwise(counted))
    translated = sum(found[1] in found.string[found.end() :] for found in numbered)
    is_counting = in_sequence > 0 and min(in_sequence + 1, len(numbered)) * 2 >= len(lines)
    is_numbered = is_counting and translated * 2 <= len(numbered)
    return [_after(_NUMBERING if is_numbered else _BULLET, line) for line in lines]


def without_marker(line: str) -> str:
    return _after(_NUMBERING if _NUMBERING.match(line) else _BULLET, line)


def _after(marker: re.Pattern[str], line: str) -> str:
    found = marker.match(line)
    # In `1. = first` the number is the prompt.
    if not found or line[found.end() :].startswith(("=", "- ", "–", "—", "→", ";", ":")):
        return line
    return line[found.end() :] or line


def own_separator(lines: Sequence[str]) -> list[Separator]:
    """A run of symbols inside most lines, such as the `/////` chosen for a Quizlet export."""
    found = ((line, set(SYMBOLS.findall(line[1:-1]))) for line in lines)
    runs = Counter(run for line, own in found for run in own if line.count(run) == 1)
    return [
        Separator(run, re.compile(re.escape(run)))
        for run, count in runs.most_common(1)
        if count >= max(2, MOST * (len(lines) - 1))
    ]


def _separators(lines: Sequence[str]) -> list[Separator | None]:
    """What splits each line, if anything does."""
    strong = [TAB, *own_separator(lines), *STRONG]
    body = lines[1:] if len(lines) > 3 else lines  # The first line may be a heading.
    used = {s: sum(bool(s.pattern.search(line)) for line in body) for s in (*strong, *_WEAK)}
    # A sign that also occurs inside phrases splits only a list that mostly uses it.
    weak = [s for s in _WEAK if used[s] >= 0.7 * len(body)]
    main = max([*strong, *weak], key=used.__getitem__)
    known = [main, *strong] if main in weak else strong
    found = [next((s for s in known if s.pattern.search(line)), None) for line in lines]
    # `Unit 3 – Animals` above a list that is otherwise split by `=` is its heading.
    if len(lines) > 2 and found[0] is not EQUALS and found.count(found[0]) == 1 < used[main]:
        found[0] = None
    return found


def _card(number: int, line: str, masked: str, separator: Separator | None) -> Found:
    if _MARKDOWN_HEADING.match(line) and separator is not EQUALS:
        return skip(number, line, HEADING)
    if separator is None:
        return skip(number, line, sentence("it has no = between a prompt and an answer."))
    split, *more = islice(separator.pattern.finditer(masked), 2)
    if more:
        why = sentence(
            "it has {sign} more than once, so I can't tell where the answer starts.",
            sign=separator.sign,
        )
        return skip(number, line, why)
    return Entry(number, line[: split.start()], line[split.end() :])


def _split_at_spaces(lines: dict[int, str], *, pasted: bool) -> Iterator[Found]:
    """Telegram turns a pasted tab into a space. Split there only if no other place could be it."""
    sides = {number: _only_split(line.split()) for number, line in lines.items()}
    unclear = [number for number, found in sides.items() if found is None]
    has_heading = unclear == list(lines)[:1] and len(lines) > 3
    pairs = [found for found in sides.values() if found]
    phrases = sum(bool(_LEADS_A_WORD.fullmatch(prompt)) for prompt, _ in pairs)
    if (unclear and not has_heading) or len(pairs) < 2 or phrases * 2 >= len(pairs):
        raise _unclear(next(iter(unclear or lines)), pasted=pasted)
    yield sentence("Only a space stands between the sides, so I split there. Check the cards.")
    for place, (number, found) in enumerate(sides.items()):
        if found and not (place < 2 and layout_of(found)):
            yield Entry(number, *found)
        else:
            yield skip(number, lines[number], HEADING)


def _unclear(line: int, *, pasted: bool) -> InputError:
    fault = sentence(
        "I can't tell where the answer starts in line {line}. Write one card a line, like: "
        "der Hund = the dog",
        line=line,
    )
    advice = sentence(
        "{fault}\nTelegram turns pasted tabs into spaces. If it had tabs, send the list as a file.",
        fault=fault,
    )
    return InputError(advice if pasted else fault)


def _only_split(words: list[str]) -> tuple[str, str] | None:
    """Between two words, or where the script changes, as in `доброе утро good morning`."""
    if len(words) == 2 and not _LETTERING.fullmatch(words[0]):
        answer = words[1][1:-1] if _BRACKETED.fullmatch(words[1]) else words[1]
        return words[0].removesuffix(","), answer
    if not all(any(map(str.isalpha, word)) for word in words):
        return None
    latin = [bool(_LATIN.search(word)) for word in words]
    changes = [place for place, (a, b) in enumerate(pairwise(latin), 1) if a != b]
    if len(changes) != 1:
        return None
    return " ".join(words[: changes[0]]), " ".join(words[changes[0] :])
