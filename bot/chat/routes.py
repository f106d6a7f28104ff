"""Which handler gets which update, and who may use it. The first route that matches wins."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from markupsafe import Markup
from telegram import Update
from telegram.ext import BaseHandler, CallbackQueryHandler, CommandHandler, MessageHandler, filters

from bot.chat import texts
from bot.chat.buttons import Action, pattern
from bot.chat.handlers import classes, general, material, preview, push, quiz, review, stats
from bot.chat.turn import Turn
from bot.classroom.owned import GONE
from bot.store.inbox import Topic
from bot.store.tables import Kind
from engine.errors import InputError

Handler = Callable[..., Awaitable[None]]
# Its callback is given a `Turn` where python-telegram-bot's own application gives a context.
Route = BaseHandler[Update, Any, None]

COMMANDS: dict[str, Handler] = {
    "start": general.start,
    "todo": quiz.to_do,
    "stop": quiz.stop,
    "cancel": general.cancel,
    "help": general.show_help,
}
TEACHER_COMMANDS: dict[str, Handler] = {
    "cloze": material.cloze,
    "vocab": material.vocab,
    "push": push.push_command,
    "stats": stats.stats_command,
    "review": review.review,
    "sets": preview.set_list,
    "newclass": classes.new_class,
    "classes": classes.class_list,
    "invite": general.invite,
}
BUTTONS: dict[Action, Handler] = {
    Action.PICK: quiz.pick,
    Action.START: quiz.start,
    Action.STOP: quiz.stop_button,
    Action.APPEAL: review.appeal,
    Action.TODO: quiz.to_do,
    Action.SUMMARY: quiz.summary_page,
}
TEACHER_BUTTONS: dict[Action, Handler] = {
    Action.CLASSES: classes.class_list,
    Action.ROSTER: classes.roster,
    Action.DRAFT_DONE: material.done,
    Action.DRAFT_CLOZE: partial(material.done, kind=Kind.CHOICE),
    Action.DRAFT_CARDS: partial(material.done, kind=Kind.TYPED),
    Action.DRAFT_CANCEL: material.cancel,
    Action.SETS: preview.set_list,
    Action.PREVIEW: preview.preview,
    Action.TRIM: preview.trim,
    Action.ASK_DROP: preview.ask_drop,
    Action.DROP: preview.drop,
    Action.ASK_DELETE: preview.ask_delete,
    Action.DELETE: preview.delete,
    Action.PUSH_SETS: push.set_page,
    Action.PUSH_CLASSES: push.class_page,
    Action.PUSH: push.push,
    Action.STATS_SETS: stats.set_page,
    Action.STATS: stats.stats,
    Action.SCORES: stats.scores,
    Action.REVIEW: review.review,
    Action.DECIDE: review.decide,
}
EVENTS: dict[Topic, Handler] = {
    Topic.JOB_NEWS: material.job_news,
    Topic.PASTE_QUIET: material.paste_quiet,
}
# These cannot be undone, and may appear under the finger that pressed the button before them.
GUARDED = {Action.PICK, Action.DROP, Action.DELETE, Action.PUSH, Action.DECIDE}

# Without this, command and text filters also match edits.
NEW = filters.UpdateType.MESSAGE


def _takes(handler: Handler, kind: type) -> int:
    """How many numbers or texts a handler asks for, by its signature."""
    parameters = inspect.signature(handler).parameters.values()
    return sum(parameter.annotation is kind for parameter in parameters)


def _check_role(turn: Turn, *, for_teachers: bool) -> None:
    if for_teachers and not turn.is_teacher:
        raise InputError(texts.TEACHERS_ONLY)


def _command(name: str, handler: Handler) -> Route:
    async def callback(update: Update, turn: Turn) -> None:
        _check_role(turn, for_teachers=name in TEACHER_COMMANDS)
        assert update.message and update.message.text
        # Not the library's word list: line breaks matter.
        argument = update.message.text[update.message.entities[0].length :]
        await handler(turn, *[argument] * _takes(handler, str))

    return CommandHandler[Any, None](name, callback, NEW)


def _button(action: Action, handler: Handler) -> Route:
    async def callback(update: Update, turn: Turn) -> None:
        _check_role(turn, for_teachers=action in TEACHER_BUTTONS)
        assert turn.press and turn.press.data
        if not (action in GUARDED and turn.ignore_if_double_tap()):
            await handler(turn, *map(int, turn.press.data.split(":")[1:]))

    return CallbackQueryHandler[Any, None](callback, pattern(action, _takes(handler, int)))


def _fixed_reply(matching: filters.BaseFilter, text: Markup) -> Route:
    async def callback(update: Update, turn: Turn) -> None:
        turn.say(text)

    return MessageHandler[Any, None](matching, callback)


async def _plain_text(update: Update, turn: Turn) -> None:
    assert update.message and update.message.text
    await general.plain_text(turn, update.message.text)


async def _unknown_button(update: Update, turn: Turn) -> None:
    raise InputError(GONE)


ROUTES: list[Route] = [
    *(_button(*route) for route in (BUTTONS | TEACHER_BUTTONS).items()),
    CallbackQueryHandler[Any, None](_unknown_button),
    *(_command(*route) for route in (COMMANDS | TEACHER_COMMANDS).items()),
    _fixed_reply(NEW & filters.COMMAND, texts.UNKNOWN_COMMAND),
    MessageHandler[Any, None](NEW & filters.TEXT, _plain_text),
    _fixed_reply(NEW & ~filters.StatusUpdate.ALL, texts.TEXT_ONLY),
    _fixed_reply(filters.UpdateType.EDITED_MESSAGE & filters.TEXT, texts.EDITED),
]
