"""Who may reach which row. Ids come from buttons, and a button's data can be forged."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import material, people, work
from bot.store.tables.material import Draft, Item, ItemSet
from bot.store.tables.school import Member, Person, SchoolClass
from bot.store.tables.work import Assignment, Attempt, Plan
from engine.errors import InputError
from engine.sentences import sentence


class GoneError(InputError):
    """Someone else's row gets the same reply as one that does not exist."""

    def __init__(self) -> None:
        super().__init__(sentence("That is no longer available. /help shows what you can do."))


def may_teach(person: Person, listed: Collection[int]) -> bool:
    return person.id in listed or person.invited_to_teach or person.co_teaches


@dataclass
class Visit:
    """One person at one moment, in one transaction: what every operation is given."""

    session: AsyncSession
    person: Person
    listed_teachers: Collection[int]
    now: datetime

    @property
    def is_teacher(self) -> bool:
        return may_teach(self.person, self.listed_teachers)

    async def active_classes(self) -> list[SchoolClass]:
        return [c for c in await people.classes_of(self.session, self.person.id) if not c.archived]

    async def class_sets(self) -> Sequence[ItemSet]:
        """Their own that are meant for classes, newest first."""
        return await material.sets_of(self.session, self.person.id, personal=False)

    async def school_class(self, class_id: int, *, as_owner: bool = False) -> SchoolClass:
        for school_class in await people.classes_of(self.session, self.person.id):
            if school_class.id == class_id and self.is_teacher:
                if as_owner and school_class.owner_id != self.person.id:
                    raise InputError(sentence("Only the teacher who made this class can do that."))
                return school_class
        raise GoneError

    async def member(self, member_id: int) -> tuple[Member, SchoolClass]:
        member = await self.session.get(Member, member_id)
        if member is None:
            raise GoneError
        return member, await self.school_class(member.class_id)

    async def assignment(self, assignment_id: int) -> Assignment:
        assignment = await self.session.get(Assignment, assignment_id)
        if assignment is None:
            raise GoneError
        await self.school_class(assignment.class_id)
        return assignment

    async def own_set(self, set_id: int) -> ItemSet:
        item_set = await self.session.get(ItemSet, set_id)
        is_theirs = item_set is not None and item_set.owner_id == self.person.id
        if item_set and is_theirs and (item_set.personal or self.is_teacher):
            return item_set
        raise GoneError

    async def class_set(self, set_id: int) -> ItemSet:
        """One of their own that is meant for classes."""
        item_set = await self.own_set(set_id)
        if item_set.personal:
            raise GoneError
        return item_set

    async def taught_set(self, set_id: int) -> ItemSet:
        """Their own, or one that a colleague pushed to a class that they share."""
        shared = await work.assignments(self.session, self.person.id, set_id=set_id or -1)
        return shared[0].item_set if shared and self.is_teacher else await self.class_set(set_id)

    async def item(self, item_id: int) -> tuple[Item, ItemSet]:
        item = await self.session.get(Item, item_id)
        if item is None:
            raise GoneError
        return item, await self.own_set(item.set_id)

    async def draft(self, draft_id: int) -> Draft:
        draft = await self.session.get(Draft, draft_id)
        if draft is None or draft.owner_id != self.person.id:
            raise GoneError
        return draft

    async def plan(self, plan_id: int) -> Plan:
        plan = await self.session.get(Plan, plan_id)
        if plan is None or plan.teacher_id != self.person.id:
            raise GoneError
        return plan

    async def attempt(self, attempt_id: int) -> Attempt:
        attempt = await work.attempt_with_id(self.session, attempt_id)
        if attempt is None or attempt.person_id != self.person.id:
            raise GoneError
        return attempt

    async def sealed_sets(self) -> set[int]:
        return await work.sealed_sets(self.session, self.person.id, self.now)
