"""The operator's tables of answers and options. docs/commands.md describes the columns."""

import json
from collections.abc import AsyncIterator, Iterable

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.results import analysed
from bot.store import answers, material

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
DECISIONS = {None: "", True: "accepted", False: "rejected"}


async def answer_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [ANSWER_COLUMNS]
    async for rows in answers.class_log(session):
        yield (
            (
                a.set_name, a.prompt, a.learner_name, a.response, a.standing, a.mark, a.key,
                a.form, a.class_name, a.mode, a.purpose,
                json.dumps(a.shown_options, ensure_ascii=False) if a.shown_options else "",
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
