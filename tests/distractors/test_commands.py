"""`clozebot distractors` and `clozebot train`, as users run them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import engine.training
from bot.cli import main
from engine.distractors.bank import Bank, differing_words
from engine.formats.examples import parse_gaps
from engine.items import Gap
from engine.training.datasets import Example, read_examples
from engine.training.ranker import pools, shelve, without_copies

LABELLED = Path(engine.training.__file__).with_name("labelled")
LINES = [
    {"id": 7, "stem": "Bile is made in the ____.", "key": "liver"},
    {"stem": "How many legs does a café table have?", "key": 4, "prev": None},
]


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, [str(a) for a in arguments], stdin, catch_exceptions=False)


def jsonl(rows, end="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + end for row in rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_line_comes_back_with_its_distractors(encoding):
    result = run("distractors", "-", stdin=jsonl(LINES, "\r\n\r\n").encode(encoding))
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [len(row.pop("distractors")) for row in rows] == [3, 3]
    assert rows == LINES


@pytest.mark.parametrize(
    "text", [json.dumps(LINES, indent=1), f"```json\n{jsonl(LINES, ',' + chr(10))}```"]
)
def test_an_array_and_a_fenced_block_are_read_as_their_lines(text):
    assert [row for _, row in parse_gaps(text)] == LINES


def test_a_stem_is_read_as_its_plain_twin():
    [(gap, _)] = parse_gaps(json.dumps({"stem": "A\xa0cafe\u0301 sells ______.", "key": "tea"}))
    assert gap == Gap("A café sells ____.", "tea")


def test_a_line_with_too_few_safe_options_is_reported_and_not_padded():
    result = run("distractors", "-", stdin=jsonl([{"stem": "Say ____ now.", "key": "?!"}]))
    assert json.loads(result.stdout)["distractors"] == []
    assert "1 of 1 lines have fewer than 3 safe options" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stem,key", "Line 2 is not a JSON object"),
        ('{"stem": "A ____."}', 'Line 2: "key" is missing'),
        ('{"stem": ["A"], "key": "b"}', 'Line 2: "stem" is not text'),
        (json.dumps({"stem": "a " * 3000, "key": "b"}), 'Line 2: "stem" has over'),
        ('{"stem": "A ____.", "key": "b", "language": "it"}', 'Line 2: "it" is not among'),
    ],
    ids=["csv", "no key", "list", "long", "language"],
)
def test_a_bad_line_is_named_before_anything_is_written(line, message):
    result = run("distractors", "-", stdin=jsonl(LINES[:1]) + line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_model_trained_on_ones_own_questions_serves_their_options(tmp_path):
    own = [
        {"stem": stem, "key": key, "distractors": ["lantern", "saddle", "anchor"]}
        for key in ("hammer", "ladder", "kettle", "pillow", "spoon", "candle", "bucket", "mirror")
        for stem in (
            f"Item {len(key)} on the shopping list is the ____.",
            f"Nobody in {key[::-1]} street could find the ____.",
            "What did the thief take?",
        )
    ]
    (tmp_path / "own.jsonl").write_text(jsonl(own))
    model = tmp_path / "model"
    question = jsonl([{"stem": "Please pass me the ____.", "key": "hammer"}])

    assert run("train", "ranker", tmp_path / "own.jsonl", "--out", model).exit_code == 0
    ranked = run("distractors", "-", "--model", model, "--no-gate", stdin=question)
    assert set(json.loads(ranked.stdout)["distractors"]) == {"lantern", "saddle", "anchor"}
    served = run("distractors", "-", "--model", model, stdin=question)
    assert json.loads(served.stdout)["distractors"]


def test_a_gate_trained_on_ones_own_labels_follows_them(tmp_path):
    rows = [e.row for e in read_examples(LABELLED / "en.jsonl")[:60] if e.valid]
    backwards = [row | {"valid": row["dull"] + row["distractors"], "dull": []} for row in rows]
    (tmp_path / "own.jsonl").write_text(jsonl(row | {"distractors": []} for row in backwards))
    figures = run("train", "gate", tmp_path / "own.jsonl", "--out", tmp_path, "--folds", 2)
    assert "en: options that are right, before the gate" in figures.stdout
    served = run("distractors", "-", "--model", tmp_path, stdin=jsonl(LINES[:1]))
    assert json.loads(served.stdout)["distractors"] == []


def example(stem, key, *distractors):
    return Example(Gap(stem, key), distractors, (), {})


def test_a_reworded_test_question_is_left_out_of_training():
    test = example("the energy of a moving object is called ____ energy", "kinetic", "thermal")
    copy = example("What is the energy of a moving object called?", "kinetic energy", "heat")
    other = example("Wind turbines make electricity from ____ energy.", "kinetic", "nuclear")
    assert without_copies([copy, other], [test]) == [other]


def test_a_question_does_not_vote_for_its_own_distractors_in_training():
    own = example("Bile is made in the ____.", "liver", "purple trombone")
    other = example("We had ____ and onions for dinner.", "liver", "green bassoon")
    bank = Bank(shelve([[own], [other]]))
    candidates = pools([own], bank)[0].texts
    assert "green bassoon" in candidates
    assert "purple trombone" not in candidates


def test_options_teach_the_words_in_which_they_differ():
    assert differing_words(["a red cell", "a white cell", "a cell"]) == [
        "red cell",
        "white cell",
        "cell",
    ]
    assert differing_words(["kinetic energy", "heat energy"]) == ["kinetic", "heat"]
