"""The operator's tables of answers and options. docs/commands.md describes the columns."""

import json
from collections.abc import AsyncIterator, Iterable

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import results
from bot.store import answers, work
from bot.store.tables import Kind
from engine.statistics.items import MARKS

Rows = Iterable[Iterable[object]]

ANSWER_COLUMNS = (
    "set", "item", "learner", "response", "verdict", "mark", "key", "kind", "class", "purpose",
    "options_shown", "judged", "reason", "judge_version", "appealed", "decision", "shown_at",
    "answered_at", "set_id", "item_id", "learner_id",
)  # fmt: skip
OPTION_COLUMNS = (
    "set", "item", "option", "is_key", "shown", "picks", "distracting_rate", "origin", "set_id",
    "item_id",
)  # fmt: skip
DECISIONS = {None: "", True: "accepted", False: "rejected"}


async def answer_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [ANSWER_COLUMNS]
    option_texts = await work.option_texts(session)

    def shown(option_ids: list[int]) -> str:
        texts = [option_texts[option_id] for option_id in option_ids]
        return json.dumps(texts, ensure_ascii=False) if texts else ""

    async for rows in answers.whole_log(session):
        yield (
            (
                a.set_name, a.prompt, a.learner_name, a.response, a.standing, MARKS[a.standing],
                a.card_answer, a.kind, a.class_name, a.purpose, shown(a.shown_options), a.verdict,
                a.reason, a.judge_version, a.appealed, DECISIONS[a.accepted],
                a.shown_at.isoformat(), a.answered_at.isoformat(), a.set_id, a.item_id, a.member_id,
            )
            for a in rows
        )  # fmt: skip


async def option_rows(session: AsyncSession) -> AsyncIterator[Rows]:
    yield [OPTION_COLUMNS]
    for item_set in await work.all_sets(session):
        if item_set.kind is not Kind.CHOICE:
            continue
        for item, figures in await results.item_figures(session, item_set):
            responses = {response.text: response for response in figures.responses}
            yield [
                (
                    item_set.name, item.prompt, option.text, option.is_key, figures.shown,
                    responses[option.text].picks, figures.rate(responses[option.text]),
                    option.origin, item_set.id, item.id,
                )
                for option in item.options
            ]  # fmt: skip
