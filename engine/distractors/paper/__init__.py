"""Ren and Zhu's knowledge-driven distractor generator (AAAI 2021): the `paper` configuration.

docs/paper.md maps each part of the paper to its module.
"""

from importlib.util import find_spec

from engine.errors import SetupError

if not (find_spec("gensim") and find_spec("sklearn")):
    raise SetupError(
        "The paper configuration needs gensim and scikit-learn: "
        "run `pip install '.[paper]'` in the project's folder."
    )
