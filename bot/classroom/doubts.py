"""Whether a message that is typed during a quiz is meant as the answer to the present item.

In doubt it is not marked, and the learner is asked. No mark is lost to a message that was none.
"""

import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from bot.classroom import marking
from bot.classroom.access import Visit
from bot.store import answers
from bot.store.tables.material import Item
from bot.store.tables.work import Attempt, Mode
from engine.grading.normalise import answer_key
from engine.language.writing import split_words

# What a learner types after so long is more likely "hello" than an answer.
AWAY_AFTER = timedelta(minutes=30)
# A message of nothing but these words speaks to the bot.
CHATTER = frozenset({
    "stop", "stopp", "pause", "quit", "exit", "cancel", "abbrechen", "undo", "start",
    "skip", "next", "pass", "weiter", "überspringen", "hint", "tipp", "help", "hilfe",
    "hi", "hey", "hello", "hallo", "bye", "tschüss", "ok", "okay", "thanks", "thx", "danke",
    "pls", "plz", "sorry", "sry", "oops", "ups", "wait", "warte", "what", "huh", "hä", "hm", "hmm",
    "lol", "haha", "hahaha", "omg", "wtf", "bruh", "bro", "digga",
})  # fmt: skip
QUESTION_WORDS = frozenset({
    "what", "whats", "what's", "how", "why", "can", "was", "wie", "warum", "wieso", "kann",
})  # fmt: skip


class Doubt(Enum):
    UNSEEN = auto()  # It was sent before the item was there.
    AWAY = auto()
    CORRECTION = auto()  # It belongs to the item before.
    CHATTER = auto()


@dataclass(frozen=True)
class Typed:
    text: str
    message_id: int
    posted_at: datetime  # by Telegram's clock, in whole seconds
    arrived_at: datetime  # by ours

    @property
    def sent_at(self) -> datetime:
        """It may have waited on Telegram while the bot was down."""
        return min(self.posted_at, self.arrived_at)


def _words(text: str) -> tuple[str, ...]:
    return split_words(answer_key(text))


def is_chatter(text: str) -> bool:
    """So is a message with no word in it, such as "??" or an emoji."""
    return CHATTER.issuperset(_words(text))


def _asks_the_bot(item: Item, text: str) -> bool:
    is_question = text.endswith("?") and "?" not in item.prompt + item.answer
    return is_question and not QUESTION_WORDS.isdisjoint(_words(text)[:1])


def came_before(attempt: Attempt, typed: Typed) -> bool:
    """Each time is compared with one by the same clock, as ours and Telegram's may differ."""
    if attempt.message_id is None or (attempt.posted_at and typed.posted_at < attempt.posted_at):
        return True
    # Within one second, ids tell the order. The Bot API does not promise that, so times must agree.
    return typed.message_id < attempt.message_id and typed.arrived_at <= attempt.shown_at


def was_away(attempt: Attempt, until: datetime) -> bool:
    return until > attempt.shown_at + AWAY_AFTER


async def _repeats_solution(visit: Visit, attempt: Attempt, text: str) -> bool:
    """Many type out the answer that they have just missed."""
    solution = await answers.just_missed(visit.session, attempt.id)
    return solution is not None and set(_words(text)) <= set(_words(solution))


async def _doubt(visit: Visit, attempt: Attempt, item: Item, typed: Typed) -> Doubt | None:
    if came_before(attempt, typed):
        return Doubt.UNSEEN
    if was_away(attempt, typed.sent_at):
        return Doubt.AWAY
    if is_chatter(typed.text) or _asks_the_bot(item, typed.text):
        return Doubt.CHATTER
    if attempt.mode is not Mode.TEST and await _repeats_solution(visit, attempt, typed.text):
        return Doubt.CORRECTION
    return None


async def about(visit: Visit, attempt: Attempt, item: Item, typed: Typed) -> Doubt | None:
    """Why the message may not be the answer to this item, which is one to type."""
    if typed.text != typed.text.strip("*") and "*" not in item.answer:
        return Doubt.CORRECTION  # Even if it is right, or a star would buy a free guess.
    doubt = await _doubt(visit, attempt, item, typed)
    # In a test, not being asked would give away that the answer is right.
    if doubt is None or attempt.mode is Mode.TEST or attempt.held:
        return doubt
    return None if await marking.is_right(visit, item, typed.text) else doubt


def option_named(attempt: Attempt, text: str) -> int | None:
    """The place of the one option that was typed instead of tapped."""
    options = attempt.shown_options
    places = [place for place, each in enumerate(options) if answer_key(each) == answer_key(text)]
    return places[0] if len(places) == 1 else None


def stamp(text: str) -> int:
    """A number for a button, which tells this text from another that was not counted."""
    return zlib.crc32(text.encode()) % 10**9
