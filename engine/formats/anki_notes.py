"""Anki's notes to entries, and its text exports."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.errors import InputError
from engine.formats.delimited import rows_of
from engine.formats.entries import EMPTY_SIDE, Entry, Found, skip
from engine.formats.gaps import gap_stem
from engine.formats.headers import Layout, layout_of
from engine.formats.markup import MEDIA_LOST, MEDIA_ONLY, has_media, html_text, is_html
from engine.formats.question_tables import Keys, cell
from engine.items import BLANK
from engine.sentences import sentence

_SETTING = re.compile(r"#([a-z ]+):(.*)", re.IGNORECASE)
_FIRST_SETTING = re.compile(r"(?i)#(?:separator|html|tags|columns|notetype|deck|guid)( column)?:")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE_MARK = re.compile(r"(\{\{c[0-9][0-9,]*::|\}\}|::)")
_CLOZE = re.compile(r"\{\{c[0-9][0-9,]*::")
# An export of cards has `She [...] here.` on one side and `She lives here.` on the other.
_SHOWN_CLOZE = re.compile(r"([^\[\]]*)\[([^\[\]]+)\]([^\[\]]*)")
_FIELDS_LOST = sentence("Only two fields of a note are used.")
_EXTRA_LOST = sentence("The extra text of cloze notes is left out.")


class _Cloze(NamedTuple):
    start: int
    end: int
    hint: str


def has_settings(start: str) -> bool:
    return bool(_FIRST_SETTING.match(start.lstrip()))


def holds_anki_notes(start: str) -> bool:
    """Older versions write no settings. Their fields are parted by tabs and may hold HTML."""
    if "\t" in start and (start.startswith("# ") or "[sound:" in start or is_html(start)):
        return True
    return bool(_CLOZE.search(start))


def read_anki_text(text: str) -> Iterator[Found]:
    settings: dict[str, str] = {}
    head = re.match(r"(?:\s*#[^\r\n]*)*", text)
    comments = head[0] if head else ""
    for line in comments.splitlines():
        if setting := _SETTING.match(line.strip(" ")):
            settings[setting[1].lower()] = setting[2]
    body = text[len(comments) :]
    delimiter = _delimiter(settings.get("separator"), body)
    # The columns that hold a note's id, type, deck and tags are not its fields.
    other = {value.strip() for name, value in settings.items() if name.endswith(" column")}

    def fields_of(cells: Sequence[str]) -> list[str]:
        return [text for number, text in enumerate(cells, 1) if str(number) not in other]

    layout = layout_of(fields_of(settings.get("columns", "").split(delimiter)))
    holds_html = settings.get("html", "true").strip().lower() != "false"
    rows = rows_of(body, delimiter, first=max(1, len(comments.splitlines())))
    for place, (line_number, cells) in enumerate(rows):
        fields = fields_of(cells)
        if place == 0 and not settings and (layout := layout_of(fields)):
            continue
        if any(map(str.strip, cells)):
            yield from note_entries(line_number, fields, layout, holds_html=holds_html)


def _delimiter(setting: str | None, body: str) -> str:
    if setting is None:
        return next((sign for sign in "\t;" if sign in body[:10_000]), "\t")
    named = _SEPARATORS.get(setting.strip().lower(), setting.strip() or setting[:1])
    if named not in _SEPARATORS.values():
        raise InputError(
            sentence("I don't know this file's #separator. Export it from Anki again.")
        )
    return named


def note_entries(
    line: int, fields: Sequence[str], layout: Layout | None, *, holds_html: bool = True
) -> Iterator[Found]:
    if clozes := [field for field in fields if _CLOZE.search(field)]:
        has_extra = sum(bool(field.strip()) for field in fields) > len(clozes)
        for field in clozes:
            losses = [_EXTRA_LOST] * has_extra + [MEDIA_LOST] * has_media(field)
            yield from _cloze_entries(line, field, losses, holds_html=holds_html)
        return
    texts = [html_text(field) for field in fields] if holds_html else list(fields)
    losses = []
    if layout is None:
        # A note's answer may stand in a later field, after a picture or an empty one.
        filled = [place for place, text in enumerate(texts) if text.strip()]
        prompt = 1 if len(filled) > 2 and texts[0].strip().isdigit() else 0
        layout = Layout(prompt, next((place for place in filled if place > prompt), prompt + 1))
        losses = [_FIELDS_LOST] * (len(filled) > 2)
    found = Keys(layout, [(line, texts)] if layout.options else []).entry(line, texts)
    sides = [column for column in layout.columns if has_media(cell(fields, column))]
    if not all(cell(texts, column) for column in sides):
        yield skip(line, " ".join(texts).strip() or " ".join(fields), MEDIA_ONLY)
    elif isinstance(found, Entry):
        found = found._replace(losses=losses + [MEDIA_LOST] * bool(sides))
        yield found if holds_html else _as_gap(found)
    else:
        yield found


def _as_gap(card: Entry) -> Entry:
    shown = _SHOWN_CLOZE.fullmatch(card.prompt)
    if not shown or not card.answer.startswith(shown[1]) or not (shown[1] or shown[3]):
        return card
    before, hint, after = shown.groups()
    key, found, _ = card.answer[len(before) :].partition(after or "  ")
    if (after and not found) or not key.strip() or (hint != "..." and not (before and after)):
        return card
    return card._replace(prompt=before + BLANK + after, answer=key, hint=hint.strip("."))


def _cloze_entries(
    line: int, field: str, losses: Sequence[str], *, holds_html: bool
) -> Iterator[Found]:
    """One entry for each `{{c1::answer::hint}}`; they may be nested."""
    parts: list[str] = []
    length = 0
    opened: list[int] = []
    hint: list[str] | None = None
    clozes: list[_Cloze] = []
    for piece in _CLOZE_MARK.split(field):
        if _CLOZE.fullmatch(piece):
            opened.append(length)
        elif piece == "}}" and opened:
            clozes.append(_Cloze(opened.pop(), length, "".join(hint or [])))
            hint = None
        elif piece == "::" and opened and hint is None:
            hint = []
        else:
            shown = html_text(piece) if holds_html else piece
            (parts if hint is None else hint).append(shown)
            length += len(shown) if hint is None else 0
    text = "".join(parts)
    if not clozes:
        yield skip(line, field, EMPTY_SIDE)
    for start, end, tip in sorted(clozes):
        key = text[start : min(end, start + 1000)]
        if key.startswith("image-occlusion:") or (not key.strip() and MEDIA_LOST in losses):
            yield skip(line, text[:200], MEDIA_ONLY)
            continue
        # Spaces that were marked along with the word stay in the sentence.
        start, end = start + len(key) - len(key.lstrip()), end - len(key) + len(key.rstrip())
        yield Entry(line, gap_stem(text, start, end), key, hint=tip, losses=losses)
