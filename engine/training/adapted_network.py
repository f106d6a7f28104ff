"""A masked model in torch, with the few weights that make it a proofreader set free to learn."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils import parametrize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from engine.items import Gap
from engine.models.option_sheet import PIECES, ROLES, SENTENCE, VERDICTS, WHOLE_OPTION, lay_out
from engine.models.pretrained import ROBERTA_FIRST_PLACE

RANK = 8


class LowRank(nn.Module):
    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(RANK, columns) / columns**0.5)
        self.up = nn.Parameter(torch.zeros(rows, RANK))

    def forward(self, weight: Tensor) -> Tensor:
        return torch.addmm(weight, self.up, self.down)


class Network(nn.Module):
    def __init__(self, checkpoint: Path) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
        self.body = AutoModel.from_pretrained(checkpoint, add_pooling_layer=False)
        for weight in self.body.parameters():
            weight.requires_grad = weight.ndim == 1
        self._vectors = {
            name: (weight, weight.detach().clone())
            for name, weight in self.body.named_parameters()
            if weight.requires_grad
        }
        self._changes = {}
        for name, layer in list(self.body.named_modules()):
            if isinstance(layer, nn.Linear):
                self._changes[f"{name}.weight"] = change = LowRank(*layer.weight.shape)
                parametrize.register_parametrization(layer, "weight", change)
        roles = 0.03 * torch.randn(ROLES, self.body.config.hidden_size)
        roles[SENTENCE] = 0
        roles[PIECES:] += roles[WHOLE_OPTION]
        self.roles = nn.Parameter(roles)
        self.classifier = nn.Linear(self.body.config.hidden_size, len(VERDICTS))

    def forward(self, gaps: Sequence[tuple[Gap, Sequence[str]]]) -> Tensor:
        """A row of log odds for each option of each gap."""
        sheets = [lay_out(gap, options, self.tokenizer) for gap, options in gaps]
        device = self.roles.device
        rows = [torch.tensor([s.tokens, s.places, s.roles, [1] * len(s.roles)]).T for s in sheets]
        tokens, places, roles, present = pad_sequence(rows, batch_first=True).to(device).unbind(-1)
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            states = self.body(
                inputs_embeds=self.body.get_input_embeddings()(tokens)
                + nn.functional.embedding(roles, self.roles),
                position_ids=places + ROBERTA_FIRST_PLACE,
                attention_mask=present,
            ).last_hidden_state
        spans = [(n * tokens.shape[1], span) for n, s in enumerate(sheets) for span in s.options]
        pieces = torch.tensor([start + at for start, span in spans for at in span], device=device)
        sizes = torch.tensor([len(span) for _, span in spans], device=device)
        by_token = self.classifier(states.float()).flatten(0, 1)
        return nn.functional.embedding_bag(pieces, by_token, sizes.cumsum(0) - sizes, mode="mean")

    def adapter(self) -> dict[str, Tensor]:
        learnt = {"roles": self.roles} | self.classifier.state_dict(prefix="classifier.")
        for name, change in self._changes.items():
            learnt |= change.state_dict(prefix=f"{name}.")
        learnt |= {name: now.cpu() - before for name, (now, before) in self._vectors.items()}
        return {name: value.detach().cpu().half() for name, value in learnt.items()}
