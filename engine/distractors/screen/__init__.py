"""The rules that every served option obeys, whatever the models think of it."""

from engine.distractors.screen.figures import figure_options
from engine.distractors.screen.rules import Screen

__all__ = ["Screen", "figure_options"]
