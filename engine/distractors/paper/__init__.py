"""Ren and Zhu's knowledge-driven distractor generator (AAAI 2021): the `paper` configuration.

docs/papers.md maps each part of the paper to its module.
"""

from engine.extras import require

require("paper", "The paper configuration")
