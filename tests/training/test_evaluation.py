import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.training.evaluation import second_right_answer, semantic_similarity

ITEMS = [
    {"stem": "Bees make ____.", "key": "honey", "distractors": ["milk", "silk", "jam"]},
    {"stem": "She ____ a car.", "key": "bought", "valid": ["purchase", "pick up"]},
    {"stem": "The room was ____.", "key": "cold", "valid": []},
]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def evaluate(*arguments):
    command = ["evaluate", "distractors", *map(str, arguments)]
    return CliRunner().invoke(main, command, catch_exceptions=False)


def predicted(*rankings):
    return [item | {"distractors": ranked} for item, ranked in zip(ITEMS, rankings, strict=False)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["sold", "Purchased", "washed"], True),
        (["picked up"], True),
        (["sold", "picked", "washed"], False),
        (["sold", "lost", "washed", "purchased"], False),
    ],
)
def test_a_valid_word_in_any_form_among_the_first_three_is_a_second_right_answer(options, expected):
    assert second_right_answer(options, ["purchase", "pick up"]) is expected


def test_semantic_similarity_rewards_near_misses_and_not_missing_options():
    gold = ["horse", "cow"]
    near = semantic_similarity(["pony", "bull", "calf"], gold)
    assert near > semantic_similarity(["invoice", "verb", "Tuesday"], gold) + 0.1
    assert semantic_similarity(["horse"], ["horse"]) == pytest.approx(1 / 3)
    assert semantic_similarity([], gold) == 0


def test_each_measure_is_taken_over_the_items_that_have_its_labels(tmp_path):
    rows = predicted(["wax", "Milk", "ink"], ["purchased", "sold", "lost"], ["warm"])
    files = write(tmp_path / "items", ITEMS), "--predictions", write(tmp_path / "ours", rows)
    measures = json.loads(evaluate(*files, "--json").stdout)["measures"]
    found = {name: (round(value["mean"]), value["items"]) for name, value in measures.items()}
    assert found["MRR"] == (50, 1)
    assert found["Second right answer"] == (50, 2)
    assert found["Three options"] == (67, 3)


def test_cdgps_predictions_are_reported_as_published(shared):
    folder = shared / "data/distractors/dgen"
    predictions = folder / "cdgp_scibert_predictions.jsonl"
    table = evaluate(folder / "test.jsonl", "--predictions", predictions).stdout
    rows = [" ".join(line.split()) for line in table.splitlines()]
    for row in ("P@1 13.13", "F1@3 12.23", "NDCG@10 (papers) 34.17", "NDCG@10 (textbook) 19.25"):
        assert any(line.startswith(row) for line in rows)


@pytest.mark.parametrize(
    ("items", "rows", "cause"),
    [
        (ITEMS, predicted(["wax"]), "has 1 items and the data set has 3"),
        (ITEMS, predicted(["wax"], [], [])[::-1], 'Item 1 .* "cold", not "honey"'),
        (ITEMS, ITEMS, "Item 2 .* no list of texts"),
        ([{"stem": "Bees make ____.", "key": "honey"}], ITEMS[:1], "to score by"),
    ],
)
def test_files_that_do_not_fit_together_are_explained(tmp_path, items, rows, cause):
    ours = write(tmp_path / "ours", rows)
    result = evaluate(write(tmp_path / "items", items), "--predictions", ours)
    assert result.exit_code == 1
    assert re.search(cause, result.stderr)


def test_the_default_pipeline_is_evaluated_without_the_paper_extra(tmp_path):
    program = (
        "import sys; sys.modules.update(gensim=None, sklearn=None); "
        "from bot.cli import main; main()"
    )
    arguments = ["evaluate", "distractors", write(tmp_path / "items", ITEMS), "--importance"]
    command = [sys.executable, "-c", program, *arguments, "--top", "3", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["measures"]["Semantic similarity@3"]["mean"] > 0.2
    assert sum(report["importance"].values()) == pytest.approx(1)
