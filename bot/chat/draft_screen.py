"""What is shown while a text or a word list is being pasted."""

from typing import Any

from markupsafe import Markup

from bot.chat.buttons import Action, Keyboard, button, ticked
from bot.chat.pages import Screen, lines
from bot.chat.words import counted, html, language_name, plain
from bot.classroom import drafts
from bot.store.tables.material import Draft, DraftKind
from engine.cloze.order import Focus, Level
from engine.language import LANGUAGES

# The settings of a quiz, as buttons number them.
CHOICES: dict[str, list[Any]] = {
    "focus": list(Focus),
    "level": list(Level),
    "count": [5, 10, 15, 20],
    "typed": [False, True],
    "language": [None, *LANGUAGES],
}


def _choice_label(name: str, value: Any) -> str:
    if name == "language":
        return language_name(value) if value else "🌐 " + plain("Auto")
    if name == "typed":
        return plain("Typed") if value else plain("Multiple choice")
    return {
        Focus.VOCABULARY: plain("Vocabulary"),
        Focus.GRAMMAR: plain("Grammar"),
        Focus.TERMS: plain("Terms"),
        Level.EASY: plain("Easy"),
        Level.MEDIUM: plain("Medium"),
        Level.HARD: plain("Hard"),
    }.get(value, str(value))


def _buttons(draft: Draft) -> Keyboard:
    cancel = button(plain("Cancel"), Action.DRAFT_CANCEL, draft.id)
    if draft.kind is None:
        as_text = button(plain("Gap questions"), Action.DRAFT_TEXT, draft.id)
        return [
            [as_text, button(plain("Vocabulary cards"), Action.DRAFT_CARDS, draft.id)],
            [cancel],
        ]
    finish = [button(plain("✓ Done"), Action.DRAFT_DONE, draft.id), cancel]
    if draft.kind is not DraftKind.TEXT:
        return [finish]
    order = drafts.order_of(draft)
    settings = [
        [
            button(
                ticked(_choice_label(name, value), getattr(order, name) == value),
                Action.DRAFT_ORDER,
                draft.id,
                row,
                place,
            )
            for place, value in enumerate(values)
        ]
        for row, (name, values) in enumerate(CHOICES.items())
    ]
    targets = ", ".join(order.targets) or plain("Choose the words…")
    return [finish, *settings, [button(f"🎯 {targets}", Action.DRAFT_TARGETS, draft.id)]]


def _state(draft: Draft) -> Markup:
    if not draft.text and draft.kind is DraftKind.TEXT:
        return html(
            "Paste the text, in as many messages as it takes, or send it as a file. Then tap Done. "
            "To choose the gaps yourself, put those words in [brackets]."
        )
    if not draft.text:
        return html(
            "Paste the list, then tap Done. One card a line, with the side to be typed second:\n"
            "<code>der Hund = the dog</code>"
        )
    if draft.kind in (DraftKind.CARDS, DraftKind.OWN_CARDS) or drafts.is_list(draft.text):
        size = counted("{n} line", "{n} lines", len(draft.text.splitlines()))
    else:
        size = counted("{n} word", "{n} words", len(draft.text.split()))
    if draft.kind:
        return html("I have {size} so far. Send more, or tap Done.", size=size)
    return html("I have {size} so far. Send more, or tell me what to make of it.", size=size)


def draft_screen(draft: Draft, above: str = "") -> Screen:
    title = html("📄 <b>{name}</b>", name=draft.title) if draft.title else ""
    legend = html(
        "<i>If you like, choose below: what to ask, how hard, how many questions, how they are "
        "answered, and the text’s language.</i>"
    )
    text = lines(above, lines(title, _state(draft)), legend * (draft.kind is DraftKind.TEXT), gap=2)
    return Screen(text, _buttons(draft))
