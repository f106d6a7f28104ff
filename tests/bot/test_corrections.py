from datetime import timedelta

DAY = timedelta(days=1)


async def answered_rivers(school):
    right, boils = await school.rivers_lesson()
    await right.take("floats", "bridge", "gills")
    await boils.take("boils", "bridge", "gills", "floats")
    await school.teacher.say("/stats Rivers")
    await school.teacher.taps("Correct", "floats")
    return right, boils


async def test_a_fixed_key_regrades_everyone_and_tells_them(school, teacher):
    right, boils = await answered_rivers(school)
    await teacher.taps("Fix the key", "boils")
    assert "“floats” counts as wrong" in right.last.text
    assert "“boils” now gets the full mark" in boils.last.text
    assert [await right.score(), await boils.score()] == ["2 of 3", "3 of 3"]


async def test_a_second_option_can_be_accepted_and_taken_back(school, teacher):
    right, boils = await answered_rivers(school)
    told = len(right.phone.received)
    accept = next(b.data for b in teacher.last.buttons if b.data.startswith("also_right"))
    await teacher.forge(accept)
    assert len(right.phone.received) == told
    assert await boils.score() == "3 of 3"
    await teacher.tap("↩️")
    assert await boils.score() == "2 of 3"


async def test_a_void_question_leaves_every_score_and_is_no_longer_asked(school, teacher):
    right, boils = await answered_rivers(school)
    await teacher.tap("Void")
    assert "out of the score" in right.last.text
    assert [await right.score(), await boils.score()] == ["2 of 2", "2 of 2"]
    await teacher.tap("Count it again")
    assert await boils.score() == "2 of 3"


async def test_a_pick_on_a_question_voided_meanwhile_moves_on(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    await teacher.say("/stats Rivers")
    await teacher.taps("Correct", "floats", "Void")
    assert "1 of 2\nWe crossed" in (await learner.tap("boils")).text
    assert "Rivers: 2 of 2" in (await learner.answer("bridge", "gills")).text


async def test_a_cards_new_key_judges_past_answers_again(school, teacher):
    dog, hound = await school.animals_lesson()
    await dog.take("the dog", "the cat", "the horse")
    await hound.take("the wolf", "the cat", "the horse")
    await teacher.say("/stats Animals")
    await teacher.taps("Correct", "the dog", "Fix the key")
    await teacher.say("the wolf")
    assert [await dog.score(), await hound.score()] == ["2 of 3", "3 of 3"]


async def test_an_edit_after_the_push_leaves_the_class_its_version(school, teacher):
    first, second = await school.rivers_lesson()
    await first.take("boils")
    await teacher.say("/sets")
    await teacher.taps("Rivers", "Edit", "floats", "Rewrite")
    assert "A ship ____ at sea." in (await teacher.say("A ship [floats] at sea.")).text
    assert "A boat" in (await second.tap("Start")).text
    assert "A boat ____ on the water.\n0 of 1 right" in (await teacher.say("/stats Rivers")).text


async def test_a_question_left_unanswered_does_not_take_a_later_paste(school, teacher):
    dog, _ = await school.animals_lesson()
    await dog.take("the dog", "the cat", "the horse")
    for detour in (lambda: teacher.say("/sets"), lambda: school.go_to(school.clock() + DAY)):
        await teacher.say("/stats Animals")
        await teacher.taps("Correct", "the dog", "Fix the key")
        await detour()
        assert "what to make of it" in (await teacher.say("rot = red\nblau = blue")).text
        await teacher.say("/cancel")
    assert await dog.score() == "3 of 3"


async def test_a_correction_reaches_the_classes_that_have_an_earlier_version(school, teacher):
    _, boils = await answered_rivers(school)
    await teacher.forge([b.data for b in teacher.last.buttons if "own_option" in b.data][-1])
    await teacher.say("sinks")
    await teacher.taps("Fix the key", "boils")
    assert "now gets the full mark" in boils.last.text


async def test_counting_a_question_again_costs_nothing_to_those_never_asked(school, teacher):
    learner, _ = await school.rivers_lesson()
    await teacher.say("/stats Rivers")
    await teacher.taps("Correct", "floats", "Void")
    await learner.take("bridge", "gills")
    await teacher.tap("Count it again")
    assert await learner.score() == "2 of 2"
