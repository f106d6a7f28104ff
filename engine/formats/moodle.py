"""Moodle XML, with its embedded-answer (cloze) questions."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from engine.formats import marks
from engine.formats.entries import Entry, Found, skip
from engine.formats.gaps import gap_stem
from engine.formats.marks import FULL_MARK, Answer, Text
from engine.formats.markup import MEDIA_LOST, as_html
from engine.formats.material import Skipped
from engine.formats.safe_xml import elements
from engine.sentences import sentence

_MOODLE = re.compile(r"(?s)(?=<[?!q]).*?<(?:!DOCTYPE )?quiz[\s>/]")
_GAP = re.compile(r"\{[0-9]*:([A-Z_]+):((?:\\[^{]|[^\\{}])*+)\}")
_GAP_ANSWER = re.compile(r"\s*(=|%-?[0-9]+(?:[.,][0-9]+)?%)?((?:\\.|[^\\#])*)", re.DOTALL)
_UNESCAPED_TILDE = re.compile(r"(?<!\\)~")
_GAP_ESCAPE = re.compile(r"\\([}#~/\"\\])")
_WORD_GAP = re.compile(r"\[\[([0-9]{1,3})\]\]")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_UNKNOWN_KIND = sentence("I can't ask this kind of question.")

# Where a gap stands in its text, how it is judged (None if it can't be), and its answers.
Gap = tuple[
    re.Match[str], Callable[[int, Text, list[Answer]], Entry | Skipped] | None, list[Answer]
]


def is_moodle(start: str) -> bool:
    return bool(_MOODLE.match(start.lstrip()))


def read_moodle(text: str) -> Iterator[Found]:
    for line, question in elements(text.lstrip(), "question"):
        has_feedback = any(
            (element.findtext("text") or "").strip()
            for element in (*question.iter("feedback"), *question.iter("generalfeedback"))
        )
        for found in _entries(line, question):
            yield marks.losing(found, marks.FEEDBACK_LOST, when=has_feedback)


def _text(element: Element | None, format: str = "moodle") -> Text:
    if element is None:
        return Text("")
    text = element.find("text")
    source = "".join(text.itertext()) if text is not None else element.text or ""
    return Text(source, element.get("format", format).removesuffix("_text"))


def _mark(number: str) -> float:
    return float(number) if _NUMBER.fullmatch(number) else 0


def _answers(question: Element, *, typed: bool) -> list[Answer]:
    answers = []
    for element in question.iterfind("answer"):
        text = _text(element)
        if tolerance := element.findtext("tolerance"):
            text = Text(f"{text.source}:{tolerance}")
        mark = _mark(element.get("fraction", "").strip())
        answers.append(Answer(Text(text.source) if typed else text, mark))
    return answers


def _entries(line: int, question: Element) -> Iterator[Entry | Skipped]:
    stem = _text(question.find("questiontext"))
    match question.get("type"):
        case "category":
            pass
        case "multichoice":
            yield marks.choice(line, stem, _answers(question, typed=False))
        case "truefalse":
            yield _true_or_false(line, stem, _answers(question, typed=True))
        case "shortanswer":
            yield marks.short_answer(line, stem, _answers(question, typed=True))
        case "numerical":
            yield marks.numerical(line, stem, _answers(question, typed=True))
        case "matching" | "match":
            pairs = question.findall("subquestion")
            sides = [(_text(pair), _text(pair.find("answer"), "plain")) for pair in pairs]
            yield from marks.matching(line, stem, sides)
        case "cloze" | "multianswer":
            shown = stem.shown
            yield from _gap_entries(line, stem, shown, list(map(_gap, _GAP.finditer(shown))))
        case "gapselect" | "ddwtos":
            shown = stem.shown
            yield from _gap_entries(line, stem, shown, _word_gaps(shown, question))
        case kind:
            why = {"essay": marks.ESSAY, "description": marks.DESCRIPTION}.get(kind or "")
            start = stem.shown.strip() or question.findtext("name/text") or ""
            yield skip(line, start, why or _UNKNOWN_KIND)


def _true_or_false(line: int, stem: Text, answers: list[Answer]) -> Entry | Skipped:
    right = [text.source.strip().lower() for text, mark in answers if mark >= FULL_MARK]
    if right in (["true"], ["false"]):
        return marks.true_or_false(line, stem, is_true=right == ["true"])
    return marks.choice(line, stem, answers)


def _gap(found: re.Match[str]) -> Gap:
    """`{1:MULTICHOICE:=a#Well done~b}`"""
    answers = []
    for part in _UNESCAPED_TILDE.split(found[2]):
        if part.strip() and (answer := _GAP_ANSWER.match(part)):
            sign = (answer[1] or "").strip("%").replace(",", ".")
            mark = FULL_MARK if sign == "=" else _mark(sign)
            answers.append(Answer(Text(_GAP_ESCAPE.sub(r"\1", answer[2])), mark))
    if found[1].startswith(("SHORTANSWER", "SA", "MW")):
        return found, marks.short_answer, answers
    if found[1].startswith(("MULTI", "MC", "MR")):
        return found, marks.choice, answers
    return found, marks.numerical if found[1] in ("NUMERICAL", "NM") else None, answers


def _word_gaps(text: str, question: Element) -> list[Gap]:
    """`[[2]]` takes the second word of the list; the others of its group are the wrong ones."""
    words = (question.findall("selectoption") or question.findall("dragbox"))[:999]
    listed = [(_text(word), word.findtext("group")) for word in words]
    answers = {
        number: [
            Answer(other, FULL_MARK * (place == number))
            for place, (other, others_group) in enumerate(listed, 1)
            if others_group == group
        ]
        for number, (_, group) in enumerate(listed, 1)
    }
    return [(gap, marks.choice, answers.get(int(gap[1]), [])) for gap in _WORD_GAP.finditer(text)]


def _gap_entries(line: int, stem: Text, shown: str, gaps: list[Gap]) -> Iterator[Entry | Skipped]:
    """One entry a gap, with the other gaps filled in."""
    if not gaps:
        yield skip(line, shown, marks.DESCRIPTION)
        return
    parts, spans, length, taken = [], [], 0, 0
    for found, _, answers in gaps:
        key = max(answers, key=lambda answer: answer.mark).text.shown if answers else "…"
        start = length + found.start() - taken
        parts += [shown[taken : found.start()], key]
        length, taken = start + len(key), found.end()
        spans.append((start, length))
    filled, has_media = "".join(parts) + shown[taken:], stem.has_media
    for (_, reader, answers), span in zip(gaps, spans, strict=True):
        own = gap_stem(filled, *span)
        entry = reader(line, Text(own), answers) if reader else skip(line, own, _UNKNOWN_KIND)
        yield marks.losing(entry, MEDIA_LOST, when=has_media)


def write_moodle(entries: Sequence[Entry], title: str) -> bytes:
    questions = "".join(_question(entry, title) for entry in entries)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{questions}</quiz>\n'.encode()


def _question(entry: Entry, title: str) -> str:
    if entry.is_true_or_false:
        kind, format, settings = "truefalse", "moodle_auto_format", ""
        answers = [(text, text == entry.answer.lower()) for text in ("true", "false")]
    elif entry.wrong:
        kind, format = "multichoice", "html"
        settings = "    <single>true</single>\n    <shuffleanswers>true</shuffleanswers>\n"
        answers = [(as_html(text), text == entry.answer) for text in entry.options]
    else:
        kind, format, settings = "shortanswer", "plain_text", "    <usecase>0</usecase>\n"
        answers = [(text, True) for text in marks.short_answers(entry.answer)]
    listed = "".join(
        f'    <answer fraction="{FULL_MARK * right}" format="{format}">{_node(text)}</answer>\n'
        for text, right in answers
    )
    return (
        f'  <question type="{kind}">\n'
        f"    <name>{_node(f'{title} {entry.line}')}</name>\n"
        f'    <questiontext format="html">{_node(as_html(entry.hinted_prompt))}</questiontext>\n'
        f"{settings}{listed}  </question>\n"
    )


def _node(text: str) -> str:
    return f"<text>{html.escape(text, quote=False)}</text>"
