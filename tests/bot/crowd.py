"""A whole class at once: everyone acts, and then the bot settles."""

from contextlib import asynccontextmanager

from bot.classroom import sets
from bot.classroom.access import Visit
from bot.demo.api import LocalBotApi
from bot.store import people
from tests.bot.school import TEACHER, MovableClock, School, code_in, labels

NOT_OPTIONS = ("🤷", "⏭", "⏸", "💡", "🙋", "⏳")


@asynccontextmanager
async def own_school(database_file):
    """For benchmarks, which have no fixtures."""
    clock = MovableClock()
    async with LocalBotApi(rate_limits=False, clock=lambda: clock().timestamp()) as api:
        school = School(api, f"sqlite+aiosqlite:///{database_file}", clock)
        await school.start()
        try:
            yield school
        finally:
            await school.stop()


async def enrol(school, name, count):
    code = code_in(await school.teacher.say(f"/newclass {name}"))
    learners = [school.user() for _ in range(count)]
    for learner in learners:
        learner.phone.send(f"/start {code}")
    await school.settle()
    for number, learner in enumerate(learners):
        learner.phone.send(f"Pupil {number}")
    await school.settle()
    return learners


def options_on(message):
    return [label for label in labels(message) if not label.startswith(NOT_OPTIONS)]


def press(learner, label):
    """By the whole label: one option may be part of another."""
    message = learner.last
    data = next(button.data for button in message.buttons if button.text == label)
    learner.phone.press_data(message, data)


async def sit(school, learners, stems, respond):
    """All answer each stem once, with `respond(their number, stem, options)`."""
    school.wait(seconds=2)
    for learner in learners:
        learner.phone.press(learner.last, "Start")
    await school.settle()
    for stem in stems:
        school.wait(seconds=2)
        for number, learner in enumerate(learners):
            assert stem in learner.last.text
            options = options_on(learner.last)
            response = respond(number, stem, options)
            press(learner, response) if options else learner.phone.send(response)
        await school.settle()


async def add_set(school, title, contents, language="en"):
    async with school.database.write() as session:
        now = school.clock()
        visit = Visit(session, await people.person(session, TEACHER, now), {TEACHER}, now)
        item_set = await sets.create(visit, title)
        item_set.language = language
        await sets.add(visit, item_set, contents)
