from bot.store.jobs import Job
from bot.store.tables.material import Item, ItemSet
from tests.bot.school import ANIMALS, code_in


async def test_every_command_works_alone(school, teacher):
    assert "no set yet" in (await teacher.say("/push")).text
    await teacher.say("/newclass")
    learner = await school.join(code_in(await teacher.say("9b")), "Learner")
    await teacher.say("/vocab")
    await teacher.tap("Done")
    assert "Paste something first" in teacher.toast
    await teacher.say("rot = red")
    await teacher.say("blau = blue")
    await teacher.tap("Done")
    assert "Colours · 2 cards" in (await teacher.say("Colours")).text
    await teacher.say("/push")
    await teacher.tap("Colours")
    await teacher.tap("📤 Push")
    await learner.take("red", "green")
    await teacher.say("/stats")
    assert "❌ green: 1 (100%)" in (await teacher.tap("Colours")).text


async def test_a_list_pasted_with_no_command_can_become_a_set(school, teacher):
    await school.new_class(learners=1)
    await teacher.say("rot = red\nblau = blue")
    await teacher.tap("Vocabulary cards")
    await teacher.say("Colours")
    assert "on its way to 1 learner" in (await teacher.tap("Push to 8a")).text


async def test_stats_count_picks_with_the_hardest_item_first(school, teacher):
    a, b, c, d = await school.rivers_lesson(learners=4)
    await a.take("floats", "spoon", "gills")
    await b.take("floats", "spoon", "wings")
    await c.take("floats", "bridge", "gills")
    await d.take("floats", "cloud")
    heading, _, _, hardest, middle, easiest = (await teacher.say("/stats rivers")).text.split(
        "\n\n"
    )
    assert "3 of 4 learners finished" in heading
    assert hardest.splitlines() == [
        "2. We crossed the river by the old stone ____.",
        "1 of 4 right",
        "✅ bridge: 1 (25%)",
        "❌ spoon: 2 (50%)",
        "❌ cloud: 1 (25%)",
        "❌ pillow: 0 (0%)",
    ]
    assert "❌ wings: 1 (33%)" in middle
    assert "4 of 4 right" in easiest
    assert "Learner 4: 1 of 2 so far" in (await teacher.tap("Learners")).text


async def test_a_teachers_trial_and_a_second_go_are_not_counted(school, teacher):
    (learner,) = await school.rivers_lesson(learners=1)
    await learner.take("boils", "bridge", "gills", "floats")
    code = code_in(await teacher.say("/newclass Club"))
    await school.join(code, "Learner 1", learner)
    await school.join(code, "Teacher", teacher)
    await teacher.say("/push Rivers to Club")
    await learner.take("floats", "bridge", "gills")
    await teacher.take("melts", "bridge", "gills")
    stats = (await teacher.say("/stats Rivers")).text
    assert "0 of 1 right\n✅ floats: 0 (0%)\n❌ boils: 1 (100%)" in stats


async def test_names_may_hold_the_word_to_and_a_second_push_sends_nothing(school, teacher):
    (learner,) = await school.new_class("Back to School", learners=1)
    await school.add_questions("A Trip to Rome")
    await teacher.say("/push a trip to rome TO back to school")
    assert "A Trip to Rome" in learner.last.text
    before = len(learner.phone.received)
    assert "already" in (await teacher.say("/push A Trip to Rome to Back to School")).text
    assert len(learner.phone.received) == before
    await teacher.say("/push A Trip to Rome to 7c")
    assert "which class “7c”" in teacher.phone.received[-2].text
    assert "which set" in (await teacher.say("/push Paris to Back to School")).text


async def test_a_taken_title_keeps_both_sets_and_says_so(school, teacher):
    await teacher.say(ANIMALS)
    assert "Animals (2) · 1 card" in (await teacher.say("/vocab animals\nKuh = cow")).text.replace(
        "animals", "Animals"
    )
    assert "already" in teacher.phone.received[-2].text
    assert await school.count(Item) == 4


async def test_lines_that_are_no_cards_are_named(school, teacher):
    await teacher.say("/vocab Farm\nKuh = cow\nSchaf sheep")
    assert "Line 2: “Schaf sheep”" in teacher.phone.received[-2].text
    assert "No set was made" in (await teacher.say("/vocab Zoo\nLöwe")).text
    assert await school.count(ItemSet) == 1


async def test_an_overlong_text_is_refused_whole(school, teacher):
    await teacher.say("/cloze Novel\n" + "The river runs to the sea. " * 4500)
    school.wait(seconds=3)
    await school.settle()
    assert "over 100000 characters" in teacher.last.text
    assert await school.count(Job) == 0


async def test_cancel_ends_a_dialogue_and_then_the_writing(school, teacher):
    await teacher.say("/cloze Rivers\nThe river runs to the sea.")
    progress = teacher.last
    await teacher.say("/vocab")
    await teacher.say("/cancel")
    assert await school.count(Job) == 1
    await teacher.say("/cancel")
    assert await school.count(Job) == 0
    assert progress.text == "Rivers: cancelled."
    assert "nothing to cancel" in (await teacher.say("/cancel")).text


async def test_an_item_can_be_dropped(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say(ANIMALS)
    assert "2. das Pferd" in (await teacher.taps("Edit", "the cat", "Drop", "Yes")).text
    await teacher.tap("Push to 8a")
    assert "Animals: 2 of 2" in (await learner.take("the dog", "the horse")).text


async def test_deleting_a_set_says_how_many_answers_go_with_it(school, teacher):
    learner, _ = await school.rivers_lesson()
    await learner.take("floats", "spoon")
    await teacher.say("/sets")
    assert "2 answers" in (await teacher.taps("Rivers", "More", "Delete")).text
    await teacher.tap("Yes")
    assert await school.count(Item) == 0


async def test_markup_in_users_text_stays_text(school, teacher):
    odd = "<b>{0}&amp;</i>"
    learner = await school.join(code_in(await teacher.say(f"/newclass {odd}")), odd)
    assert (await teacher.say(f"/vocab {odd}\n{odd} = {odd} x")).text.count(odd) == 3
    await teacher.say(f"/push {odd} to {odd}")
    assert f"You said: {odd} no" in (await learner.take(f"{odd} no", f"{odd} no")).text
    await learner.tap("Accept as correct")
    assert f"Typed: {odd} no" in (await teacher.say("/review")).text
    assert f"{odd} no: 1" in (await teacher.say(f"/stats {odd}")).text
    assert (await teacher.tap("Learners")).text.count(odd) == 3


async def test_a_first_line_that_is_a_card_is_no_title(school, teacher):
    await teacher.say("/vocab Kuh - cow\nSchaf - sheep")
    assert "Farm · 2 cards" in (await teacher.say("Farm")).text


async def test_a_set_can_be_copied_renamed_added_to_and_turned_round(school, teacher):
    await teacher.say(ANIMALS)
    await teacher.taps("More", "Copy", "More", "Rename")
    await teacher.say("Pets")
    await teacher.taps("More", "Add items")
    await teacher.say("der Hund = the dog\nder Köter = the dog")
    assert "Pets · 4 cards" in (await teacher.say("done")).text
    assert "1. the dog → der Hund; der Köter" in (await teacher.tap("Swap sides")).text
    assert await school.count(Item) == 3 + 4 + 3  # Merging cards leaves the original as it was.


async def test_options_can_be_typed_or_marked_and_the_set_tried(school, teacher):
    await school.add_questions()
    await teacher.say("/sets")
    await teacher.taps("Rivers", "Edit", "floats", "🔄 boils")
    assert "no safe option left" in teacher.toast

    async def press_first(action):
        await teacher.forge(next(b.data for b in teacher.last.buttons if b.data.startswith(action)))

    await press_first("own_option")
    assert "already" in (await teacher.say("Floats")).text
    assert "floats · sinks · melts · barks" in (await teacher.say("sinks")).text
    await press_first("also_right")
    assert "floats · melts · barks" in teacher.last.text
    await teacher.taps("Back", "Back", "Try it")
    assert "Rivers: 3 of 3" in (await teacher.answer("floats", "bridge", "gills")).text
    assert "No class has been given" in (await teacher.say("/stats Rivers")).text
