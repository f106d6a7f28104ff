"""What can be done with a whole set."""

from bot.chat.buttons import Action, back, button, in_pairs, ticked
from bot.chat.choosing import class_names
from bot.chat.handlers.preview import preview, preview_screen
from bot.chat.handlers.quiz import present
from bot.chat.pages import Screen, confirmation, lines
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import counted, html, plain
from bot.classroom import attempts, sets
from bot.classroom.names import clean_name
from bot.store import answers, material, work
from bot.store.tables.material import Form
from bot.store.tables.school import Awaited

TYPO_MARKS = (0.0, 0.5, 1.0)


@on_button(Action.SET_MORE, anyone=True)
async def more(turn: Turn, set_id: int) -> None:
    item_set = await turn.own_set(set_id)
    forms = {form for _, form, _, _ in await material.current_sizes(turn.session, set_id)}
    for_class = not item_set.personal
    offered = [
        (True, plain("➕ Add items"), Action.ADD_ITEMS),
        (True, plain("✏️ Rename"), Action.RENAME_SET),
        (for_class, plain("📑 Copy"), Action.COPY),
        (for_class, plain("💾 Export"), Action.FORMATS),
        (forms != {Form.CHOICE}, plain("⚖️ Marking"), Action.MARKING),
        (for_class and forms != {Form.CHOICE}, plain("🔘 As multiple choice"), Action.AS_CHOICES),
        (for_class and Form.CHOICE in forms, plain("🔬 Study"), Action.STUDY),
        (await item_set.awaitable_attrs.source, plain("🪄 Write again…"), Action.WRITE_AGAIN),
    ]
    buttons = [button(label, action, set_id) for applies, label, action in offered if applies]
    buttons.append(button(plain("🗑 Delete"), Action.DELETE, set_id, False))
    screen = Screen(html("📄 <b>{name}</b>", name=item_set.name), in_pairs(buttons))
    turn.show(screen.plus(back(Action.PREVIEW, set_id, 0)))


@on_button(Action.TRY)
async def try_out(turn: Turn, set_id: int) -> None:
    attempt = await attempts.start_trial(turn, await turn.class_set(set_id), turn.random)
    await present(turn, attempt, Screen(html("This is what learners see. It counts for nothing.")))


@on_button(Action.RENAME_SET, anyone=True)
async def ask_name(turn: Turn, set_id: int) -> None:
    question = html("Type the new name of <b>{name}</b>.", name=(await turn.own_set(set_id)).name)
    turn.ask(question, Awaited.NEW_SET_NAME, set_id)


@on_reply(Awaited.NEW_SET_NAME)
async def rename(turn: Turn, name: str, set_id: int) -> None:
    await sets.rename(turn, await turn.own_set(set_id), clean_name(name))
    await preview(turn, set_id, 0)


@on_button(Action.COPY, guarded=True)
async def copy(turn: Turn, set_id: int) -> None:
    turn.toast = plain("This is the copy.")
    turn.show(await preview_screen(turn, await sets.copy(turn, await turn.class_set(set_id))))


@on_button(Action.SWAP_SIDES, anyone=True, guarded=True)
async def swap_sides(turn: Turn, set_id: int) -> None:
    swapped = await sets.swap_sides(turn, await turn.own_set(set_id))
    if swapped.id != set_id:
        turn.toast = plain("This is a new set. The old one keeps its results.")
    turn.show(await preview_screen(turn, swapped))


@on_button(Action.MARKING, anyone=True)
async def marking(turn: Turn, set_id: int) -> None:
    item_set = await turn.own_set(set_id)
    labels = (plain("Typo: no mark"), plain("half"), plain("full"))
    typos = [
        button(ticked(label, mark == item_set.typo_mark), Action.TYPO_MARK, set_id, place)
        for place, (label, mark) in enumerate(zip(labels, TYPO_MARKS, strict=True))
    ]
    articles, capitals = item_set.needs_articles, item_set.needs_capitals
    rules = [(plain("A missing article is a typo"), Action.ARTICLES, articles)]
    if item_set.language in ("de", None):
        rules.append((plain("German capitals count"), Action.CAPITALS, capitals))
    keyboard = [
        typos,
        *(
            [button(ticked(rule, holds), action, set_id, not holds)]
            for rule, action, holds in rules
        ),
        back(Action.SET_MORE, set_id),
    ]
    text = html(
        "⚖️ How typed answers to <b>{name}</b> are marked. A typo’s mark also applies to past "
        "answers.",
        name=item_set.name,
    )
    turn.show(Screen(text, keyboard))


@on_button(Action.TYPO_MARK, anyone=True, guarded=True)
async def set_typo_mark(turn: Turn, set_id: int, place: int) -> None:
    (await turn.own_set(set_id)).typo_mark = TYPO_MARKS[place % len(TYPO_MARKS)]
    await marking(turn, set_id)


@on_button(Action.ARTICLES, anyone=True, guarded=True)
async def set_articles(turn: Turn, set_id: int, needed: int) -> None:
    item_set = await turn.own_set(set_id)
    await sets.begin_new_rules(turn, item_set)
    item_set.needs_articles = bool(needed)
    await marking(turn, set_id)


@on_button(Action.CAPITALS, anyone=True, guarded=True)
async def set_capitals(turn: Turn, set_id: int, needed: int) -> None:
    item_set = await turn.own_set(set_id)
    await sets.begin_new_rules(turn, item_set)
    item_set.needs_capitals = bool(needed)
    await marking(turn, set_id)


@on_button(Action.DELETE, anyone=True, guarded=True)
async def delete(turn: Turn, set_id: int, confirmed: int) -> None:
    item_set = await turn.own_set(set_id)
    if confirmed:
        await turn.session.delete(item_set)
        others = back(Action.OWN_LISTS if item_set.personal else Action.SETS, 0)
        turn.show(Screen(html("<b>{name}</b> is deleted.", name=item_set.name), [others]))
        return
    lost = await answers.count_for_set(turn.session, set_id)
    given = await work.assignments(turn.session, turn.person.id, set_id)
    question = lines(
        html("Delete <b>{name}</b>? This cannot be undone.", name=item_set.name),
        html("It is withdrawn from {classes}.", classes=class_names(given)) if given else "",
        counted(
            "⚠️ {n} learner’s answer goes with it.", "⚠️ {n} answers by learners go with it.", lost
        )
        if lost
        else "",
    )
    yes = button(plain("Yes, delete it"), Action.DELETE, set_id, True)
    turn.show(confirmation(question, yes, back(Action.SET_MORE, set_id)))
