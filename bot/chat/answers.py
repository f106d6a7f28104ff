"""How items, answers and verdicts read, wherever they are shown."""

from functools import partial

from markupsafe import Markup

from bot.chat.pages import lines
from bot.chat.turn import Turn
from bot.chat.words import counted, html, plain, shorten
from bot.classroom.corrections import News
from bot.store.answers import Marked
from bot.store.tables.material import Form, Item
from engine.items import BLANK

RESPONSE_CHARACTERS = 80


def sign(mark: float) -> str:
    return "✅" if mark == 1 else "✏️" if mark else "❌"


def items(number: int, forms: set[Form]) -> str:
    if forms == {Form.CARD}:
        return counted("{n} card", "{n} cards", number)
    return counted("{n} question", "{n} questions", number)


def solution(item: Item) -> Markup:
    before, blank, after = item.prompt.partition(BLANK)
    if blank:
        return Markup("{}<b>{}</b>{}").format(before, item.answer, after)
    return Markup("{} → <b>{}</b>").format(item.prompt, item.answer)


def response(marked: Marked) -> str:
    return shorten(marked.answer.response, RESPONSE_CHARACTERS) or plain("I don’t know")


def _regraded(marked: Marked) -> Markup:
    said = response(marked)
    if marked.item.void:
        news = html("Your teacher has taken this out of the score:")
    elif marked.mark == 1:
        news = html("✅ Your answer “{said}” now gets the full mark.", said=said)
    elif marked.decision is False:
        news = html("Your teacher looked at “{said}” and did not accept it.", said=said)
    elif marked.mark:
        news = html("✏️ Your answer “{said}” now gets half a mark.", said=said)
    else:
        news = html("After a correction, your answer “{said}” counts as wrong.", said=said)
    return lines(news, solution(marked.item))


def spread(turn: Turn, news: News) -> None:
    """Tell those whose mark has changed."""
    for person, marked in news:
        turn.tell(person, partial(_regraded, marked))
    if news:
        turn.toast = counted(
            "{n} learner has been told.", "{n} learners have been told.", len(news)
        )
