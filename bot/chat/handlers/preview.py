"""A teacher looks through their sets, and drops what they don't want."""

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, menu, paged, shorten
from bot.chat.turn import Turn
from bot.classroom import owned, sets
from bot.store import people, work
from bot.store.tables import Item, ItemSet, Kind, SchoolClass
from engine.errors import InputError

BUTTON_CHARACTERS = 40


def _entry(item: Item) -> Markup:
    template = texts.PREVIEW_CARD if item.kind is Kind.TYPED else texts.PREVIEW_QUESTION
    others = " · ".join(option.text for option in item.options if not option.is_key)
    return template.format(
        number=item.number, prompt=item.prompt, answer=item.answer, others=others
    )


async def preview_screen(turn: Turn, item_set: ItemSet, page: int = 0) -> Screen:
    items = await work.items_of(turn.session, item_set.id)
    classes = await people.owned_by(turn.session, SchoolClass, turn.person.id)
    push = button(texts.PUSH, Action.PUSH_CLASSES, item_set.id, 0)
    if await work.assignments_of(turn.session, item_set.id):
        others = [button(texts.RESULTS, Action.STATS, item_set.id, 0)]
    else:
        others = [
            button(texts.TRIM, Action.TRIM, item_set.id, 0),
            button(texts.ASK_DELETE_BUTTON, Action.ASK_DELETE, item_set.id),
        ]
        if len(classes) == 1:
            label = texts.PUSH_TO.format(name=classes[0].name)
            push = button(label, Action.PUSH, item_set.id, classes[0].id)
    heading = texts.PREVIEW.format(
        name=item_set.name, items=texts.counted(len(items), texts.NOUNS[item_set.kind])
    )
    return paged(
        heading,
        [_entry(item) for item in items],
        page,
        Action.PREVIEW,
        item_set.id,
        gap=1 if item_set.kind is Kind.TYPED else 2,
        below=[[push], others],
    )


async def choose_set(turn: Turn, question: Markup, page: int, arrows: Action, then: Action) -> None:
    """Offer the teacher's sets. `then` is called with the chosen one and page 0."""
    choices = [
        button(item_set.name, then, item_set.id, 0)
        for item_set in await people.owned_by(turn.session, ItemSet, turn.person.id)
    ]
    turn.show(menu(question if choices else texts.NO_SETS, choices, page, arrows))


def which_set(words: str) -> Markup:
    """Ask for the set that `words` failed to name."""
    words = shorten(words.strip(), owned.MAX_NAME_CHARACTERS)
    return texts.UNCLEAR_SET.format(words=words) if words else texts.WHICH_SET


async def own_set(turn: Turn, set_id: int) -> ItemSet:
    return await owned.by_id(turn.session, turn.person, ItemSet, set_id)


async def set_list(turn: Turn, page: int = 0) -> None:
    await choose_set(turn, texts.YOUR_SETS, page, Action.SETS, Action.PREVIEW)


async def preview(turn: Turn, set_id: int, page: int) -> None:
    turn.show(await preview_screen(turn, await own_set(turn, set_id), page))


async def trim(turn: Turn, set_id: int, page: int) -> None:
    item_set = await own_set(turn, set_id)
    choices = [
        button(
            shorten(f"{item.number}. {item.answer}", BUTTON_CHARACTERS),
            Action.ASK_DROP,
            set_id,
            item.id,
        )
        for item in await work.items_of(turn.session, item_set.id)
    ]
    screen = menu(texts.WHICH_TO_DROP, choices, page, Action.TRIM, set_id)
    back = button(texts.BACK, Action.PREVIEW, set_id, 0)
    turn.show(Screen(screen.text, [*screen.keyboard, [back]]))


def _confirm(turn: Turn, question: Markup, label: str, action: Action, *numbers: int) -> None:
    back = button(texts.BACK, Action.PREVIEW, numbers[0], 0)
    turn.show(Screen(question, [[button(label, action, *numbers), back]]))


async def ask_drop(turn: Turn, set_id: int, item_id: int) -> None:
    item_set = await own_set(turn, set_id)
    item = await turn.session.get(Item, item_id)
    if item is None or item.set_id != set_id:
        raise InputError(owned.GONE)
    question = texts.ASK_DROP.format(name=item_set.name, item=_entry(item))
    _confirm(turn, question, texts.DROP, Action.DROP, set_id, item_id)


async def drop(turn: Turn, set_id: int, item_id: int) -> None:
    item_set = await own_set(turn, set_id)
    await sets.drop_item(turn.session, item_set, item_id)
    turn.toast = texts.DROPPED
    turn.show(await preview_screen(turn, item_set))


async def ask_delete(turn: Turn, set_id: int) -> None:
    question = texts.ASK_DELETE.format(name=(await own_set(turn, set_id)).name)
    _confirm(turn, question, texts.DELETE, Action.DELETE, set_id)


async def delete(turn: Turn, set_id: int) -> None:
    item_set = await own_set(turn, set_id)
    await sets.delete_set(turn.session, item_set)
    turn.show(texts.DELETED.format(name=item_set.name))
