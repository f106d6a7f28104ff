"""Material that comes in the wrong order, under the wrong command, or half-finished."""

import pytest

from bot.classroom.drafts import title_of_file
from bot.store.jobs import Job
from bot.store.tables.material import ItemSet
from tests.bot.school import labels

KITCHEN = "el horno = the oven\nla sartén = the pan"
PROSE = "The lighthouse keeper climbed the stairs every evening to light the lamp. " * 4


async def test_a_command_after_a_paste_takes_that_paste(teacher):
    await teacher.say(KITCHEN)
    assert "Kitchen · 2 cards" in (await teacher.say("/vocab Kitchen")).text


async def test_an_old_paste_is_not_taken(school, teacher):
    await teacher.say(KITCHEN)
    school.wait(minutes=20)
    await teacher.say("/classes")
    assert "Paste the list" in (await teacher.say("/vocab Garden")).text


async def test_a_heading_above_the_material_is_its_title(school, teacher):
    await teacher.say(f"Kitchen:\n{KITCHEN}")
    assert "Kitchen · 2 cards" in (await teacher.tap("Vocabulary cards")).text
    await teacher.say(f"The Lighthouse\n\n{PROSE}")
    await teacher.tap("Gap questions")
    assert await school.count(Job, Job.title == "The Lighthouse") == 1


async def test_a_card_is_never_taken_for_a_title(teacher):
    await teacher.say("/vocab el horno = the oven")
    await teacher.say("la sartén = the pan")
    await teacher.tap("Done")
    assert "Kitchen · 2 cards" in (await teacher.say("Kitchen")).text


async def test_material_under_the_wrong_command_is_kept_and_asked_about(school, teacher):
    assert "looks like a word list" in (await teacher.say(f"/cloze Kitchen\n{KITCHEN}")).text
    assert "Kitchen · 2 cards" in (await teacher.tap("Vocabulary cards")).text
    assert "looks like a text" in (await teacher.say(f"/vocab Lamp\n{PROSE}")).text
    await teacher.tap("Gap questions")
    assert await school.count(Job, Job.title == "Lamp") == 1


async def test_after_a_refusal_only_the_corrected_list_is_needed(teacher):
    assert "No set was made" in (await teacher.say("/vocab Kitchen\nhorno")).text
    await teacher.say(KITCHEN)
    assert "Kitchen · 2 cards" in (await teacher.tap("Done")).text


async def test_a_link_is_neither_a_title_nor_a_text(school, teacher):
    for message in ("https://example.org/tides", "/cloze https://example.org/tides"):
        assert "can’t open links" in (await teacher.say(message)).text
    assert await school.count(Job) == 0


async def test_a_set_that_is_not_there_yet_is_accounted_for(school, teacher):
    await teacher.say(f"/cloze Lamp\n{PROSE}")
    await teacher.say("/vocab Kitchen")
    await teacher.say(KITCHEN)
    assert "still working on Lamp" in (await teacher.say("/push Kitchen to 8a")).text
    await teacher.taps("Finish it", "Done")
    assert await school.count(ItemSet) == 1


@pytest.mark.parametrize(
    ("name", "caption", "title"),
    [
        ("unit_3.2 words.csv", "", "unit 3.2 words"),
        ("Tides.gift.txt", "/cloze", "Tides"),
        ("a.csv", "/vocab@some_bot\nUnit 3", "Unit 3"),
        ("a.csv", "Unit 3", "Unit 3"),
        ("Tides.csv", "here is my list for next week, thank you", "Tides"),
    ],
)
def test_a_file_is_named_by_its_caption_or_its_name(name, caption, title):
    assert title_of_file(name, caption) == title


async def test_a_long_set_can_be_searched_walked_through_and_added_to(teacher):
    await teacher.say("/vocab Long\n" + "\n".join(f"Wort {n} = word {n}" for n in range(1, 71)))
    await teacher.say("/sets lon")
    await teacher.taps("Edit", "Find")
    assert "found nothing" in (await teacher.say("Haus")).text
    assert (await teacher.say("45")).text.startswith("45. Wort 45")
    assert (await teacher.tap("Next")).text.startswith("46. Wort 46")
    assert "46. Wort 46" in (await teacher.tap("Preview")).text
    await teacher.taps("More", "Add items")
    await teacher.say("das Haus = the house")
    assert "71. das Haus" in (await teacher.tap("Done")).text


async def test_an_old_button_opens_the_item_as_it_is_now(teacher):
    await teacher.say(f"/vocab Kitchen\n{KITCHEN}")
    old = (await teacher.tap("Edit")).data_of("horno")
    await teacher.taps("horno", "Rewrite")
    await teacher.say("el horno = the stove")
    await teacher.forge(old)
    assert "the stove" in teacher.last.text
    assert "✏️ Rewrite" in labels(teacher.last)
