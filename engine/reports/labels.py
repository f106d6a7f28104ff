"""What the chart and the page both say, and the colours they say it in."""

from collections.abc import Callable

from engine.items import BLANK
from engine.sentences import sentence
from engine.statistics.figures import SMALL_SAMPLE, ItemFigures, ResponseFigures, SetFigures

Translate = Callable[[str], str]

# Teal and orange stay apart for colour-blind readers, and a tick marks what is right as well.
COLOURS = {
    "ink": "#1c2430",
    "muted": "#586272",
    "track": "#eceff3",
    "right": "#12806f",
    "misleading": "#d9590f",
    "wrong": "#98a2b1",
}
RETEACH = sentence("What to reteach")
NO_ANSWERS = sentence("Nobody has answered yet.")
NO_MISTAKES = sentence("Every answer was right.")
SMALL = sentence("Fewer than {count} learners: read the figures as hints.", count=SMALL_SAMPLE)


def to_reteach(figures: SetFigures) -> list[ItemFigures]:
    """The three hardest items that anyone missed, each in its hardest version."""
    missed: dict[int, ItemFigures] = {}
    for each in figures.hardest:
        if each.right < each.asked:
            missed.setdefault(each.item.number, each)
    return list(missed.values())[:3]


def around_gap(prompt: str, length: int) -> str:
    """A long stem loses its opening words rather than its gap."""
    text = " ".join(prompt.split())
    excess = min(text.find(BLANK) - length // 2, len(text) - length + 1)
    if excess > 0 and len(text) > length:
        space = text.find(" ", excess, text.find(BLANK))
        text = "…" + text[max(excess, space + 1) :]
    return text if len(text) <= length else text[: length - 1] + "…"


def nothing_to_reteach(figures: SetFigures) -> str:
    return NO_MISTAKES if figures.learners else NO_ANSWERS


def right_count(item: ItemFigures) -> str:
    return sentence("{right} of {shown} right", right=item.right, shown=item.asked)


def gave_up(item: ItemFigures) -> str:
    return sentence("Don’t know: {count}", count=item.gave_up)


def tally(item: ItemFigures, translate: Translate) -> str:
    return " · ".join(map(translate, [right_count(item), *[gave_up(item)] * bool(item.gave_up)]))


def tone(item: ItemFigures, response: ResponseFigures) -> str:
    if response.mark == 1:
        return "right"
    return "misleading" if response == item.most_misleading else "wrong"


def bars(item: ItemFigures, limit: int, translate: Translate) -> list[ResponseFigures]:
    """At most `limit` responses, with a right one first and the rarest counted together."""
    responses = item.responses
    if not any(response.mark == 1 for response in responses):
        responses = [ResponseFigures(item.item.answer, 1, 0, item.shown), *responses]
    if len(responses) <= limit:
        return responses
    right = [response for response in responses if response.mark == 1]
    wrong = responses[len(right) :]
    right = _folded(right, max(2, limit - len(wrong)), translate(sentence("other right answers")))
    return right + _folded(wrong, limit - len(right), translate(sentence("other answers")))


def _folded(responses: list[ResponseFigures], limit: int, label: str) -> list[ResponseFigures]:
    if len(responses) <= limit:
        return responses
    rest = responses[limit - 1 :]
    picks = sum(response.picks for response in rest)
    mark = min(response.mark for response in rest)
    return [*responses[: limit - 1], ResponseFigures(f"({label})", mark, picks, rest[0].shown)]
