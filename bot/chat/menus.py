"""The command menu, which fits the role and the language."""

from telegram import (
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
)

from bot.chat.turn import Turn
from bot.chat.words import LANGUAGES, language, speaking, supported, translate
from bot.store.outbox import Call
from engine.sentences import sentence

_ANYONE = {
    "settings": sentence("Language, time zone, reminder"),
    "cancel": sentence("Cancel what you began"),
    "help": sentence("How this works"),
}
LEARNER_MENU = {
    "todo": sentence("Your open work"),
    "practice": sentence("Practise your cards and mistakes"),
    "progress": sentence("Your results"),
    "mywords": sentence("Your own word lists"),
    "stop": sentence("Take a break"),
    **_ANYONE,
    "mydata": sentence("Get all that is stored about you"),
    "forget": sentence("Erase all that is stored about you"),
}
TEACHER_MENU = {
    "cloze": sentence("Turn a text into questions"),
    "vocab": sentence("Turn a word list into cards"),
    "push": sentence("Send a set to a class"),
    "stats": sentence("See what to reteach"),
    "assignments": sentence("Who has finished, and deadlines"),
    "review": sentence("Decide on rejected answers"),
    "sets": sentence("Your sets"),
    "newclass": sentence("Make a class"),
    "classes": sentence("Your classes and learners"),
    "invite": sentence("Invite another teacher"),
    **_ANYONE,
}


def _set_menu(is_teacher: bool, scope: BotCommandScope, code: str | None = None) -> Call:
    menu = TEACHER_MENU if is_teacher else LEARNER_MENU
    commands = [BotCommand(name, translate(text)).to_dict() for name, text in menu.items()]
    parameters = {"commands": commands, "scope": scope.to_dict(), "language_code": code}
    return Call(method="setMyCommands", parameters=parameters)


def everyones_menus() -> list[Call]:
    entries = []
    for code in LANGUAGES:
        with speaking(code):
            entries.append(
                _set_menu(False, BotCommandScopeAllPrivateChats(), None if code == "en" else code)
            )
    return entries


def keep_menu_current(turn: Turn) -> None:
    """Done when the person writes, as Telegram knows no chat with them before that."""
    person = turn.person
    is_usual = not turn.is_teacher and language() == supported(person.app_language)
    names = TEACHER_MENU if turn.is_teacher else LEARNER_MENU
    wanted = "" if is_usual else " ".join([language(), *names])
    if person.menu == wanted:
        return
    person.menu = wanted
    scope = BotCommandScopeChat(person.id)
    if wanted:
        turn.send(_set_menu(turn.is_teacher, scope))
    else:
        turn.send(Call(method="deleteMyCommands", parameters={"scope": scope.to_dict()}))
