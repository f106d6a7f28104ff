"""One item, with the buttons that edit and correct it."""

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.buttons import Action, Keyboard, back, button
from bot.chat.pages import PAGE_BUTTONS, Screen, lines
from bot.chat.turn import Turn
from bot.chat.words import html, plain, shorten
from bot.store import material, work
from bot.store.tables.material import Form, Item, Option
from engine.reports.labels import around_gap

LABEL_CHARACTERS = 22


def entry(item: Item) -> Markup:
    if item.form is Form.CARD:
        return Markup("{}. {} → <b>{}</b>").format(item.number, item.prompt, item.answer)
    others = [f"✅ {o.text}" if o.is_key else o.text for o in item.offered if o.text != item.answer]
    key = Markup("✅ <b>{}</b>").format(item.answer)
    hint = [f"💡 {item.hint}"] if item.hint else []
    return lines(f"{item.number}. {item.prompt}", Markup(" · ").join([key, *others, *hint]))


def item_button(item: Item) -> InlineKeyboardButton:
    answer = shorten(item.answer, LABEL_CHARACTERS)
    if item.form is Form.CARD:
        label = f"{item.number}. {shorten(item.prompt, LABEL_CHARACTERS)} → {answer}"
    else:
        label = f"{item.number}. {answer} · {around_gap(item.prompt, 2 * LABEL_CHARACTERS)}"
    return button(f"🚫 {label}" if item.void else label, Action.ITEM, item.id)


def _option_rows(item: Item) -> Keyboard:
    rows = []
    for option in (option for option in item.offered if option.text != item.answer):
        ids = (item.id, option.id)
        sign = "↩️" if option.is_key else "✅"
        if item.retired:
            rows.append(
                [button(f"{sign} {option.text}", Action.ALSO_RIGHT, *ids, not option.is_key)]
            )
            continue
        rows.append([button(f"🔄 {option.text}", Action.SWAP, *ids)])
        rows.append(
            [
                button("✍️", Action.OWN_OPTION, *ids),
                button(sign, Action.ALSO_RIGHT, *ids, not option.is_key),
                button("🥱", Action.TOO_EASY, *ids),
            ]
        )
    return rows


async def _ways_on(turn: Turn, item: Item, *, given: bool) -> Keyboard:
    ids = await material.current_ids(turn.session, item.set_id)
    results = [button(plain("📊 Results"), Action.STATS_PAGE, item.set_id, 0, 0)] * given
    if item.id not in ids:
        return [back(Action.CORRECT, item.set_id, 0) + results]
    place = ids.index(item.id)
    neighbours = {place - 1: plain("‹ Previous"), place + 1: plain("Next ›")}
    return [
        [
            button(name, Action.ITEM, ids[to])
            for to, name in neighbours.items()
            if 0 <= to < len(ids)
        ],
        [
            *back(Action.ITEMS, item.set_id, place // PAGE_BUTTONS),
            *(results or [button(plain("📄 Preview"), Action.PREVIEW, item.set_id, place)]),
        ],
    ]


async def item_screen(turn: Turn, item: Item, remark: str = "") -> Screen:
    given = await work.is_given(turn.session, item)
    edits = [
        button(plain("✏️ Rewrite"), Action.REWRITE, item.id),
        button(plain("✂️ Drop"), Action.DROP, item.id, False),
    ]
    fixes = [button(plain("🔑 Fix the key"), Action.FIX_KEY, item.id)]
    if given:
        void_label = plain("↩️ Count it again") if item.void else plain("🚫 Void")
        fixes.append(button(void_label, Action.VOID, item.id, not item.void))
    legend = html("🔄 swap · ✍️ type your own · ✅ also right · 🥱 too easy")
    text = lines(
        entry(item),
        remark,
        html("🚫 Void: it counts in no score.") if item.void else "",
        legend if item.options and not item.retired else "",
        html(
            "<i>Learners have this version. Fixing the key, “also right” and voiding regrade "
            "them; other changes are for the next push.</i>"
        )
        if given
        else "",
        gap=2,
    )
    keyboard = [*_option_rows(item), [] if item.retired else edits, fixes]
    return Screen(text, [*keyboard, *await _ways_on(turn, item, given=given)])


def swapped(old: Option, new_version: Item, before: Item) -> str:
    """What became of an option that was taken out."""
    had = {option.text for option in before.offered}
    if new := [option.text for option in new_version.offered if option.text not in had]:
        return plain("“{new}” replaces “{old}”.", new=new[0], old=old.text)
    return plain("“{old}” is out. I have no safe option left for its place.", old=old.text)
