import numpy as np
import torch
from transformers import BertConfig, BertForMaskedLM

from engine.models.checkpoint import Checkpoint
from engine.models.convert import convert
from engine.models.inflected import PieceModel

WORDS = ["der", "Hund", "trinkt", "Wasser", "Milch", "Bär", "."]
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]


def test_a_converted_bert_fills_a_blank_as_transformers_does(tmp_path, monkeypatch):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(TOKENS), num_hidden_layers=2, initializer_range=0.1, **sizes)
    original = BertForMaskedLM(config).eval()
    original.save_pretrained(download := tmp_path / "download")
    (download / "vocab.txt").write_text("\n".join(TOKENS), "utf-8")
    monkeypatch.setenv("CLOZEBOT_CACHE_DIR", str(tmp_path))
    checkpoint = Checkpoint("own/tiny", "1")
    (folder := tmp_path / checkpoint.name).mkdir()

    convert.callback(download, folder, (), None)
    model = PieceModel(checkpoint)
    (found,) = model.fill([("der Bär trinkt", ".")])

    text = [TOKENS.index(t) for t in ("[CLS]", "der", "Bär", "trinkt", "[MASK]", ".", "[SEP]")]
    logits = original(torch.tensor([text])).logits[0, 4, 5:-1]
    expected = logits.log_softmax(0).detach().numpy()
    assert np.ptp(expected) > 1
    assert np.allclose(found[[model.index[w.lower()] for w in WORDS[:-1]]], expected, atol=0.1)
