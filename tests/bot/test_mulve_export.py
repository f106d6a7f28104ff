import asyncio
import csv

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.training.mulve import read_mulve
from tests.bot.crowd import enrol, sit

CARDS = {
    "der Hund": "the dog",
    "die Katze": "the cat",
    "das Pferd": "the horse",
    "die Kuh": "the cow",
    "das Schaf": "the sheep",
}
PAPERS_COLUMNS = ["cardId", "question", "answer", "userAnswer", "Label", "language"]
NORMALISED = ["question_norm", "answer_norm", "userAnswer_norm"]


def typed(number, prompt, _options):
    key = CARDS[prompt]
    return [key, key, key.upper() + "!", "the pony", "=1+1", "I am PUPIL_5"][number]


@pytest.fixture
async def export(school, teacher, tmp_path):
    learners = await enrol(school, "8a", 6)
    await teacher.say("/vocab Animals\n" + "\n".join(" = ".join(card) for card in CARDS.items()))
    await teacher.say("/push Animals to 8a")
    await sit(school, learners, list(CARDS), typed)
    await learners[3].tap("Accept as correct")

    async def export():
        runner = CliRunner(env={"CLOZEBOT_DATABASE_URL": school.database_url})
        result = await asyncio.to_thread(
            runner.invoke, main, ["export", "mulve", str(tmp_path / "m")]
        )
        assert result.exit_code == 0, result.output
        return {
            path.stem: list(
                csv.DictReader(
                    path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
                )
            )
            for path in (tmp_path / "m").iterdir()
        }

    return export


async def test_the_four_variations_have_the_papers_columns_and_disjoint_cards(export, tmp_path):
    files = await export()
    assert {name: len(rows) for name, rows in files.items()} == {
        "train_preprocessed_duplicates": 20,
        "train_preprocessed_no_duplicates": 16,
        "train_normalized_duplicates": 20,
        "train_normalized_no_duplicates": 8,
        "test_preprocessed_duplicates": 5,
        "test_preprocessed_no_duplicates": 4,
        "test_normalized_duplicates": 5,
        "test_normalized_no_duplicates": 2,
    }
    assert list(files["train_preprocessed_duplicates"][0]) == PAPERS_COLUMNS
    assert list(files["train_normalized_duplicates"][0]) == PAPERS_COLUMNS + NORMALISED
    assert "userAnswer" not in files["train_normalized_no_duplicates"][0]
    cards = {"train": set(), "test": set()}
    for name, rows in files.items():
        cards[name.partition("_")[0]] |= {(row["cardId"], row["question"]) for row in rows}
        assert {row["language"] for row in rows} == {"English"}
        assert "pupil" not in str(rows).lower()
        assert not any(cell.startswith("=") for row in rows for cell in row.values())
        if "no_duplicates" in name:
            assert sum(row["Label"] == "True" for row in rows) * 2 == len(rows)
        assert len(read_mulve(tmp_path / "m" / f"{name}.tsv")) == len(rows)
    assert (len(cards["train"]), len(cards["test"]), cards["train"] & cards["test"]) == (
        4,
        1,
        set(),
    )
    read = read_mulve(tmp_path / "m" / "test_preprocessed_duplicates.tsv")
    assert "=1+1" in {row.typed for row in read}


async def test_a_label_follows_the_teachers_decision_and_never_an_appeal(export, teacher):
    async def accepted():
        files = await export()
        rows = files["train_preprocessed_duplicates"] + files["test_preprocessed_duplicates"]
        return [r["answer"] for r in rows if (r["userAnswer"], r["Label"]) == ("the pony", "True")]

    assert await accepted() == []
    await teacher.say("/review")
    await teacher.tap("Accept")
    assert await accepted() == ["the sheep"]


async def test_the_grader_trains_on_the_export_as_it_is(export, tmp_path):
    await export()
    tiny = ["--checkpoint", "google/bert_uncased_L-2_H-128_A-2", "--epochs", "1"]
    words = ["train", "grader", str(tmp_path / "m"), "--out", str(tmp_path / "grader"), *tiny]
    result = await asyncio.to_thread(CliRunner().invoke, main, words)
    assert "On 5 answers to held-out cards" in result.stdout
