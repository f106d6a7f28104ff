"""A teacher's sets, and the preview of one."""

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.answers import items
from bot.chat.buttons import Action, back, button
from bot.chat.choosing import choose_set
from bot.chat.item_screen import entry
from bot.chat.pages import PAGE_BUTTONS, Screen, arrows, cut, lines, menu, paged
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, language_name, plain, shorten, translate
from bot.classroom.names import Names
from bot.store import material, work
from bot.store.tables.material import Form, ItemSet
from engine.sentences import restored

# The number, signs and separators around an item's own text, and around each option.
ENTRY_UNITS, OPTION_UNITS = 16, 5
# A character may take two units, so a page that turns out too long is shown shortened.
SHORTENED_CHARACTERS = 50


async def preview_screen(turn: Turn, item_set: ItemSet, place: int = 0) -> Screen:
    """The page that holds the item at this place."""
    session, set_id = turn.session, item_set.id
    sizes = await material.current_sizes(session, set_id)
    forms = {form for _, form, _, _ in sizes}
    pages = cut((size + ENTRY_UNITS + OPTION_UNITS * count, 1) for _, _, size, count in sizes)
    page = sum(each.start <= place for each in pages) - 1
    shown = await material.current_items(session, set_id, pages[page])
    body = lines(*map(entry, shown), gap=1 if forms == {Form.CARD} else 2)
    languages = [item_set.prompt_language] * (Form.CARD in forms) + [item_set.language]
    heading = Markup(" · ").join(
        [
            Markup("📄 <b>{}</b>").format(item_set.name),
            items(len(sizes), forms),
            *([" → ".join(map(language_name, languages))] if all(languages) else []),
        ]
    )
    if not Screen(body).fits_below(Screen(heading)):
        body = lines(*(f"{i.number}. {shorten(i.prompt, SHORTENED_CHARACTERS)}" for i in shown))
    tools = [
        button(plain("✏️ Edit"), Action.ITEMS, set_id, pages[page].start // PAGE_BUTTONS),
        button(plain("⋯ More"), Action.SET_MORE, set_id),
    ]
    extras = [button(plain("⇄ Swap sides"), Action.SWAP_SIDES, set_id)] * (Form.CARD in forms)
    if item_set.personal:
        main = [button(plain("🔁 Practise"), Action.PRACTISE)]
    else:
        main = await _push_buttons(turn, item_set)
        tools.insert(1, button(plain("▶️ Try it"), Action.TRY, set_id))
        if await work.is_pushed(session, set_id):
            extras.append(button(plain("📊 Results"), Action.STATS, set_id, 0))
    if notes := await item_set.awaitable_attrs.notes:
        extras.append(button(plain("ℹ️ Notes ({count})", count=len(notes)), Action.NOTES, set_id, 0))
    starts = [each.start for each in pages]
    keyboard = [main, arrows(page, starts, Action.PREVIEW, set_id), tools, extras]
    return Screen(lines(heading, body, gap=2), keyboard)


async def _push_buttons(turn: Turn, item_set: ItemSet) -> list[InlineKeyboardButton]:
    classes = await turn.active_classes()
    if len(classes) != 1:
        return [button(plain("📤 Push to a class"), Action.PLAN, item_set.id)]
    return [
        button(
            plain("📤 Push to {name}", name=classes[0].name),
            Action.PUSH,
            item_set.id,
            classes[0].id,
        ),
        button(plain("🗓 Test or deadline"), Action.PLAN, item_set.id),
    ]


@on_button(Action.PREVIEW, anyone=True)
async def preview(turn: Turn, set_id: int, place: int) -> None:
    turn.show(await preview_screen(turn, await turn.own_set(set_id), place))


async def notes_screen(item_set: ItemSet, page: int) -> Screen:
    notes = [translate(restored(note)) for note in await item_set.awaitable_attrs.notes]
    heading = html("ℹ️ Notes on <b>{name}</b>", name=item_set.name)
    return paged(heading, notes, page, Action.NOTES, item_set.id, gap=1)


@on_button(Action.NOTES, anyone=True)
async def notes(turn: Turn, set_id: int, page: int) -> None:
    screen = await notes_screen(await turn.own_set(set_id), page)
    turn.show(screen.plus(back(Action.PREVIEW, set_id, 0)))


@on_command("sets")
async def sets_command(turn: Turn, words: str) -> None:
    if item_set := Names(await turn.class_sets()).only_with(words):
        await preview(turn, item_set.id, 0)
    else:
        await set_list(turn, 0, words)


@on_button(Action.SETS)
async def set_list(turn: Turn, page: int, words: str = "") -> None:
    def choice(name: str, set_id: int) -> InlineKeyboardButton:
        return button(name, Action.PREVIEW, set_id, 0)

    await choose_set(turn, await turn.class_sets(), words, choice, page, Action.SETS)


@on_button(Action.OWN_LISTS, anyone=True)
async def own_lists(turn: Turn, page: int = 0) -> None:
    choices = [
        button(item_set.name, Action.PREVIEW, item_set.id, 0)
        for item_set in await material.sets_of(turn.session, turn.person.id, personal=True)
    ]
    text = html("Your own word lists. Only you see them, and they come up in /practice.")
    new = button(plain("➕ New list"), Action.NEW_LIST)
    turn.show(menu(text, choices, page, Action.OWN_LISTS).plus([new]))
