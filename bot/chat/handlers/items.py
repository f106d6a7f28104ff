"""One item: editing it, and correcting it after the push."""

from markupsafe import Markup

from bot.chat.answers import spread
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.preview import preview
from bot.chat.item_screen import entry, item_button, item_screen, swapped
from bot.chat.pages import PAGE_BUTTONS, Screen, confirmation, lines, menu_arrows, on_page
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import corrections, editing
from bot.store import material, work
from bot.store.tables.material import Item, Remark
from bot.store.tables.school import Awaited


@on_button(Action.ITEMS, anyone=True)
async def choose_item(turn: Turn, set_id: int, page: int) -> None:
    await turn.own_set(set_id)
    ids = await material.current_ids(turn.session, set_id)
    rows = [[item_button(await turn.session.get_one(Item, each))] for each in on_page(ids, page)]
    more = menu_arrows(len(ids), page, Action.ITEMS, set_id)
    last = back(Action.PREVIEW, set_id, page * PAGE_BUTTONS)
    last += [button(plain("🔎 Find"), Action.FIND_ITEM, set_id)] if more else []
    turn.show(Screen(html("Which one?"), [*rows, more, last]))


@on_button(Action.FIND_ITEM, anyone=True)
async def ask_search(turn: Turn, set_id: int) -> None:
    await turn.own_set(set_id)
    turn.ask(html("Type its number, or a word from it."), Awaited.ITEM_SEARCH, set_id)


@on_reply(Awaited.ITEM_SEARCH)
async def find(turn: Turn, text: str, set_id: int) -> None:
    found = await editing.find(turn, await turn.own_set(set_id), text)
    if len(found) == 1:
        await _show(turn, found[0])
        return
    rows = [[item_button(item)] for item in found[:PAGE_BUTTONS]]
    turn.show(Screen(html("Which one?"), [*rows, back(Action.ITEMS, set_id, 0)]))


async def _show(turn: Turn, item: Item, remark: str = "") -> None:
    turn.show(await item_screen(turn, item, remark))


@on_button(Action.ITEM, anyone=True)
async def show_item(turn: Turn, item_id: int) -> None:
    item, _ = await turn.item(item_id)
    if item.retired and not await work.is_given(turn.session, item):  # The button is an old one.
        item = await material.latest_version(turn.session, item) or item
    await _show(turn, item)


async def _swap(
    turn: Turn, item_id: int, option_id: int, why: Remark, own: str | None = None
) -> None:
    item, _ = await turn.item(item_id)
    option = editing.option_of(item, option_id)
    changed = await editing.swap_option(turn, item, option, why, own)
    await _show(turn, changed, swapped(option, changed, item))


@on_button(Action.SWAP, guarded=True)
async def swap(turn: Turn, item_id: int, option_id: int) -> None:
    await _swap(turn, item_id, option_id, Remark.SWAPPED)


@on_button(Action.TOO_EASY, guarded=True)
async def too_easy(turn: Turn, item_id: int, option_id: int) -> None:
    await _swap(turn, item_id, option_id, Remark.TOO_EASY)


@on_button(Action.OWN_OPTION)
async def ask_option(turn: Turn, item_id: int, option_id: int) -> None:
    item, _ = await turn.item(item_id)
    question = html(
        "Type the wrong option to show instead of “{old}”.",
        old=editing.option_of(item, option_id).text,
    )
    turn.ask(question, Awaited.OPTION_TEXT, item_id, option_id)


@on_reply(Awaited.OPTION_TEXT)
async def option_given(turn: Turn, text: str, item_id: int, option_id: int) -> None:
    await _swap(turn, item_id, option_id, Remark.SWAPPED, text)


@on_button(Action.ALSO_RIGHT, guarded=True)
async def also_right(turn: Turn, item_id: int, option_id: int, right: int) -> None:
    item, _ = await turn.item(item_id)
    if right and not await work.is_given(turn.session, item):
        # Nobody has seen it, so it can simply go.
        await _swap(turn, item_id, option_id, Remark.ALSO_RIGHT)
        return
    option = editing.option_of(item, option_id)
    spread(turn, await corrections.set_also_right(turn, item, option, right=bool(right)))
    await _show(turn, item)


@on_button(Action.REWRITE, anyone=True)
async def ask_rewrite(turn: Turn, item_id: int) -> None:
    item, _ = await turn.item(item_id)
    current = Markup("<code>{}</code>").format(editing.as_typed(item))
    turn.ask(
        lines(html("Tap to copy this, change it and send it:"), current), Awaited.ITEM_TEXT, item_id
    )


@on_reply(Awaited.ITEM_TEXT)
async def rewrite(turn: Turn, text: str, item_id: int) -> None:
    item, _ = await turn.item(item_id)
    changed = await editing.rewrite(turn, item, text)
    remark = html("The wrong options are as before. Check that they still fit, and are wrong.")
    await _show(turn, changed, remark if changed.options else "")


@on_button(Action.DROP, anyone=True, guarded=True)
async def drop(turn: Turn, item_id: int, confirmed: int) -> None:
    item, item_set = await turn.item(item_id)
    if confirmed:
        await editing.drop(turn, item)
        await preview(turn, item_set.id, item.number - 1)
        return
    question = lines(html("Drop this from <b>{name}</b>?", name=item_set.name), entry(item), gap=2)
    yes = button(plain("Yes, drop it"), Action.DROP, item_id, True)
    turn.show(confirmation(question, yes, back(Action.ITEM, item_id)))


@on_button(Action.FIX_KEY, anyone=True)
async def ask_key(turn: Turn, item_id: int) -> None:
    item, _ = await turn.item(item_id)
    if not item.options:
        question = html("Type the right answer. Separate several with a semicolon.")
        current = Markup("{}. {} → <code>{}</code>").format(item.number, item.prompt, item.answer)
        turn.ask(lines(current, question, gap=2), Awaited.KEY, item_id)
        return
    rows = [[button(option.text, Action.CHOOSE_KEY, item_id, option.id)] for option in item.offered]
    text = lines(entry(item), html("Which option is the one right answer?"), gap=2)
    turn.show(Screen(text, [*rows, back(Action.ITEM, item_id)]))


@on_button(Action.CHOOSE_KEY, guarded=True)
async def choose_key(turn: Turn, item_id: int, option_id: int) -> None:
    item, _ = await turn.item(item_id)
    spread(turn, await corrections.choose_key(turn, item, editing.option_of(item, option_id)))
    await _show(turn, item)


@on_reply(Awaited.KEY)
async def key_given(turn: Turn, text: str, item_id: int) -> None:
    item, _ = await turn.item(item_id)
    spread(turn, await corrections.retype_key(turn, item, text))
    await _show(turn, item)


@on_button(Action.VOID, guarded=True)
async def void(turn: Turn, item_id: int, is_void: int) -> None:
    item, _ = await turn.item(item_id)
    spread(turn, await corrections.set_void(turn, item, void=bool(is_void)))
    await _show(turn, item)
