"""How an item's figures read in chat."""

from markupsafe import Markup

from bot.chat.answers import sign
from bot.chat.pages import lines
from bot.chat.words import counted, figure, html, plain, shorten, translate
from engine.reports.labels import gave_up, right_count, to_reteach
from engine.statistics.figures import ItemFigures, ResponseFigures, SetFigures

# Of a card's right answers, and again of its wrong ones.
TYPED_ANSWERS_SHOWN = 4
RESPONSE_CHARACTERS = 60
BRIEF_CHARACTERS = 30


def figure_or_dash(value: float | None) -> str:
    return "–" if value is None else figure(value)


def _gave_up(figures: ItemFigures) -> str:
    return f"🤷 {translate(gave_up(figures))}"


def reteach(figures: SetFigures) -> Markup:
    entries = []
    for each in to_reteach(figures):
        line = html(
            "{number}. <b>{answer}</b>: {right} of {shown} right",
            number=each.item.label,
            answer=shorten(each.item.answer, BRIEF_CHARACTERS),
            right=each.right,
            shown=each.asked,
        )
        if lure := each.most_misleading:
            said = shorten(lure.text, BRIEF_CHARACTERS)
            line += html("; {count} said “{said}”", count=lure.picks, said=said)
        entries.append(line + (f" · {_gave_up(each)}" if each.gave_up else ""))
    return lines(html("<b>To reteach</b>"), *entries)


def _response_line(response: ResponseFigures, *, in_full: bool) -> str:
    text = shorten(response.text, RESPONSE_CHARACTERS)
    line = f"{sign(response.mark)} {text}: {response.picks} ({response.rate or 0:.0%})"
    if in_full and response.interval:
        low, high = response.interval
        return f"{line} [{low:.0%}–{high:.0%}]"
    return line


def item_block(figures: ItemFigures, *, in_full: bool) -> Markup:
    item, shown = figures.item, figures.responses
    prompt = item.prompt
    if not item.options:
        prompt = f"{item.prompt} → {item.answer}"
        right = [response for response in shown if response.mark == 1]
        shown = right[:TYPED_ANSWERS_SHOWN] + shown[len(right) :][:TYPED_ANSWERS_SHOWN]
    hidden = len(figures.responses) - len(shown)
    facts = [translate(right_count(figures))]
    if in_full:
        facts.append(
            plain(
                "facility {facility:.0%}, discrimination {index}",
                facility=figures.facility or 0,
                index=figure_or_dash(figures.discrimination),
            )
        )
        facts += [plain("small sample")] * figures.small
    return lines(
        Markup("<b>{}.</b> {}\n<i>{}</i>").format(item.label, prompt, " · ".join(facts)),
        *(_response_line(response, in_full=in_full) for response in shown),
        _gave_up(figures) if figures.gave_up else "",
        counted("… and {n} other answer", "… and {n} other answers", hidden) if hidden else "",
    )
