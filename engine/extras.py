"""The libraries that only some commands need. pyproject.toml names the same extras."""

from importlib.util import find_spec

from engine.errors import SetupError

_MODULES = {"paper": ("gensim", "sklearn"), "train": ("torch", "transformers")}


def is_installed(extra: str) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def require(extra: str, purpose: str) -> None:
    if not is_installed(extra):
        raise SetupError(
            f"{purpose} needs the {extra} extra: run `pip install 'clozebot[{extra}]'` in "
            "clozebot's environment."
        )
