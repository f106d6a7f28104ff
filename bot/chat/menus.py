"""The command menu, which fits the role."""

from telegram import (
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
)

from bot.chat import texts
from bot.chat.routes import TEACHER_COMMANDS
from bot.chat.turn import Turn
from bot.store.outbox import OutboxEntry

LEARNER_MENU = ["todo", "stop", "help"]
TEACHER_MENU = [*TEACHER_COMMANDS, "cancel", "help"]


def _set_menu(names: list[str], scope: BotCommandScope) -> OutboxEntry:
    commands = [BotCommand(name, texts.MENU[name]).to_dict() for name in names]
    parameters = {"commands": commands, "scope": scope.to_dict()}
    return OutboxEntry(method="setMyCommands", parameters=parameters)


def everyones_menu() -> OutboxEntry:
    return _set_menu(LEARNER_MENU, BotCommandScopeAllPrivateChats())


def keep_menu_current(turn: Turn) -> None:
    """Done when the person writes, as Telegram knows no chat with them before that."""
    wanted = " ".join(TEACHER_MENU) if turn.is_teacher else ""
    if turn.person.menu == wanted:
        return
    turn.person.menu = wanted
    scope = BotCommandScopeChat(turn.person.id)
    if wanted:
        turn.session.add(_set_menu(TEACHER_MENU, scope))
    else:
        turn.session.add(
            OutboxEntry(method="deleteMyCommands", parameters={"scope": scope.to_dict()})
        )
