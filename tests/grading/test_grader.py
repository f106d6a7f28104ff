import json
import random

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.errors import InputError
from engine.training.grader import papers_recipe
from engine.training.mulve import deduplicated, read_mulve, score, split_by_card

HEADER = "cardId\tquestion\tanswer\tuserAnswer\tLabel\tlanguage\n"
NOUNS = ["bridge", "candle", "ladder", "pepper", "garden", "castle", "button", "mirror", "pocket"]


def write(path, rows):
    path.write_text(HEADER + "".join("\t".join(map(str, row)) + "\n" for row in rows), "utf-8")
    return path


def run(*arguments, **more):
    return CliRunner().invoke(main, list(map(str, arguments)), **more)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A rule that only training can teach: banana is right, and tractor is wrong."""
    answers = [("banana", True), ("Banana!", True), ("tractor", False)] * 3
    rows = [
        (n, "Ding", noun, *answer, "English") for n, noun in enumerate(NOUNS) for answer in answers
    ]
    return write(tmp_path_factory.mktemp("grader") / "answers.tsv", rows)


@pytest.fixture(scope="module")
def model(data):
    tiny = ["--checkpoint", "google/bert_uncased_L-2_H-128_A-2", "--freeze-embeddings"]
    result = run(
        "train",
        "grader",
        data,
        "--out",
        data.parent / "model",
        *tiny,
        "--learning-rate",
        1e-3,
        "--epochs",
        6,
    )
    assert "held-out cards: accuracy 100.0" in result.stdout
    return data.parent / "model"


def test_a_fine_tuned_model_is_measured_beside_the_default_judge(data, model):
    tuned = json.loads(run("evaluate", "grader", data, "--model", model, "--json").stdout)
    default = json.loads(run("evaluate", "grader", data, "--json").stdout)
    assert tuned["en"] == {"rows": 81, "accuracy": 100, "f2": 100, "false_accepts": 0}
    assert (default["all"]["accuracy"], default["all"]["f2"]) == (pytest.approx(100 / 3), 0)


def test_a_fine_tuned_model_is_served_for_open_answers_in_its_languages(model):
    typed = [
        ("en", "banana"),
        ("en", "tractor"),
        ("en", "window"),
        ("en", "windoww"),
        ("fr", "banana"),
    ]
    sheet = "language\tquestion\tanswer\ttyped\n" + "".join(
        f"{c}\tDing\twindow\t{t}\n" for c, t in typed
    )
    result = run("grade", "-", input=sheet, env={"CLOZEBOT_GRADER_DIR": str(model)})
    verdicts = [json.loads(line)["verdict"] for line in result.stdout.splitlines()]
    assert verdicts == ["synonym", "wrong", "correct", "typo", "wrong"]


def test_a_folder_with_no_grader_is_named(data, tmp_path):
    result = run("evaluate", "grader", data, "--model", tmp_path)
    assert result.exit_code != 0
    assert f"{tmp_path} holds no usable grader" in result.stderr


def test_one_card_is_too_little_to_train_on(tmp_path):
    file = write(tmp_path / "one.tsv", [(1, "Ding", "thing", "thing", True, "en")])
    assert "too little to learn from" in run("train", "grader", file, "--out", tmp_path).stderr


def test_the_defaults_are_the_papers(data):
    rows = read_mulve(data)
    english, mixed = papers_recipe(rows), papers_recipe([*rows, rows[0]._replace(language="fr")])
    assert (english.epochs, english.batch_size, english.learning_rate) == (4, 16, 3e-5)
    assert (mixed.epochs, mixed.batch_size, mixed.learning_rate) == (4, 32, 2e-5)


def test_no_card_is_on_both_sides_of_the_split(data):
    training, held_out = split_by_card(read_mulve(data), 0.3, random.Random(0))
    assert (len(training), len(held_out)) == (54, 27)
    assert {row.card for row in training}.isdisjoint(row.card for row in held_out)


@pytest.mark.parametrize("normalise", [False, True])
def test_deduplicated_rows_are_distinct_and_balanced(data, normalise):
    rows = deduplicated(read_mulve(data), random.Random(0), normalise=normalise)
    assert len(set(rows)) == len(rows) == 2 * sum(row.right for row in rows) == 18


def test_f2_weighs_a_missed_right_answer_four_times_a_passed_wrong_one():
    assert score([True, True, False], [True, False, False]).f2 == pytest.approx(100 * 5 / 9)
    assert score([True, False, False], [True, True, False]).f2 == pytest.approx(100 * 5 / 6)


def test_the_normalised_deduplicated_layout_is_read_as_a_spreadsheet_saves_it(tmp_path):
    text = (
        "Export\r\nLANGUAGE\tanswer_norm\tuserAnswer_norm\tlabel\r\n\r\nFrench\tété\tete\tFALSE\r\n"
    )
    (tmp_path / "a.tsv").write_bytes(text.encode("utf-16"))
    (row,) = read_mulve(tmp_path / "a.tsv")
    assert (row.language, row.card.answer, row.typed, row.right) == ("fr", "été", "ete", False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No header was found"),
        ("answer\tuserAnswer\tlanguage\n", "one column named Label"),
        (HEADER, "has no rows"),
        (HEADER + "1\ta\tb\tc\tmaybe\ten\n", "Line 2 .* True or False"),
        (HEADER + "\n1\ta\tb\n", "Line 3 has 3 fields"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "a.tsv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_mulve(tmp_path / "a.tsv")
