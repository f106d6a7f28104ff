import pytest

from engine.distractors.gate import GATE_FILE
from engine.distractors.generator import SHIPPED, Generator
from engine.distractors.trees import Trees
from engine.language.english.lexicon import zipf
from engine.learning import options
from engine.learning.evidence import Edited, Shown, is_held_out
from engine.training.datasets import read_examples
from tests.bot.term import PROSE

EXAMPLES = list({e.gap.key: e for e in read_examples(PROSE) if e.gap.key.isalpha()}.values())[:60]


@pytest.fixture(autouse=True)
def short_check(tmp_path, monkeypatch):
    lines = [line for line in options.CHECK.read_bytes().split(b"\n") if b'"en"' in line]
    (tmp_path / "check.jsonl").write_bytes(b"\n".join(lines[:8]))
    monkeypatch.setattr(options, "CHECK", tmp_path / "check.jsonl")


def test_also_right_marks_teach_the_gate(tmp_path, monkeypatch):
    """These teachers find any rare word right too. The check knows nothing of that."""
    monkeypatch.setattr(options, "CHECK", tmp_path / "empty.jsonl")
    options.CHECK.touch()
    rare = ("gazebo", "quixotic", "marmalade", "meander")
    edits = [
        Edited(e.gap, kept=e.distractors, also_right=(rare[n % 4],)) for n, e in enumerate(EXAMPLES)
    ]
    contest = options.compete([], edits, None)
    assert contest.report[0].startswith("Gate: accepted"), contest.report
    contest.write(tmp_path)
    unseen = [edit for edit in edits if is_held_out(edit.gap.key)]
    old, new = Generator.load(), Generator.load(tmp_path)
    found = old.evidence([edit.gap for edit in unseen], [edit.also_right for edit in unseen])
    assert sum(new.gate.trees.score(f, 1)[0] > old.gate.trees.score(f, 1)[0] for f in found) > (
        0.8 * len(unseen)
    )


def test_the_fixed_check_notices_a_gate_that_turns_wrong_options_away_and_lets_right_ones_in():
    backwards = Trees.load(SHIPPED / GATE_FILE)
    for tree in backwards.booster.dump_model()["tree_info"]:
        for leaf in range(tree["num_leaves"]):
            value = backwards.booster.get_leaf_output(tree["tree_index"], leaf)
            backwards.booster.set_leaf_output(tree["tree_index"], leaf, -5 * value)
    shipped = options.reliability({}, ["en"])
    assert options.reliability({GATE_FILE: backwards}, ["en"]).harmful > shipped.harmful + 20


def test_models_that_order_held_out_options_worse_are_refused():
    def picks(example):
        lure = (min if is_held_out(example.gap.key) else max)(example.distractors, key=zipf)
        return Shown(example.gap, {text: 9 * (text == lure) for text in example.distractors})

    contest = options.compete(list(map(picks, EXAMPLES)), [], None)
    assert [line.partition(",")[0] for line in contest.report[1:]] == [
        "Ranker: refused",
        "Appeal: refused",
    ]
    assert contest.write is None
