"""Which handler gets which update, and who may use it. Handlers register with the decorators."""

import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from telegram import Update
from telegram.ext import CommandHandler, filters

from bot.chat.buttons import Action, pattern
from bot.chat.turn import Turn, explanation
from bot.store.inbox import Topic
from bot.store.tables.school import Awaited
from engine.errors import InputError
from engine.sentences import sentence

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
# Its callback is given a `Turn` where python-telegram-bot's own application gives a context.
CommandRoute = CommandHandler[Any, None]


@dataclass(frozen=True)
class ButtonRoute:
    pattern: re.Pattern[str]
    callback: Callable[[Turn], Awaitable[None]]
    own_rows: bool


# Without this, command and text filters also match edits.
NEW = filters.UpdateType.MESSAGE

COMMANDS: dict[str, CommandRoute] = {}
BUTTONS: dict[str, ButtonRoute] = {}
REPLIES: dict[Awaited, Handler] = {}
EVENTS: dict[Topic, Handler] = {}


def button_for(data: str) -> ButtonRoute | None:
    route = BUTTONS.get(data.partition(":")[0])
    return route if route and route.pattern.match(data) else None


def command_for(update: Update) -> CommandRoute | None:
    return next((route for route in COMMANDS.values() if route.check_update(update)), None)


def _takes(handler: Handler, kind: type) -> int:
    """How many numbers or texts a handler asks for, by its signature."""
    parameters = inspect.signature(handler).parameters.values()
    return sum(parameter.annotation is kind for parameter in parameters)


def check_teacher(turn: Turn) -> None:
    if not turn.is_teacher:
        raise InputError(sentence("That is for teachers. /help shows what you can do."))


def on_command(name: str, *, anyone: bool = False) -> Callable[[H], H]:
    """A handler with a `str` parameter gets what follows the command, line breaks and all."""

    def register(handler: H) -> H:
        wants_text = _takes(handler, str)

        async def callback(update: Update, turn: Turn) -> None:
            if not anyone:
                check_teacher(turn)
            assert update.message and update.message.text
            argument = update.message.text[update.message.entities[0].length :]
            await handler(turn, *[argument] * wants_text)

        COMMANDS[name] = CommandRoute(name, callback, NEW)
        return handler

    return register


def on_button(
    action: Action, *, anyone: bool = False, guarded: bool = False, own_rows: bool = False
) -> Callable[[H], H]:
    """A handler gets one of the button's numbers for each `int` parameter.

    `guarded` is for what matters and may appear under the finger that pressed the button before.
    `own_rows` promises to write only what is the presser's own, so many can be handled together.
    It also promises to refuse before it writes: undoing its work would undo theirs.
    """

    def register(handler: H) -> H:
        async def callback(turn: Turn) -> None:
            if not anyone:
                check_teacher(turn)
            assert turn.press
            if guarded and turn.ignore_if_double_tap():
                return
            try:
                await handler(turn, *map(int, turn.press.data.split(":")[1:]))
            except InputError as refusal:
                if not own_rows:
                    raise
                turn.send(explanation(turn.person.id, turn.press.id, refusal))
                turn.toast = None

        BUTTONS[action] = ButtonRoute(pattern(action, _takes(handler, int)), callback, own_rows)
        return handler

    return register


def on_reply(awaited: Awaited) -> Callable[[H], H]:
    """A handler gets the text, and then the numbers that were given to `Turn.ask`."""

    def register(handler: H) -> H:
        REPLIES[awaited] = handler
        return handler

    return register


def on_event(topic: Topic) -> Callable[[H], H]:
    def register(handler: H) -> H:
        EVENTS[topic] = handler
        return handler

    return register
