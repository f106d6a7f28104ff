"""What a learner may say about their own place in a class."""

import re

from bot.classroom.access import GoneError, Visit
from bot.classroom.doubts import is_chatter
from bot.classroom.names import clean_name
from bot.store import answers, people
from bot.store.tables.school import Member, SchoolClass, Standing
from engine.errors import InputError
from engine.sentences import sentence

_INTRODUCTION = re.compile(
    r"^(?:(?:hi|hey|hello|hallo)\W+)?"
    r"(?:my name is|my name['’]?s|i am|i['’]m|it['’]s|ich hei(?:ß|ss)e|ich bin|mein name ist)\s+",
    re.IGNORECASE,
)


def name_in(text: str) -> str:
    """The name in a reply such as "Hi, I'm Jo!"."""
    name = clean_name(_INTRODUCTION.sub("", " ".join(text.split())).rstrip("!"))
    if is_chatter(name) or "?" in name:
        raise InputError(sentence("Please type the name that your teacher knows you by."))
    return name


async def before_work(visit: Visit, class_id: int) -> tuple[Member, SchoolClass]:
    """Later, a new name could pass marks to a classmate, and leaving could hide them."""
    for member, school_class in await people.memberships(visit.session, visit.person.id):
        if school_class.id == class_id and member.standing is Standing.ACTIVE:
            if await answers.any_by(visit.session, visit.person.id, class_id):
                raise InputError(
                    sentence("You have begun work, so only your teacher can change it now.")
                )
            return member, school_class
    raise GoneError
