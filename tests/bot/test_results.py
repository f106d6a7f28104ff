"""Results with flags, several versions, and scripts that the chart cannot draw."""

from tests.bot.crowd import add_set, enrol, sit
from tests.bot.school import labels
from tests.bot.test_renewal import BOAT, BRIDGE, QUESTIONS, taken_once, usually


async def test_a_remedy_leads_back_to_the_flags_that_are_left(school, teacher):
    await taken_once(school)
    assert "🚩 Flags (3)" in labels(await teacher.say("/stats riv"))
    flags = await teacher.taps("Flags", "Replace “barks”")
    assert teacher.toast == "“flies” replaces “barks”."
    assert ("barks" in flags.text, "spoon" in flags.text) == (False, True)
    assert "🚩 Flags (2)" in labels(await teacher.tap("Back"))


async def test_an_items_versions_are_told_apart_and_retaught_once(school, teacher):
    first, second = await enrol(school, "8a", 2), await enrol(school, "8b", 2)
    await add_set(school, "Rivers", QUESTIONS)
    await teacher.say("/push Rivers to 8a")
    await sit(school, first, [BOAT, BRIDGE], usually)
    await teacher.say("/sets Rivers")
    await teacher.taps("Edit", "floats", "🔄 barks")
    await teacher.say("/push Rivers to 8b")
    assert "1a." not in (await teacher.say("/stats Rivers")).text
    await sit(school, second, [BOAT, BRIDGE], usually)
    text = (await teacher.say("/stats Rivers")).text
    assert f"1a. {BOAT}" in text
    assert f"1b. {BOAT}" in text
    assert text.count("floats: 0 of 2 right") == 1


async def test_cards_in_chinese_get_their_results_without_a_chart(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say("/vocab Nature\n山 = the mountain\n河 = the river")
    await teacher.say("/push Nature to 8a")
    await learner.take("the table")
    assert "山 → the mountain" in (await teacher.say("/stats Nature")).text
    assert not any(message.file for message in teacher.phone.received)
