import asyncio
import json

import pytest
from click.testing import CliRunner

from bot.classroom import evidence
from bot.cli import main
from bot.jobs import models
from bot.jobs.retraining import keep_learning
from bot.settings import Settings
from bot.store.tables.work import Appeal
from engine.items import Distractor, Gap, Question
from engine.learning import options
from engine.learning.evidence import Edited
from engine.versions import Model, Versions
from tests.bot.crowd import add_set
from tests.bot.term import Term

BILE = "Bile is made in the ____."


@pytest.fixture
def clozebot(school):
    runner = CliRunner(env={"CLOZEBOT_DATABASE_URL": school.database_url})

    async def run(*words):
        return (await asyncio.to_thread(runner.invoke, main, words, catch_exceptions=False)).output

    return run


async def taught(school):
    async with school.database.read() as session:
        return await evidence.about_options(session), await evidence.about_answers(session)


def serving_version():
    with models.generator() as writer:
        return writer.version


async def test_a_ranker_learned_from_picks_serves_until_it_is_rolled_back(
    school, clozebot, tmp_path, monkeypatch
):
    short_check = tmp_path / "check.jsonl"
    short_check.write_text(json.dumps({"stem": BILE, "key": "liver", "valid": ["organ"]}))
    monkeypatch.setattr(options, "CHECK", short_check)
    await Term(school, questions=80).teach()
    shipped = serving_version()
    report = await clozebot("train", "ranker", "--from-answers")
    assert "Gate: too little" in report
    assert "Version 1 of the ranker serves" in report
    assert serving_version() != shipped
    await clozebot("models", "rollback", "ranker")
    assert serving_version() == shipped


async def test_a_random_tapper_who_appeals_everything_changes_no_mark_and_no_evidence(school):
    term = Term(school, questions=30)
    await term.teach()
    marks, before = await term.marks(), await taught(school)
    assert len(before[0][0]) == 30
    await term.be_a_nuisance()
    assert await school.count(Appeal) == 3
    assert (await term.marks(), await taught(school)) == (marks, before)
    await school.teacher.say("/review")
    await school.teacher.tap("Accept")
    assert [decided.right for decided in (await taught(school))[1]] == [True]


async def test_swaps_and_marks_are_read_as_the_teacher_left_them(school, teacher):
    wrong = [Distractor(text, "test") for text in ("kidney", "spoon", "organ", "heart", "lung")]
    await add_set(school, "Body", [Question(BILE, "liver", tuple(wrong[:3]), tuple(wrong[3:]))])
    await teacher.say("/sets")
    await teacher.taps("Body", "Edit", "1. liver")

    async def tap(sign, place):
        await teacher.forge([b.data for b in teacher.last.buttons if b.text == sign][place])

    await tap("✅", 2)
    await tap("✍️", 1)
    await teacher.say("spleen")
    await teacher.taps("🔄 kidney", "🔄 lung")
    edit = Edited(
        Gap(BILE, "liver"), ("spleen",), ("kidney", "heart"), ("lung", "spoon"), ("organ",)
    )
    assert (await taught(school))[0] == ([], [edit])


async def test_the_worker_retrains_by_itself_in_another_process(school, capfd):
    settings = Settings(database_url=school.database_url, learn_every_hours=1e-5)
    learning = asyncio.create_task(keep_learning(settings))
    async with asyncio.timeout(120):
        while not all(Versions(model).state.tried for model in Model):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    learning.cancel()
    await asyncio.wait([learning])
    assert "Ranker: too little to learn from" in capfd.readouterr().err
    await keep_learning(Settings(learn_every_hours=0))


async def test_the_two_ways_to_train_do_not_mix(clozebot):
    assert "leave out '--out'" in await clozebot("train", "ranker", "--from-answers", "--out", "x")
    assert "or else --from-answers" in await clozebot("train", "grader")
    assert "The grader stays as it is" in await clozebot("train", "grader", "--from-answers")
