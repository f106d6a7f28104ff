"""Fold a proofreader's adapter into the model that it was fitted to."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from engine.models import option_sheet
from engine.models.pretrained import PLACES, TYPES, Pretrained


def adapt(model: Pretrained, adapter: Path) -> None:
    learnt = {name: value.astype(np.float32) for name, value in load_file(adapter).items()}
    weights = model.weights
    for name in list(weights):
        if name.startswith("lm_head."):
            del weights[name]
        elif f"{name}.up" in learnt:
            weights[name] = weights[name] + learnt[f"{name}.up"] @ learnt[f"{name}.down"]
        elif name in learnt:
            weights[name] = weights[name] + learnt[name]
    places = weights[PLACES][: option_sheet.PLACES] + weights[TYPES][0]
    weights[TYPES] = np.concatenate([places + role for role in learnt["roles"]])
    weights[PLACES] = np.zeros_like(weights[PLACES])
    weights |= {name: value for name, value in learnt.items() if name.startswith("classifier.")}
