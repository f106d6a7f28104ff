"""The whole report as one HTML file, with no script and nothing to fetch."""

from functools import cache

from babel import Locale
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from engine.reports import labels
from engine.reports.gradebook import Gradebook, headings
from engine.reports.labels import Translate
from engine.sentences import sentence
from engine.statistics.figures import ItemFigures, SetFigures
from engine.statistics.flags import Flag

BARS = 10
MAX_COLUMNS = 50

_WORDS = {
    "reteach": labels.RETEACH,
    "small": labels.SMALL,
    "unanswered": labels.NO_ANSWERS,
    "learners": sentence("Learners"),
    "mean": sentence("Mean mark"),
    "alpha": sentence("Cronbach’s alpha"),
    "all": sentence("All items, hardest first"),
    "facility": sentence("Facility"),
    "discrimination": sentence("Discrimination"),
    "few": sentence("small sample"),
    "marks": sentence("Marks"),
    "totals_only": sentence("Only totals fit here; the gradebook file has every mark."),
    "reading": sentence("How to read this"),
}
_FLAGS = {
    Flag.UNPICKED: sentence("Nobody picked this: try another option."),
    Flag.STRONGEST: sentence("The strongest learners chose this: is it right too?"),
}
_NOTES = (
    sentence(
        "Only first attempts count. A bar is the share of learners who gave that answer, "
        "and the range beside it is its 95% interval."
    ),
    sentence(
        "Facility is the mean mark. Discrimination is high when those who do well on the other "
        "items get this one right; below 0, check the key."
    ),
    sentence(
        "Cronbach’s alpha says how well the items agree, among learners who answered them all; "
        "0.7 or more is good."
    ),
)


@cache
def _template() -> Template:
    return Environment(
        loader=PackageLoader("engine.reports", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    ).get_template("page.html")


def _mistake(item: ItemFigures) -> str:
    worst = item.most_misleading
    if worst is None:
        return labels.gave_up(item)
    return sentence("{count} answered “{text}”", count=worst.picks, text=worst.text)


def report_page(
    title: str, figures: SetFigures, book: Gradebook, translate: Translate, language: str
) -> bytes:
    locale = Locale.parse(language)

    @cache
    def number(value: float | None) -> str:
        return "–" if value is None else locale.decimal_formats[None].apply(round(value, 2), locale)

    @cache
    def percent(value: float | None) -> str:
        return "–" if value is None else locale.percent_formats[None].apply(value, locale)

    shown = sum(item.asked for item in figures.items)
    marks = sum((item.facility or 0) * item.asked for item in figures.items)
    page = _template().render(
        title=title,
        language=language,
        figures=figures,
        mean=marks / shown if shown else None,
        reteach=labels.to_reteach(figures),
        nothing=translate(labels.nothing_to_reteach(figures)),
        items=[*figures.hardest, *(item for item in figures.items if not item.asked)],
        book=book,
        headings=headings(translate),
        every_mark=len(book.columns) <= MAX_COLUMNS,
        colours=labels.COLOURS,
        words={name: translate(word) for name, word in _WORDS.items()},
        flags={flag: translate(advice) for flag, advice in _FLAGS.items()},
        notes=[translate(note) for note in _NOTES],
        bars=lambda item: labels.bars(item, BARS, translate),
        right_count=lambda item: translate(labels.right_count(item)),
        tally=lambda item: labels.tally(item, translate),
        mistake=lambda item: translate(_mistake(item)),
        tone=labels.tone,
        number=number,
        percent=percent,
    )
    return page.encode()
