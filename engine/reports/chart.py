"""The hardest items as a picture that can be read on a phone without zooming."""

import io
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from fontpkg.pil import truetype
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from engine.reports import labels
from engine.reports.labels import COLOURS, Translate
from engine.statistics.figures import ItemFigures, ResponseFigures, SetFigures

# Telegram shows a photo about 330 points wide, so the smallest letters here are 11 points high.
WIDTH = 900
MARGIN = 40
INNER = WIDTH - 2 * MARGIN
MAX_HEIGHT = 2400
SMALL, BODY, LARGE = 30, 34, 46
REGULAR, BOLD = 400, 650
BARS = 5
BAR_ROW = 54
TICK_WIDTH = 40
COUNT_WIDTH = 84
PROMPT_LINES, PROMPT_CHARACTERS = 3, 130
NO_CHARACTER = "\uffff"  # No font has it, so it is drawn as every missing one is.
TINTS = {"right": "#7fd1c1", "misleading": "#ffab70", "wrong": "#c0c8d3"}
# More than any line holds, so that a long text costs no more than a short one.
LINE_LETTERS = 100


def reteach_chart(title: str, figures: SetFigures, translate: Translate) -> bytes:
    """A PNG of the three hardest items, with the number of learners who gave each response."""
    sheet = _Sheet()
    sheet.write(translate(labels.RETEACH), _font(LARGE, BOLD), "ink")
    sheet.write(title, _font(BODY), "muted")
    items = labels.to_reteach(figures)
    for item in items:
        sheet.rule()
        sheet.write(f"{item.item.label}. {_prompt(item)}", _font(BODY, BOLD), "ink", PROMPT_LINES)
        sheet.write(labels.tally(item, translate), _font(SMALL), "muted")
        sheet.y += 8
        for response in labels.bars(item, BARS, translate):
            sheet.bar(response, labels.tone(item, response))
    if not items:
        sheet.rule()
        sheet.write(translate(labels.nothing_to_reteach(figures)), _font(BODY), "ink", 2)
    elif any(item.small for item in items):
        sheet.rule()
        sheet.write(translate(labels.SMALL), _font(SMALL), "muted", 2)
    return sheet.png()


@cache
def _font(size: int, weight: int = REGULAR) -> FreeTypeFont:
    font: FreeTypeFont = truetype("Noto Sans", size=size, weight=weight)
    return font


@cache
def _shape(character: str) -> bytes:
    return bytes(_font(BODY).getmask(character))


def _is_missing(character: str) -> bool:
    return _shape(character) == _shape(NO_CHARACTER)


def _words(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))[: PROMPT_LINES * LINE_LETTERS]


def _legible(text: str) -> str:
    """Never a box: letters that the font lacks become "…", and emoji are left out."""
    parts = []
    for missing, characters in groupby(_words(text), _is_missing):
        run = "".join(characters)
        parts.append(run if not missing else "…" * any(map(str.isalnum, run)))
    return " ".join("".join(parts).split()) or "…"


def can_draw(figures: SetFigures) -> bool:
    """False if the items are in a script that the font lacks, such as Chinese or Arabic."""
    texts = (
        text for each in labels.to_reteach(figures) for text in (_prompt(each), each.item.answer)
    )
    return not any(_legible(text).count("…") > text.count("…") for text in texts)


def _prompt(item: ItemFigures) -> str:
    return labels.around_gap(item.item.prompt, PROMPT_CHARACTERS)


def _fitting(text: str, font: FreeTypeFont, width: float) -> str:
    ends = range(1, min(len(text), LINE_LETTERS) + 1)
    return text[: bisect(ends, width, key=lambda end: font.getlength(text[:end]))]


def _lines(text: str, font: FreeTypeFont, width: int, limit: int) -> Iterator[str]:
    """Wrap at spaces where there are any, and end in "…" if the lines run out."""
    rest = _legible(text)
    for _ in range(limit - 1):
        line = _fitting(rest, font, width)
        if line == rest:
            break
        line = line.rsplit(" ", 1)[0]
        yield line
        rest = rest[len(line) :].lstrip()
    if _fitting(rest, font, width) != rest:
        rest = _fitting(rest, font, width - font.getlength("…")).rstrip() + "…"
    yield rest


class _Sheet:
    """Drawn from the top down, then cut to length."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, MAX_HEIGHT), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.y = MARGIN - 10

    def write(self, text: str, font: FreeTypeFont, colour: str, lines: int = 1) -> None:
        for line in _lines(text, font, INNER, lines):
            self.draw.text((MARGIN, self.y), line, COLOURS[colour], font)
            self.y += round(font.size * 1.32)

    def rule(self) -> None:
        self.draw.line((MARGIN, self.y + 20, WIDTH - MARGIN, self.y + 20), COLOURS["track"], 3)
        self.y += 38

    def bar(self, response: ResponseFigures, tone: str) -> None:
        """The text lies on its bar, so that a phrase has the whole width."""
        top, middle, bottom = self.y + 3, self.y + BAR_ROW // 2, self.y + BAR_ROW - 3
        left, right = MARGIN + TICK_WIDTH, WIDTH - MARGIN - COUNT_WIDTH
        self.draw.rectangle((left, top, right, bottom), COLOURS["track"])
        if response.rate:
            end = left + max(3, (right - left) * response.rate)
            self.draw.rectangle((left, top, end, bottom), TINTS[tone])
        if tone == "right":
            tick = [(MARGIN, middle), (MARGIN + 9, middle + 10), (MARGIN + 26, middle - 11)]
            self.draw.line(tick, COLOURS[tone], 5, "curve")
        font = _font(BODY, BOLD if tone == "misleading" else REGULAR)
        for line in _lines(response.text, font, right - left - 28, 1):
            self.draw.text((left + 14, middle), line, COLOURS["ink"], font, "lm")
        self.draw.text((WIDTH - MARGIN, middle), str(response.picks), COLOURS["ink"], font, "rm")
        self.y += BAR_ROW

    def png(self) -> bytes:
        stream = io.BytesIO()
        self.image.crop((0, 0, WIDTH, self.y + MARGIN - 10)).save(stream, "PNG")
        return stream.getvalue()
