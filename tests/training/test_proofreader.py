"""An adapter, from training to the converted network, on a tiny model with random weights."""

from shutil import copyfile

import numpy as np
import torch
from transformers import RobertaConfig, RobertaForMaskedLM

from engine.items import Gap
from engine.models.checkpoint import Checkpoint
from engine.models.convert import convert
from engine.models.proofreader import ENGLISH, Proofreader
from engine.training.datasets import Example
from engine.training.proofreader import train_adapter

GAP = Gap("She poured the ____ into a glass.", "milk")
RIGHT, WRONG = ["juice", "lemonade"], ["chair", "trombonist", "brick wall"]


def tiny_checkpoint(folder):
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=50265,
        hidden_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        type_vocab_size=1,
    )
    RobertaForMaskedLM(config).save_pretrained(folder)
    copyfile(ENGLISH.folder() / "tokenizer.json", folder / "tokenizer.json")
    return folder


def test_the_converted_network_gives_the_verdicts_that_it_learnt(tmp_path, monkeypatch):
    checkpoint, adapter = tiny_checkpoint(tmp_path / "tiny"), tmp_path / "adapter.safetensors"
    row = {"valid": RIGHT, "distractors": WRONG}
    trained = train_adapter(checkpoint, [Example(GAP, WRONG, RIGHT, row)], 300, adapter)

    monkeypatch.setenv("CLOZEBOT_CACHE_DIR", str(tmp_path))
    converted = Checkpoint("own/tiny", "1")
    (folder := tmp_path / converted.name).mkdir()
    convert.callback(checkpoint, folder, (), adapter)
    (verdicts,) = Proofreader(converted).read([GAP], [RIGHT + WRONG])

    assert verdicts[:2, 0].min() > 0 > verdicts[2:, 0].max()
    exact = trained([(GAP, RIGHT + WRONG)]).detach().numpy()
    assert np.allclose(verdicts, exact, atol=0.75)  # Eight bits round; the verdicts span about 10.
