"""Queries for learning from the log. They read teachers' sets alone, and never an appeal."""

from collections.abc import Sequence

from sqlalchemy import and_, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.answers import ASSIGNED
from bot.store.tables.learning import OptionRating
from bot.store.tables.material import Form, Item, ItemSet, Option
from bot.store.tables.school import Member
from bot.store.tables.work import Answer, Purpose, Ruling
from engine.grading.verdict import Verdict

_RULED = and_(Ruling.item_id == Answer.item_id, Ruling.response_key == Answer.response_key)
_IN_CLASS_SET = and_(ItemSet.id == Item.set_id, ~ItemSet.personal, ~Item.void)
_BY_LEARNER = Answer.purpose != Purpose.TRIAL


async def first_picks(session: AsyncSession, set_id: int) -> Sequence[tuple[int, int, int, int]]:
    """Answer, learner, item and option, when the learner first met the question in any version."""
    first = (
        select(func.min(Answer.id))
        .join(Item, Item.id == Answer.item_id)
        .where(Item.set_id == set_id, _BY_LEARNER)
        .group_by(Answer.person_id, Item.number)
    )
    query = select(Answer.id, Answer.person_id, Answer.item_id, Option.id).join(Option)
    picked = query.where(Answer.id.in_(first), Answer.purpose != Purpose.PRACTICE)
    return list(await session.execute(picked))


async def choice_sets(session: AsyncSession) -> Sequence[tuple[int, str | None]]:
    """Their ids and languages."""
    has_choices = exists().where(Item.set_id == ItemSet.id, Item.form == Form.CHOICE)
    query = select(ItemSet.id, ItemSet.language).where(~ItemSet.personal, has_choices)
    return list(await session.execute(query.order_by(ItemSet.id)))


async def origins_in(session: AsyncSession, set_id: int) -> Sequence[str]:
    query = select(Option.origin).join(Item).where(Item.set_id == set_id).distinct()
    return (await session.scalars(query)).all()


async def decisions(
    session: AsyncSession,
) -> Sequence[tuple[str | None, str, str, str, bool | None]]:
    """The language, the card's sides, the response and whether a teacher accepted it."""
    query = (
        select(ItemSet.language, Item.prompt, Item.answer, Ruling.response, Ruling.accepted)
        .select_from(Ruling)
        .join(Item)
        .join(ItemSet, _IN_CLASS_SET)
        .where(Item.form == Form.CARD, Ruling.accepted.is_not(None))
    )
    return list(await session.execute(query.order_by(Ruling.decided_at, Ruling.id)))


async def typed_on_cards(
    session: AsyncSession,
) -> Sequence[tuple[str | None, str, str, str, Verdict, str, bool | None, int]]:
    """Each distinct response to a card outside practice, with its ruling and its count."""
    columns = (ItemSet.language, Item.prompt, Item.answer, Answer.response)
    ruling = (Ruling.verdict, Ruling.judge_version, Ruling.accepted)
    query = (
        select(*columns, *ruling, func.count())
        .select_from(Answer)
        .join(Ruling, _RULED)
        .join(Item, Item.id == Answer.item_id)
        .join(ItemSet, _IN_CLASS_SET)
        .where(Item.form == Form.CARD, Answer.purpose.in_(ASSIGNED))
        .group_by(*columns, *ruling)
    )
    return list(await session.execute(query))


async def frequent_mistakes(
    session: AsyncSession, owner_id: int, learners: int
) -> Sequence[tuple[str, str, Form, str]]:
    """Prompt, key, form and response, the commonest first, from this teacher's sets.

    Not from practice, which no teacher sees.
    """
    count = func.count(Answer.person_id.distinct())
    columns = (Item.prompt, Item.answer, Item.form, Ruling.response_key)
    query = (
        select(*columns)
        .select_from(Ruling)
        .join(Item, Item.id == Ruling.item_id)
        .join(ItemSet, _IN_CLASS_SET)
        .join(Answer, _RULED)
        .where(ItemSet.owner_id == owner_id, Answer.purpose.in_(ASSIGNED), ~Item.grammar)
        .where(Ruling.verdict == Verdict.WRONG, Ruling.settled | Ruling.accepted.is_(False))
        .group_by(*columns)
        .having(count >= learners)
    )
    return list(await session.execute(query.order_by(count.desc(), Ruling.response_key)))


async def accepted_responses(session: AsyncSession) -> Sequence[tuple[str, str, str]]:
    """Prompt, key and response, whichever teacher accepted it."""
    query = select(Item.prompt, Item.answer, Ruling.response).join(Ruling)
    return list(await session.execute(query.where(Ruling.accepted.is_(True))))


async def learners_names(session: AsyncSession) -> Sequence[str]:
    return (await session.scalars(select(Member.name).distinct())).all()


async def rated_right(session: AsyncSession, set_id: int) -> set[int]:
    """The options that the set's owner rated as right too."""
    query = select(Option.id).select_from(OptionRating).join(Option).join(Item).join(ItemSet)
    by_owner = query.where(ItemSet.id == set_id, ItemSet.owner_id == OptionRating.person_id)
    return set(await session.scalars(by_owner.where(OptionRating.plausibility.is_(None))))


async def ratings_in(session: AsyncSession, set_id: int) -> Sequence[OptionRating]:
    query = select(OptionRating).join(Option).join(Item).where(Item.set_id == set_id)
    return (await session.scalars(query.order_by(Option.id, OptionRating.person_id))).all()


async def ratings_by(
    session: AsyncSession, person_id: int
) -> Sequence[tuple[str, str, int | None]]:
    query = select(Item.prompt, Option.text, OptionRating.plausibility).select_from(OptionRating)
    own = query.join(Option).join(Item).where(OptionRating.person_id == person_id)
    return list(await session.execute(own.order_by(Option.id)))
