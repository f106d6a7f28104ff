import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.distractors.paper.features import GROUPS
from engine.distractors.paper.generator import MODEL_FILE, SELECTORS, PaperGenerator
from engine.items import Gap

ANIMALS = {"horses", "sheep", "goats", "pigs", "rabbits"}
ITEM = {"stem": "The ____ drank water.", "key": "cows", "distractors": sorted(ANIMALS)}


def clozebot(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def train(world, items, out, *options):
    sources = ("--knowledge", world / "isa.tsv", "--corpus", world / "corpus.txt")
    return clozebot("train", "paper", items, "--out", out, *sources, *options)


@pytest.fixture(scope="module")
def model(world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    assert train(world, world / "train.jsonl", folder).exit_code == 0
    return folder


@pytest.fixture
def items(tmp_path):
    path = tmp_path / "items.jsonl"
    path.write_text(json.dumps(ITEM), encoding="utf-8")
    return path


def test_a_trained_model_writes_distractors(model, items):
    result = clozebot("distractors", items, "--config", "paper", "--model", model)
    offered = json.loads(result.stdout)["distractors"]
    assert len(offered) == 3
    assert set(offered) <= ANIMALS


def test_a_trained_model_is_evaluated_with_its_feature_importance(model, items):
    options = ("--config", "paper", "--model", model, "--no-gate", "--importance", "--json")
    report = json.loads(clozebot("evaluate", "distractors", items, *options).stdout)
    assert report["measures"]["P@1"]["mean"] == 100
    assert len(report["importance"]) == 33
    assert sum(report["importance"].values()) == pytest.approx(1)


def test_training_twice_gives_the_same_file(world, model, tmp_path):
    train(world, world / "train.jsonl", tmp_path)
    assert (tmp_path / MODEL_FILE).read_bytes() == (model / MODEL_FILE).read_bytes()


def test_a_group_of_features_can_be_left_out(world, model, tmp_path):
    def embedding_share(folder):
        shares = PaperGenerator.load(folder).importance()
        return sum(shares[name] for name in GROUPS["embedding"])

    train(world, world / "train.jsonl", tmp_path, "--without", "embedding")
    assert embedding_share(model) > embedding_share(tmp_path) == 0
    assert "only some" in train(world, world / "train.jsonl", tmp_path, "--without", "x").stderr


def test_every_selector_ranks_awkward_items_without_the_key_or_repeats(model):
    generator = PaperGenerator.load(model)
    gaps = [
        Gap("Which animal gives milk?", "cow"),
        Gap("____", "bank"),
        Gap("It ended in ____.", "1945"),
        Gap("Write ____ here.", "?!"),
        Gap("They ____ at last.", "gave up"),
    ]
    for pool in map(generator.pipeline.pool, gaps):
        for selector in SELECTORS:
            ranked = generator.select(pool, selector)
            assert len(ranked) == len(set(ranked) - {pool.gap.key})
            assert ranked or selector in ("none", "tm")


def test_what_is_offered_obeys_the_rules_of_form(model):
    generator = PaperGenerator.load(model, "none")
    gaps = [Gap("We fed a ____.", "cow")]
    assert "idea" in [option.text for option in generator.rank(gaps, 20)[0]]
    assert "idea" not in [option.text for option in generator.offer(gaps, 20)[0]]


def test_random_words_never_pad_an_offer(model):
    gaps = [Gap("We fed the ____.", "llama"), Gap("It ended in ____.", "1945")]
    unknown, year = PaperGenerator.load(model).offer(gaps)
    assert unknown == []
    assert [option.text.isdecimal() for option in year] == [True] * 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--config", "paper", "--ranker", "best"], "choose from pointwise"),
        (["--config", "paper", "--ranker", "ed", "--importance"], "learns no feature weights"),
        (["--ranker", "ed"], "--config paper"),
    ],
)
def test_a_wrong_choice_of_ranker_is_explained(model, items, options, cause):
    result = clozebot("evaluate", "distractors", items, "--model", model, *options)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_a_folder_without_a_model_is_explained(items, tmp_path):
    (tmp_path / MODEL_FILE).write_bytes(b"not a model")
    result = clozebot("distractors", items, "--config", "paper", "--model", tmp_path)
    assert "clozebot train paper" in result.stderr


@pytest.mark.parametrize(
    ("change", "cause"), [({"key": "zorblat"}, "knowledge base"), ({"language": "de"}, "English")]
)
def test_items_that_cannot_be_learned_from_are_refused(world, items, tmp_path, change, cause):
    items.write_text(json.dumps(ITEM | change), encoding="utf-8")
    assert cause in train(world, items, tmp_path).stderr


def test_without_the_extra_the_message_says_what_to_install(items):
    program = "import sys; sys.modules['gensim'] = None; from bot.cli import main; main()"
    command = [sys.executable, "-c", program, "distractors", items, "--config", "paper"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "pip install 'clozebot[paper]'" in result.stderr
