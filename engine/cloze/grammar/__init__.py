"""Grammar gaps, whose options are the key's relatives that are wrong in this sentence."""

from engine.cloze.grammar.english import english_point
from engine.cloze.grammar.inflected import inflected_point
from engine.cloze.grammar.point import Kind, Point
from engine.items import Gap
from engine.language.english.tagging import tag_gap

__all__ = ["Kind", "Point", "point_of"]


def point_of(gap: Gap) -> Point | None:
    """None if the key is nothing that a grammar question can ask."""
    return english_point(tag_gap(gap)) if gap.language == "en" else inflected_point(gap)
