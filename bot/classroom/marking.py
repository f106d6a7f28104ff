"""Judging typed answers: the rules at once, and the worker for what they leave open."""

import asyncio
import hashlib
from dataclasses import asdict
from functools import partial
from typing import Any

from bot.classroom.access import Visit
from bot.store import material, rulings
from bot.store.base import Json
from bot.store.jobs import Job, JobKind, JobState
from bot.store.tables.material import Form, Item, ItemSet
from bot.store.tables.work import Ruling
from engine.grading.gaps import judge_gap
from engine.grading.judge import JUDGE_VERSION, judge
from engine.grading.normalise import answer_key
from engine.grading.verdict import ACCEPTED, Judgement, Strictness, Verdict
from engine.items import Card, Question
from engine.sentences import restored, stored

# "That means …" looks this many cards to either side.
REACH = 1000
# The worker's judge gets fewer, as they travel with each job.
WORKERS_REACH = 50
LONGEST_KEY = 300


def reason_of(ruling: Ruling) -> Any:
    return restored(ruling.reason["sentence"])


def _enter(ruling: Ruling, verdict: Verdict, reason: str, version: str) -> None:
    ruling.verdict, ruling.judge_version = verdict, version
    ruling.reason = {"sentence": stored(reason)}


def _strictness(item_set: ItemSet) -> Strictness:
    return Strictness(articles=item_set.needs_articles, capitals=item_set.needs_capitals)


async def _judged(visit: Visit, item: Item, typed: str) -> Judgement:
    item_set = await material.set_of(visit.session, item)
    if item.form is Form.CARD:
        others = await material.other_cards(visit.session, item, REACH)
        by_rules = partial(judge, Card(item.prompt, item.answer), others=others)
    else:
        gap = Question(item.prompt, item.answer, (), hint=item.hint, grammar=item.grammar)
        by_rules = partial(judge_gap, gap)
    # In a thread, as a dictionary is loaded on first use.
    return await asyncio.to_thread(
        by_rules, typed, language=item_set.language, strictness=_strictness(item_set)
    )


async def _by_rules(visit: Visit, item: Item, ruling: Ruling) -> None:
    session = visit.session
    item_set = await material.set_of(session, item)
    judgement = await _judged(visit, item, ruling.response)
    _enter(ruling, judgement.verdict, judgement.reason, JUDGE_VERSION)
    ruling.settled = judgement.settled or item.form is not Form.CARD
    ruling.asked_at = None if ruling.settled else visit.now
    session.add(ruling)
    await session.flush()
    if ruling.settled:
        return
    request = {
        "card": [item.prompt, item.answer],
        "typed": ruling.response,
        "language": item_set.language,
        "strictness": asdict(_strictness(item_set)),
        "others": [
            [card.prompt, card.answer]
            for card in await material.other_cards(session, item, WORKERS_REACH)
        ],
        "accepted": [r.response for r in await rulings.for_item(session, item.id) if r.accepted],
    }
    session.add(
        Job(
            kind=JobKind.JUDGE,
            owner_id=item_set.owner_id,
            set_id=item_set.id,
            ruling_id=ruling.id,
            title="",
            state=JobState.WAITING,
            request=request,
        )
    )


async def _key_of(visit: Visit, item: Item, typed: str) -> str:
    item_set = await material.set_of(visit.session, item)
    # Emoji and punctuation normalise to nothing, yet are not all one answer.
    key = " ".join(typed.split()) if item_set.needs_capitals else answer_key(typed) or typed
    # Keys are indexed, and an index entry has a size limit.
    return hashlib.sha256(key.encode()).hexdigest() if len(key) > LONGEST_KEY else key


async def ruling_for(visit: Visit, item: Item, typed: str) -> Ruling:
    """The same response to the same item always gets the same ruling."""
    key = await _key_of(visit, item, typed)
    ruling = await rulings.on(visit.session, item.id, key)
    if ruling is None:
        ruling = Ruling(item_id=item.id, response_key=key, response=" ".join(typed.split()))
        await _by_rules(visit, item, ruling)
    return ruling


async def is_right(visit: Visit, item: Item, typed: str) -> bool:
    """As far as is known now. Nothing is stored, as the text may be no answer at all."""
    if ruling := await rulings.on(visit.session, item.id, await _key_of(visit, item, typed)):
        return ruling.accepted or ruling.verdict in ACCEPTED
    return (await _judged(visit, item, typed)).verdict in ACCEPTED


async def judge_again(visit: Visit, item: Item) -> None:
    """After a new key. What the teacher accepted by hand stays accepted."""
    for ruling in await rulings.for_item(visit.session, item.id):
        await _by_rules(visit, item, ruling)


async def ruling_awaiting(visit: Visit, job: Job, request: Json) -> tuple[Ruling, Item] | None:
    """The ruling that a job was about, unless it has gone or its key has changed since."""
    ruling = await visit.session.get(Ruling, job.ruling_id)
    if ruling is None:
        return None
    item = await visit.session.get_one(Item, ruling.item_id)
    return (ruling, item) if [item.prompt, item.answer] == request["card"] else None


def settle(ruling: Ruling, result: Json) -> None:
    """Take the worker's verdict, if it is better: a second look never lowers a mark."""
    if verdict := result.get("verdict"):
        ruling.settled = True
        best_first = list(Verdict)
        if best_first.index(verdict) <= best_first.index(ruling.verdict):
            _enter(ruling, Verdict(verdict), restored(result["reason"]), result["version"])
