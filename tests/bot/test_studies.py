import asyncio
import csv

from click.testing import CliRunner

from bot.cli import main
from bot.store.tables.learning import OptionRating
from engine.items import Distractor, Question
from tests.bot.crowd import add_set, enrol, options_on, sit
from tests.bot.school import OTHER_TEACHER, code_in, labels

BILE, BEES = "Bile is made in the ____.", "Bees make ____ from nectar."


def question(stem, key, **origins):
    return Question(stem, key, tuple(Distractor(*option) for option in origins.items()))


STUDY = [
    question(BILE, "liver", kidney="study:default", river="study:spelling"),
    question(BEES, "honey", money="study:default,spelling", jam="study:author"),
]


async def exported(school, table):
    runner = CliRunner(env={"CLOZEBOT_DATABASE_URL": school.database_url})
    result = await asyncio.to_thread(runner.invoke, main, ["export", table])
    return list(csv.DictReader(result.stdout.splitlines()))


async def open_study(teacher):
    await teacher.say("/sets")
    return await teacher.taps("Body", "More", "Study")


async def rate(teacher, **points):
    while "How good" in teacher.last.text:
        assert "study" not in teacher.last.text.lower()
        await teacher.tap(
            next(p for word, p in points.items() if f"is {word}?" in teacher.last.text)
        )
    assert "plausibility" not in teacher.last.text
    return teacher.last


async def test_each_generator_gets_the_picks_of_its_options(school, teacher):
    learners = await enrol(school, "8a", 20)
    await add_set(school, "Body", STUDY)
    await teacher.say("/push Body to 8a")
    lures = {BILE: ["kidney"] * 6 + ["liver"] * 14, BEES: ["money"] * 2 + ["honey"] * 18}
    await sit(school, learners, [BILE, BEES], lambda n, stem, _: lures[stem][n])
    await teacher.say("/stats Body")
    text = (await teacher.tap("Study")).text
    assert "The key: 80% [" in text
    assert text.index("clozebot: 20% [") < text.index("Similar spelling: 5% [")
    rows = {row["generator"]: row for row in await exported(school, "generators")}
    assert [rows[name]["picks"] for name in rows] == ["32", "8", "2", "0"]
    assert float(rows["default"]["low"]) < 0.2 < float(rows["default"]["high"])
    await enrol(school, "8b", 1)
    assert "on its way" in (await teacher.say("/push Body to 8b")).text


async def test_two_teachers_rate_options_and_read_means_and_agreement(school, teacher):
    await add_set(school, "Body", STUDY)
    await open_study(teacher)
    code = code_in(await teacher.tap("Ask colleagues"))
    await teacher.taps("Back", "Rate the options")
    await rate(teacher, kidney="2 ·", river="0 ·", money="0 ·", jam="right too")
    assert "needs a second teacher" in (await teacher.tap("Show the results")).text
    colleague = school.user(OTHER_TEACHER)
    assert "✓" not in str(labels(await colleague.say(f"/start {code}")))
    await rate(colleague, kidney="2 ·", river="0 ·", money="1 ·", jam="right too")
    last_rating = next(b for b in labels(await colleague.tap("Back")) if "✓" in b)
    text = (await colleague.taps(last_rating, "Show the results")).text
    assert "clozebot: 100% reliable, plausibility 1.25 ± 0.96 (4 ratings)" in text
    assert "Written by a teacher: 0% reliable, plausibility – ± –" in text
    assert "Right or wrong: the same in 100% of pairs, Fleiss’ κ 1" in text
    assert "Plausibility: the same in 67% of pairs, Fleiss’ κ 0.45" in text
    rows = await exported(school, "ratings")
    assert len(rows) == 8
    assert {row["rater"] for row in rows} == {"1", "2"}
    await colleague.say("/mydata")
    assert b"kidney" in colleague.last.file.content


async def test_nobody_rates_an_option_after_reading_what_others_think_of_it(school, teacher):
    await add_set(school, "Body", STUDY[:1])
    await open_study(teacher)
    colleague = school.user(OTHER_TEACHER)
    await colleague.say(f"/start {code_in(await teacher.tap('Ask colleagues'))}")
    await rate(colleague, kidney="2 ·", river="0 ·")
    begun = await teacher.taps("Back", "Rate the options", "1 ·")
    old_button = begun.data_of("2 ·")
    assert "Still to rate: 1" in (await teacher.tap("Stop")).text
    assert "plausibility" not in (await teacher.tap("Study")).text
    assert "could sway you" in (await teacher.tap("Ratings")).text
    assert "plausibility" in (await teacher.tap("Show the results")).text
    await teacher.forge(old_button)
    assert "seen the results" in teacher.toast
    assert "How good" not in (await teacher.taps("Study", "Rate the options")).text
    assert await school.count(OptionRating) == 3


async def test_the_rating_link_serves_teachers_alone_and_can_be_closed(school, teacher):
    await add_set(school, "Body", STUDY)
    await open_study(teacher)
    code = code_in(await teacher.tap("Ask colleagues"))
    assert "for teachers" in (await school.user().say(f"/start {code}")).text
    colleague = school.user(OTHER_TEACHER)
    await colleague.say(f"/start {code}")
    await colleague.forge("study:1")
    assert "no longer available" in colleague.toast
    await teacher.tap("Close this link")
    await colleague.tap("2 ·")
    assert await school.count(OptionRating) == 0
    assert "has been closed" in (await colleague.say(f"/start {code}")).text


async def test_ratings_outlast_an_edit_of_another_option(school, teacher):
    await add_set(school, "Body", STUDY[:1])
    await open_study(teacher)
    await teacher.tap("Rate the options")
    await rate(teacher, kidney="2 ·", river="0 ·")
    await teacher.say("/sets")
    await teacher.taps("Body", "Edit", "1. liver")
    await teacher.forge(next(b.data for b in teacher.last.buttons if b.text == "✍️"))
    await teacher.say("spleen")
    assert "Rated by 1 teacher" in (await open_study(teacher)).text
    assert "is spleen?" in (await teacher.tap("Rate the options")).text
    assert "every option" in (await teacher.tap("1 ·")).text


async def test_the_worker_writes_a_copy_with_an_option_from_each_generator(school, teacher):
    [learner] = await enrol(school, "8a", 1)
    await add_set(school, "Body", [question(BILE, "liver", elbow="file"), question(BEES, "honey")])
    school.start_worker()
    await open_study(teacher)
    await teacher.taps("Compare generators", "clozebot", "Similar spelling", "Make the copy")
    assert "Tick 2 to" in teacher.toast
    await teacher.taps("clozebot", "Similar spelling", "Written by a teacher", "Make the copy")
    assert "Left out “honey”" in teacher.phone.received[-2].text
    await teacher.tap("Push to 8a")
    offered = options_on(await learner.tap("Start"))
    assert {"liver", "elbow"} < set(offered)
    await learner.tap("elbow")
    rates = {row["generator"]: row["picks"] for row in await exported(school, "generators")}
    assert rates == {"key": "0", "author": "1", "default": "0", "spelling": "0", "random": "0"}
