"""What several learners typed becomes an option, if it is safe."""

import pytest

from bot.store.tables.material import Option
from engine.items import Card, Distractor, Question
from tests.bot.crowd import add_set, enrol, sit
from tests.bot.school import labels

WEEK = [Card("Dienstag", "Tuesday"), Card("der Löffel", "the spoon")]


async def typed_by_threes(school, contents, answers):
    """Three learners give each of the answers to the first item, and two the last of them."""
    learners = await enrol(school, "8a", 3 * len(answers) - 1)
    await add_set(school, "Typed", contents)
    await school.teacher.say("/push Typed to 8a")
    prompt = contents[0].prompt if isinstance(contents[0], Card) else contents[0].stem
    await sit(school, learners, [prompt], lambda n, *_: answers[n // 3])
    school.start_worker()
    await school.settle()


async def as_choices(teacher):
    await teacher.say("/sets")
    await teacher.taps("Typed", "More", "As multiple choice")
    return teacher.last.text


async def mistakes(school, *texts):
    """How many options come from mistakes, and how many of those are among `texts`."""
    from_them = Option.origin == "mistake"
    return [await school.count(Option, from_them, c) for c in (True, Option.text.in_(texts))]


async def test_a_cards_frequent_mistake_is_offered_but_no_free_text_or_rare_one(school, teacher):
    answers = ["THURSDAY!!", "shit", "Kevin stinks", "Tuesdai", "Wednesday"]
    await typed_by_threes(school, WEEK, answers)
    assert "✅ Tuesday · Thursday" in await as_choices(teacher)
    assert await mistakes(school, "Thursday") == [1, 1]


@pytest.mark.parametrize("accepted_first", [True, False])
async def test_what_a_teacher_accepts_is_no_mistake(school, teacher, accepted_first):
    await typed_by_threes(school, WEEK, ["Thursday", "Wednesday"])
    if not accepted_first:
        await as_choices(teacher)
        await teacher.tap("Push to 8a")
    await teacher.say("/review")
    await teacher.tap("Accept")
    if accepted_first:
        await as_choices(teacher)
        assert await mistakes(school) == [0, 0]
    else:
        await enrol(school, "8b", 1)
        assert "Thursday (accepted as right)" in (await teacher.say("/push Typed 🔘 to 8b")).text


async def test_a_gaps_mistake_must_pass_the_gate(school, teacher):
    gap = Question("We sat down on the ____ and watched a film.", "sofa", ())
    await typed_by_threes(school, [gap], ["spoon", "couch", "floor", "lemon"])
    assert "✅ sofa · spoon" in await as_choices(teacher)
    assert await mistakes(school, "spoon") == [1, 1]


async def test_a_mistake_replaces_an_unpicked_option_of_the_same_question(school, teacher):
    await typed_by_threes(school, WEEK, ["Thursday", "Wednesday"])
    wrong = tuple(Distractor(text, "set") for text in ("March", "Monday", "Sunday"))
    await add_set(school, "Picked", [Question("Dienstag", "Tuesday", wrong)])
    learners = await enrol(school, "8b", 20)
    await teacher.say("/push Picked to 8b")
    picks = ["Monday", "Sunday", *["Tuesday"] * 18]
    await sit(school, learners, ["Dienstag"], lambda n, *_: picks[n])
    proposal = await teacher.say("/push Picked to 8a")
    assert "March (picked by 0 of 20) → Thursday (a mistake of your learners)" in proposal.text
    assert labels(proposal) == ["✨ Replace them"]
