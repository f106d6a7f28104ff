"""A teacher reads a set's results."""

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, button
from bot.chat.handlers.preview import choose_set, own_set, which_set
from bot.chat.pages import Screen, lines, paged, shorten
from bot.chat.turn import Turn
from bot.classroom import owned, results
from bot.classroom.results import Standing
from bot.store import answers, work
from bot.store.tables import Item, ItemSet, Kind
from engine.statistics.items import ItemFigures, is_right

# Of a card's right answers, and again of its wrong ones.
TYPED_ANSWERS_SHOWN = 4
RESPONSE_CHARACTERS = 60


def _item_block(item: Item, figures: ItemFigures) -> Markup:
    prompt, shown = item.prompt, list(figures.responses)
    if item.kind is Kind.TYPED:
        prompt = texts.CARD_STATS.format(prompt=item.prompt, answer=item.answer)
        right = [response for response in shown if is_right(response.verdict)]
        shown = right[:TYPED_ANSWERS_SHOWN] + shown[len(right) :][:TYPED_ANSWERS_SHOWN]
    hidden = len(figures.responses) - len(shown)
    return lines(
        texts.ITEM_STATS.format(
            number=item.number, prompt=prompt, right=figures.right, shown=figures.shown
        ),
        *(
            texts.RESPONSE_STATS.format(
                sign=texts.VERDICT_SIGNS[response.verdict],
                text=shorten(" ".join(response.text.split()), RESPONSE_CHARACTERS),
                picks=response.picks,
                rate=figures.rate(response),
            )
            for response in shown
        ),
        texts.OTHER_RESPONSES.format(answers=texts.counted(hidden, "other answer"))
        if hidden
        else "",
    )


async def stats_command(turn: Turn, words: str) -> None:
    sets = await owned.by_name(turn.session, turn.person, ItemSet)
    if item_set := sets.get(owned.name_key(words)):
        await stats(turn, item_set.id, 0)
    else:
        await choose_set(turn, which_set(words), 0, Action.STATS_SETS, Action.STATS)


async def set_page(turn: Turn, page: int) -> None:
    await choose_set(turn, texts.WHICH_SET, page, Action.STATS_SETS, Action.STATS)


async def stats(turn: Turn, set_id: int, page: int) -> None:
    item_set = await own_set(turn, set_id)
    assignments = await work.assignments_of(turn.session, set_id)
    if not assignments:
        push = button(texts.PUSH, Action.PUSH_CLASSES, set_id, 0)
        turn.show(Screen(texts.NOT_PUSHED.format(name=item_set.name), [[push]]))
        return
    finished = [
        standing.answered == assignment.item_count
        for assignment in assignments
        for standing in await results.standings(turn.session, assignment)
    ]
    blocks = [_item_block(*pair) for pair in await results.hardest_first(turn.session, item_set)]
    heading = lines(
        texts.STATS.format(
            name=item_set.name,
            finished=sum(finished),
            learners=texts.counted(len(finished), "learner"),
        ),
        texts.STATS_KEY if blocks else texts.NO_ANSWERS,
        texts.APPEALS_WAITING if await answers.open_appeals(turn.session, turn.person.id) else "",
    )
    more = [
        button(texts.SCORES, Action.SCORES, set_id, 0),
        button(texts.REFRESH, Action.STATS, set_id, page),
    ]
    turn.show(paged(heading, blocks, page, Action.STATS, set_id, below=[more]))


def _score_line(standing: Standing, count: int) -> Markup:
    if standing.answered == count:
        template = texts.SCORE
    else:
        template = texts.SCORE_SO_FAR if standing.answered else texts.NOT_STARTED
    line = template.format(
        name=standing.name, score=standing.score, answered=standing.answered, count=count
    )
    return Markup.escape(line + ("" if standing.reachable else texts.BLOCKED))


async def scores(turn: Turn, set_id: int, page: int) -> None:
    item_set = await own_set(turn, set_id)
    blocks = []
    for assignment in await work.assignments_of(turn.session, set_id):
        blocks.append(texts.CLASS_HEADING.format(name=assignment.school_class.name))
        standings = await results.standings(turn.session, assignment)
        blocks += [_score_line(standing, assignment.item_count) for standing in standings]
    heading = texts.SCORES_HEADING.format(name=item_set.name)
    back = button(texts.BACK, Action.STATS, set_id, 0)
    turn.show(paged(heading, blocks, page, Action.SCORES, set_id, gap=1, below=[[back]]))
