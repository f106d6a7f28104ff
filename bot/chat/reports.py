"""Replies that take long to work out: results, charts, gradebooks.

The handler's turn only puts an order in the outbox. When the chat's earlier messages have gone
out, the order is made on a read-only session in another process, so it holds up nobody else.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from random import Random
from typing import cast

from pydantic import TypeAdapter
from sqlalchemy import event

from bot.chat.routes import H, Handler
from bot.chat.turn import Press, Turn, explanation, toast_for
from bot.chat.words import language, speaking
from bot.store import people
from bot.store.base import Json
from bot.store.database import Database
from bot.store.faults import will_pass
from bot.store.outbox import REPORT, Call
from engine.errors import InputError

_HANDLERS: dict[str, Handler] = {}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    handler: str
    arguments: list[int | str]
    person_id: int
    is_teacher: bool
    language: str
    now: datetime
    bot_username: str
    press: Press | None


_ORDERS = TypeAdapter(Order)


def apart(handler: H) -> H:
    """For a handler that is slow and writes nothing."""
    _HANDLERS[handler.__name__] = handler

    @wraps(handler)
    async def place_order(turn: Turn, *arguments: int | str) -> None:
        order = Order(
            handler.__name__,
            list(arguments),
            turn.person.id,
            turn.is_teacher,
            language(),
            turn.now,
            turn.bot_username,
            turn.press,
        )
        turn.send(Call(REPORT, _ORDERS.dump_python(order, mode="json"), turn.person.id))
        turn.toast = None

    return cast(H, place_order)


def _refuse_writing(*_: object) -> None:
    raise RuntimeError("A handler that runs apart must not write.")


async def _replies(database: Database, order: Order) -> list[Call]:
    async with database.read() as session:
        event.listen(session.sync_session, "before_flush", _refuse_writing)
        person = await people.with_id(session, order.person_id)
        if person is None:
            return []
        turn = Turn(
            session=session,
            person=person,
            listed_teachers=[person.id] * order.is_teacher,
            now=order.now,
            bot_username=order.bot_username,
            random=Random(),
            tap_guard=timedelta(),
            arrived_at=order.now,
            press=order.press,
        )
        await _HANDLERS[order.handler](turn, *order.arguments)
        await session.flush()
    if turn.press and turn.toast is not None:
        return [toast_for(turn.press.id, turn.toast), *turn.calls]
    return turn.calls


def excuse(parameters: Json, error: Exception) -> list[Call]:
    order = _ORDERS.validate_python(parameters)
    with speaking(order.language):
        return [explanation(order.person_id, order.press.id if order.press else None, error)]


async def make(database: Database, parameters: Json) -> list[Call]:
    order = _ORDERS.validate_python(parameters)
    try:
        with speaking(order.language):
            return await _replies(database, order)
    except Exception as error:
        if will_pass(error):
            raise
        if not isinstance(error, InputError):
            log.exception("The report %s failed", order.handler)
        return excuse(parameters, error)
