"""The operator's tables of answers and options. docs/commands.md describes the columns."""

import json
from collections.abc import AsyncIterator, Iterable
from dataclasses import asdict
from functools import lru_cache

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import ratings, studies
from bot.classroom.results import analysed
from bot.store import answers, material
from engine.statistics.studies import rated

Rows = Iterable[Iterable[object]]

ANSWER_COLUMNS = (
    "set", "item", "learner", "response", "verdict", "mark", "key", "form", "class", "mode",
    "purpose", "options_shown", "hinted", "first_verdict", "judge_version", "appealed", "decision",
    "void", "shown_at", "answered_at", "set_id", "item_id", "item_version", "learner_id",
)  # fmt: skip
OPTION_COLUMNS = (
    "set", "item", "option", "is_key", "shown", "picks", "distracting_rate", "origin", "void",
    "set_id", "item_id", "item_version",
)  # fmt: skip
GENERATOR_COLUMNS = (
    "set", "generator", "questions", "shown", "picks", "distracting_rate", "low", "high",
    "ratings", "reliability", "plausibility", "spread", "set_id",
)  # fmt: skip
RATING_COLUMNS = (
    "set", "item", "key", "option", "origin", "rater", "reliability", "plausibility", "set_id",
)  # fmt: skip
DECISIONS = {None: "", True: "accepted", False: "rejected"}


async def answer_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [ANSWER_COLUMNS]
    as_json = lru_cache(maxsize=4096)(json.JSONEncoder(ensure_ascii=False).encode)
    async for rows in answers.class_log(session):
        yield (
            (
                a.set_name, a.prompt, a.learner_name, a.response, a.standing, a.mark, a.key,
                a.form, a.class_name, a.mode, a.purpose,
                as_json(tuple(a.shown_options)) if a.shown_options else "",
                a.hinted, a.verdict, a.judge_version, a.appealed, DECISIONS[a.accepted], a.void,
                a.shown_at.isoformat(), a.answered_at.isoformat(), a.set_id, a.item_id, a.version,
                a.member_id,
            )
            for a in rows
        )  # fmt: skip


async def option_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [OPTION_COLUMNS]
    for item_set in await material.class_sets(session):
        items = [item for item in await material.all_versions(session, item_set.id) if item.options]
        if not items:
            continue
        given = await answers.first_attempts(session, answers.assignments_of(item_set.id))
        for item, figures in zip(items, analysed(items, given).items, strict=True):
            if item.retired and figures.facility is None:
                continue
            responses = {response.text: response for response in figures.responses}
            yield [
                (
                    item_set.name, item.prompt, option.text, option.is_key, figures.shown,
                    responses[option.text].picks, responses[option.text].rate, option.origin,
                    item.void, item_set.id, item.id, item.version,
                )
                for option in item.offered
            ]  # fmt: skip


async def generator_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [GENERATOR_COLUMNS]
    for item_set in await material.class_sets(session):
        rates = await studies.rates(session, item_set.id, answers.assignments_of(item_set.id))
        by_writer = ratings.by_writer(await ratings.subjects(session, item_set.id))
        for writer in dict.fromkeys([*rates, *by_writer]):
            row: dict[str, object] = {"set": item_set.name, "generator": writer}
            if rate := rates.get(writer):
                row |= asdict(rate) | {"distracting_rate": rate.rate}
            if writer in by_writer:
                row |= asdict(rated(by_writer[writer]))
            yield [[(row | {"set_id": item_set.id}).get(name) for name in GENERATOR_COLUMNS]]


async def rating_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [RATING_COLUMNS]
    raters: dict[int, int] = {}
    for item_set in await material.class_sets(session):
        yield [
            (
                item_set.name, each.item.prompt, each.item.answer, each.option.text,
                each.option.origin, raters.setdefault(person, len(raters) + 1),
                points is not None, points, item_set.id,
            )
            for each in await ratings.subjects(session, item_set.id)
            for person, points in each.ratings.items()
        ]  # fmt: skip


TABLES = {
    "answers": answer_rows,
    "options": option_rows,
    "generators": generator_rows,
    "ratings": rating_rows,
}
