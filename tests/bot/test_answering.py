from bot.store.tables.work import Answer
from tests.bot.school import ANIMALS, RIVERS, labels

# A right answer that the rules alone cannot accept.
SYNONYM_CARD, SYNONYM = "riesig = huge", "colossal"


async def test_one_message_carries_the_whole_quiz_and_ends_with_the_missed_items(school):
    learner, _ = await school.rivers_lesson()
    before = len(learner.phone.received)
    await learner.tap("Start")
    assert sorted(labels(learner.last)[:4]) == sorted(RIVERS[0][1:])
    second = await learner.tap("boils")
    assert second.text == (
        "❌ Not “boils”. It is:\nA boat floats on the water.\n\n"
        "Rivers · 2 of 3\nWe crossed the river by the old stone ____."
    )
    await learner.tap("bridge")
    assert "Once more · 1 of 1\nA boat" in (await learner.tap("gills")).text
    end = await learner.tap("floats")
    assert "Rivers: 2 of 3" in end.text
    assert "A boat floats on the water.\n❌ You said: boils" in end.text
    assert "bridge" not in end.text
    assert len(learner.phone.received) == before


async def test_options_are_shuffled_for_each_learner_and_data_tells_only_the_place(school):
    key_places = set()
    for learner in await school.rivers_lesson(learners=8):
        options = (await learner.tap("Start")).buttons[:4]
        key_places.add([button.text for button in options].index("floats"))
        assert [button.data[-2:] for button in options] == [":0", ":1", ":2", ":3"]
        assert len({button.data[:-2] for button in options}) == 1
    assert len(key_places) >= 3


async def test_a_double_tap_does_not_answer_the_next_question(school):
    await school.restart(tap_guard_seconds=10)
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    await learner.tap("floats", after=0)
    assert await school.count(Answer) == 0
    await learner.tap("floats", after=10)
    await learner.tap("spoon", after=0)
    assert "quick" in learner.toast
    assert await school.count(Answer) == 1
    assert "3 of 3" in (await learner.tap("bridge", after=10)).text


async def test_an_old_button_changes_no_score_and_leads_to_the_open_question(school):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    old_key = next(button.data for button in learner.last.buttons if button.text == "floats")
    await learner.tap("boils")
    await learner.forge(old_key)
    assert "already" in learner.toast
    assert "2 of 3" in learner.last.text
    assert await school.count(Answer) == 1


async def test_stickers_edits_and_stray_text_change_no_score_and_bring_the_question_back(school):
    learner, _ = await school.rivers_lesson()
    order = labels(await learner.tap("Start"))
    stray = learner.phone.send("the first one")
    strays = {
        "tap one of the buttons": lambda: None,
        "can’t read that": learner.phone.send_sticker,
        "edit changes nothing": lambda: learner.phone.edit(stray, "/stop"),
        "don’t know that command": lambda: learner.phone.send("/floats"),
    }
    for reply, act in strays.items():
        act()
        await school.settle()
        assert reply in learner.last.text
        assert labels(learner.last) == order
    assert await school.count(Answer) == 0


async def test_each_typed_answer_gets_a_new_message(school):
    learner, _ = await school.animals_lesson()
    await learner.tap("Start")
    before = len(learner.phone.received)
    assert (await learner.say("The Dog!")).text.startswith("✅")
    assert not any("Accept" in label for label in labels(learner.last))
    assert (await learner.say("the bird")).text.startswith("❌")
    assert "Accept as correct" in labels(learner.last)[0]
    assert "half a mark" in (await learner.say("the horsse")).text
    assert "Animals: 1.5 of 3" in (await learner.answer("the cat", "the horse")).text
    assert len(learner.phone.received) == before + 5


async def test_a_learner_stops_and_resumes_across_a_restart(school):
    learner, _ = await school.animals_lesson()
    await learner.take("the dog")
    await learner.tap("Stop")
    assert "open work" in (await learner.say("bye")).text
    await school.restart()
    await learner.say("/todo")
    assert "2 of 3\ndie Katze" in (await learner.tap("Animals")).text
    assert await school.count(Answer) == 1


async def test_text_sent_before_a_card_appeared_does_not_answer_it(school):
    learner, _ = await school.animals_lesson()
    await learner.tap("Start")
    await school.stop()
    learner.phone.send("the dog")
    learner.phone.send("hello? are you there?")
    await school.start()
    await school.settle()
    assert await school.count(Answer) == 1
    assert "2 of 3" in learner.last.text


async def test_starting_a_finished_quiz_again_shows_the_score(school):
    learner, _ = await school.rivers_lesson()
    start = learner.last.buttons[0].data
    await learner.take("floats", "bridge", "gills")
    await learner.forge(start)
    assert "3 of 3" in learner.last.text
    assert labels(learner.last) == []


async def test_unfinished_work_is_one_tap_from_the_results_and_from_the_last_quiz(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.take("floats")
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a")
    assert "Type your answer in English." in (await learner.tap("Start")).text
    await learner.answer("the dog", "the cat", "the horse")
    assert "Rivers · 2 of 3" in (await learner.tap("Next: Rivers")).text
    await learner.say("/progress")
    assert "Rivers · 2 of 3" in (await learner.tap("Rivers")).text
    assert "just for practice" in (await learner.taps("bridge", "Don’t know")).text
    assert "🤷 Don’t know" in (await learner.tap("gills")).text
    assert "Practice · 1 of 1" in (await learner.tap("Practise")).text


async def test_many_long_missed_items_are_paged(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await school.add_questions(
        "Long", [(f"{n} {'🐟' * 570} ____", "right", "wrong", "b", "c") for n in range(8)]
    )
    await teacher.say("/push Long to 8a")
    await learner.take(*["wrong"] * 16)
    seen = learner.last.text.count("You said")
    while any("›" in label for label in labels(learner.last)):
        seen += (await learner.tap("›")).text.count("You said")
    assert seen == 8


async def test_a_skipped_item_comes_last_and_giving_up_is_no_pick(school, teacher):
    learner, _ = await school.rivers_lesson()
    assert "Hint" not in str(labels(await learner.tap("Start")))
    assert "stone" in (await learner.tap("Skip")).text
    await learner.taps("bridge", "Don’t know")
    assert "3 of 3\nA boat" in learner.last.text
    await learner.taps("floats", "Hint")
    assert len([b for b in learner.last.buttons if b.data.startswith("pick")]) == 3
    assert "Rivers: 2 of 3" in (await learner.tap("gills")).text
    stats = (await teacher.say("/stats Rivers")).text
    assert "To reteach\n3. gills: 0 of 1 right · 🤷 Don’t know: 1" in stats


async def test_the_worker_judges_meaning_and_a_late_verdict_raises_the_mark(school, teacher):
    early, late = await school.new_class()
    await teacher.say(f"/vocab Words\n{SYNONYM_CARD}\ndie Katze = the cat\ndas Pferd = the horse")
    await teacher.say("/push Words to 8a")
    assert "Provisional" in (await early.take(SYNONYM)).text
    school.start_worker()
    await school.settle()
    assert "now gets the full mark" in early.last.text
    assert (await late.take(SYNONYM)).text.startswith("✅")
    assert "Provisional" not in (await late.say("the spoon")).text
    assert late.last.text.startswith("❌")
