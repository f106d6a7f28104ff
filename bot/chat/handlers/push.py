"""A teacher pushes a set to a class."""

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, button
from bot.chat.handlers.preview import choose_set, own_set, which_set
from bot.chat.pages import Screen, lines, menu
from bot.chat.turn import Turn
from bot.classroom import assignments, owned
from bot.store import people
from bot.store.tables import ItemSet, SchoolClass


async def push_command(turn: Turn, words: str) -> None:
    item_set, school_class = assignments.set_and_class(
        words,
        await owned.by_name(turn.session, turn.person, ItemSet),
        await owned.by_name(turn.session, turn.person, SchoolClass),
    )
    if item_set is None:
        await choose_set(turn, which_set(words), 0, Action.PUSH_SETS, Action.PUSH_CLASSES)
    elif school_class is None:
        named_a_class = owned.name_key(words) != item_set.name_key
        await class_page(
            turn, item_set.id, 0, remark=texts.UNCLEAR_CLASS if named_a_class else None
        )
    else:
        await push(turn, item_set.id, school_class.id)


async def set_page(turn: Turn, page: int) -> None:
    await choose_set(turn, texts.WHICH_SET, page, Action.PUSH_SETS, Action.PUSH_CLASSES)


async def class_page(turn: Turn, set_id: int, page: int, *, remark: Markup | None = None) -> None:
    item_set = await own_set(turn, set_id)
    choices = [
        button(school_class.name, Action.PUSH, set_id, school_class.id)
        for school_class in await people.owned_by(turn.session, SchoolClass, turn.person.id)
    ]
    if not choices:
        turn.say(texts.NO_CLASSES)
        return
    text = lines(remark, texts.WHICH_CLASS.format(name=item_set.name))
    turn.show(menu(text, choices, page, Action.PUSH_CLASSES, set_id))


async def push(turn: Turn, set_id: int, class_id: int) -> None:
    item_set = await own_set(turn, set_id)
    school_class = await owned.by_id(turn.session, turn.person, SchoolClass, class_id)
    assignment = await assignments.push(turn.session, item_set, school_class, turn.now)
    names = {"name": item_set.name, "school_class": school_class.name}
    roster = await people.roster(turn.session, class_id)
    reached = [member for member, reachable in roster if reachable]
    blocked = len(roster) - len(reached)
    report = lines(
        (texts.PUSHED if roster else texts.PUSHED_TO_NOBODY).format(
            **names,
            learners=texts.counted(len(reached), "learner"),
            link=turn.link(school_class.code),
        ),
        texts.UNREACHABLE.format(learners=texts.counted(blocked, "learner")) if blocked else "",
    )
    turn.say(Screen(report, [[button(texts.RESULTS, Action.STATS, set_id, 0)]]))
    items = texts.counted(assignment.item_count, texts.NOUNS[item_set.kind])
    start = button(texts.START, Action.START, assignment.id)
    news = Screen(texts.NEW_WORK.format(**names, items=items), [[start]])
    for member in reached:
        turn.tell(member.person_id, news)
