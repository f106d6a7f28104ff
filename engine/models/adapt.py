"""Fold a proofreader's adapter into the checkpoint that it was fitted to."""

import json
from pathlib import Path
from shutil import copyfile

import numpy as np
from safetensors.numpy import load_file, save_file

from engine.models.option_sheet import PLACES

NETWORK = "roberta."
FIRST_PLACE = 2  # RoBERTa keeps two rows of its table of places for padding.
_PLACES = f"{NETWORK}embeddings.position_embeddings.weight"
_TYPES = f"{NETWORK}embeddings.token_type_embeddings.weight"


def adapt(checkpoint: Path, adapter: Path, folder: Path) -> None:
    learnt = {name: value.astype(np.float32) for name, value in load_file(adapter).items()}
    stored = load_file(checkpoint / "model.safetensors")
    weights = {name: value for name, value in stored.items() if name.startswith(NETWORK)}
    for name, value in weights.items():
        own = name.removeprefix(NETWORK)
        if f"{own}.up" in learnt:
            weights[name] = value + learnt[f"{own}.up"] @ learnt[f"{own}.down"]
        elif own in learnt:
            weights[name] = value + learnt[own]
    places = weights[_PLACES][FIRST_PLACE:][:PLACES] + weights[_TYPES][0]
    weights[_TYPES] = np.concatenate([places + role for role in learnt["roles"]])
    weights[_PLACES] = np.zeros_like(weights[_PLACES])
    weights |= {name: value for name, value in learnt.items() if name.startswith("classifier.")}

    folder.mkdir()
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    config["type_vocab_size"] = len(weights[_TYPES])
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    for name in ("tokenizer.json", "tokenizer_config.json"):
        copyfile(checkpoint / name, folder / name)
