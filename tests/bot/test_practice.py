from datetime import UTC, datetime

from tests.bot.school import labels

ANIMALS = {"Hund": "dog", "Katze": "cat", "Pferd": "horse", "Kuh": "cow", "Ente": "duck"}
LIST = "/mywords Farm\n" + "\n".join(f"{german} = {english}" for german, english in ANIMALS.items())


def asked(learner):
    return next(german for german in ANIMALS if f"\n{german}" in learner.last.text.split("·")[-1])


async def right_round(learner):
    """Answers a round rightly, and says whether each card was typed."""
    typed = []
    await learner.say("/practice")
    while "🏁" not in learner.last.text:
        typed.append("Type your answer" in learner.last.text)
        await learner.answer(ANIMALS[asked(learner)])
    return typed


async def test_own_cards_move_from_choice_to_typing_and_come_back_later_each_time(school):
    learner = school.user()
    assert "Farm · 5 cards" in (await learner.say(LIST)).text
    assert await right_round(learner) == [False] * 5
    assert "next card is due in 10 minutes" in (await learner.say("/practice")).text
    school.wait(minutes=11)
    assert await right_round(learner) == [False] * 5
    assert "5 of 5 learned, 0 due" in (await learner.say("/progress")).text
    school.wait(days=3)
    assert await right_round(learner) == [True] * 5
    school.wait(days=3)
    assert "All done" in (await learner.say("/practice")).text


async def test_choices_show_no_notes_and_the_key_outlasts_a_hint_and_counts(school):
    learner = school.user()
    await learner.say(LIST.replace("dog", "dog (pet)").replace("cat", "cat; pussycat"))
    await learner.say("/practice")
    for _ in ANIMALS:
        options = {each.text for each in learner.last.buttons if each.data.startswith("pick")}
        assert options <= set(ANIMALS.values())
        await learner.taps("Hint", ANIMALS[asked(learner)])
    assert "Practice: 5 of 5" in learner.last.text


async def test_mistakes_are_practised_outside_the_statistics(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.take("boils", "bridge", "gills", "floats")
    assert "Practice · 1 of 1\nA boat" in (await learner.say("/practice")).text
    await learner.tap("melts")
    assert "melts: 0" in (await teacher.say("/stats Rivers")).text


async def test_an_appeal_in_practice_counts_at_once_for_that_learner_alone(school, teacher):
    asker, other = await school.new_class()
    await teacher.say("/vocab One\ndas Pferd = the horse")
    await teacher.say("/push One to 8a")
    for learner in (asker, other):
        await learner.take("the horse")
    school.wait(days=1)
    for learner in (asker, other):
        await learner.say("/practice")
        assert "💡 the h" in (await learner.tap("Hint")).text
        assert "Practice: 0 of 1" in (await learner.say("the spoon")).text
    assert labels(await asker.tap("Accept as correct"))[0].startswith("✅")
    assert "0 due" in (await asker.say("/progress")).text
    assert "1 due" in (await other.say("/progress")).text
    assert "No answer is waiting" in (await teacher.say("/review")).text


async def test_the_daily_reminder_comes_at_the_local_hour_until_switched_off(school):
    await school.go_to(datetime(2031, 3, 29, 10, tzinfo=UTC))
    learner = school.user()
    await learner.say(LIST)
    await learner.say("/settings")
    await learner.tap("16:00")
    settings = await learner.say("Berlin")
    for day, hour in ((29, 15), (30, 14)):  # The clocks go forward in between.
        before = len(learner.phone.received)
        await school.go_to(datetime(2031, 3, day, hour - 1, 59, tzinfo=UTC))
        assert len(learner.phone.received) == before
        await school.go_to(datetime(2031, 3, day, hour, tzinfo=UTC))
        assert [m.text for m in learner.phone.received[before:]] == ["🔁 5 cards are due."]
    await learner.tap("off", settings)
    await school.go_to(datetime(2031, 3, 31, 14, tzinfo=UTC))
    assert len(learner.phone.received) == before + 1
