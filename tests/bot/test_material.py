"""Texts and files through the real worker."""

from pathlib import Path

import pytest
from sqlalchemy import select

from bot.store.tables.material import Item, ItemSet, Option
from engine.formats.material import Format
from tests.bot.school import ANIMALS, labels

SAMPLE = (Path(__file__).parents[2] / "bot" / "demo" / "sample.txt").read_text("utf-8")


@pytest.fixture(autouse=True)
async def worker(school):
    school.start_worker()


def wrong_options(message):
    return message.text.splitlines()[1].split(" · ")[1:]


async def test_a_pasted_text_is_pushed_in_two_taps_and_an_option_swapped_in_one(school, teacher):
    (learner,) = await school.new_class(learners=1)
    await teacher.say(SAMPLE)
    await teacher.tap("Gap questions")
    preview = await teacher.say("Bees")
    assert "10 questions · English" in preview.text
    await teacher.tap("Edit")
    async with school.database.read() as session:
        with_spares = select(Item.number).join(Option).where(Option.spare)
        number = min(await session.scalars(with_spares))
    before = wrong_options(await teacher.tap(labels(teacher.last)[number - 1]))
    after = wrong_options(await teacher.tap(f"🔄 {before[0]}"))
    assert (len(after), before[0] in after) == (3, False)
    await teacher.taps("Back", "Back", "Push to 8a")
    await learner.taps("Start", *["Skip"] * (number - 1))
    assert set(after) < set(labels(learner.last))


async def test_the_teacher_picks_the_kind_the_number_and_the_words(school, teacher):
    await teacher.say("/cloze Typed")
    await teacher.taps("Typed", "Choose the words")
    await teacher.say("honey, flowers")
    await teacher.upload("bees.txt", SAMPLE.encode("utf-16"))
    assert "Typed · 2 questions" in teacher.last.text
    first_key = teacher.last.text.split("✅ ")[1].split(" · ")[0]
    assert "💡" in (await teacher.tap("Try it")).text
    assert (await teacher.say(first_key)).text.startswith("✅")
    await teacher.say("/stop")
    await teacher.say(f"/cloze Bees\n{SAMPLE}")
    school.wait(seconds=3)
    await school.settle()
    await teacher.taps("More", "Write again", "Grammar", "5", "Done")
    assert "Bees (2) · 5 questions" in teacher.last.text


async def test_a_file_becomes_a_set_and_what_was_left_out_is_named(school, teacher):
    rows = "Käse;cheese\r\nBrot;bread\r\nMilch;\r\nÄpfel;apples\r\nder Löffel;the spoon\r\n"
    preview = await teacher.upload("my_food.csv", rows.encode("cp1252"))
    assert "my food · 4 cards · German → English" in preview.text
    assert "Line 3" in teacher.phone.received[-2].text
    assert "1. cheese → Käse" in (await teacher.tap("Swap sides")).text


async def test_a_failed_import_says_why_and_leaves_nothing(school, teacher):
    assert "did not work" in (await teacher.upload("x.xlsx", b"PK\x03\x04 broken")).text
    assert "20 MB" in (await teacher.upload("big.csv", b"a" * (21 * 2**20))).text
    assert await school.count(ItemSet) == 0


async def test_a_question_with_too_few_options_gets_the_rest(school, teacher):
    gift = b"The sun is a {=star ~planet} at the centre of our solar system.\n"
    preview = await teacher.upload("sky.txt", gift)
    options = preview.text.split("✅ ")[1].split(" · ")
    assert (options[:2], len(options)) == (["star", "planet"], 4)


async def test_every_export_arrives_and_one_comes_back_in(school, teacher):
    await school.add_questions()
    await teacher.say("/sets")
    menu = await teacher.taps("Rivers", "More", "Export")
    files = {each: (await teacher.tap(each.label, menu)).file for each in Format}
    assert all(file.name == f"Rivers{each.suffix}" for each, file in files.items())
    preview = await teacher.upload("Again.xml", files[Format.MOODLE].content)
    assert "A boat ____ on the water.\n✅ floats · boils · melts · barks" in preview.text
    assert await school.count(Item) == 6


async def test_cards_can_be_asked_as_choices(school, teacher):
    await teacher.say(ANIMALS + "\ndie Kuh = the cow\ndas Schaf = the sheep")
    preview = await teacher.taps("More", "As multiple choice")
    assert "1. der Hund\n✅ the dog · the " in preview.text
