"""The text that a reader sees in HTML and Markdown."""

import html
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from engine.sentences import sentence

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MEDIA_ONLY = sentence("it needs a picture or a sound, and I keep only text.")
MEDIA_LOST = sentence("Pictures and sounds are left out: check that these make sense without.")

_BREAKS = "br|p|div|li|ul|ol|tr|td|th|table|h[1-6]|hr|blockquote|pre"
_MEDIA = re.compile(r"(?i)<(?:img|audio|video|object|embed|iframe|svg)\b|\[sound:|@@PLUGINFILE@@")
_KNOWN_TAG = re.compile(
    rf"(?i)</(?:{_BREAKS}|[abiu]|em|strong|span|font|su[bp])>|<br ?/?>|<img [^<>]*src=|&nbsp;"
)
_HIDDEN = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(style|script|rt)\b.*?(?:</\1>|\Z)|\[sound:[^\[\]]*\]"
)
_BREAK = re.compile(rf"(?i)</?(?:{_BREAKS})\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# Without its tags, 10<sup>2</sup> would read 102.
_RAISED_OR_LOWERED = re.compile(r"(?i)<(su[bp])>([0-9+\-]+)</\1>")
_SMALL_DIGITS = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{10,}")  # html.unescape fails on the longest ones
_MARKDOWN = re.compile(
    r"(?m)^(?:#{1,6} |```|> )|(?<![\w*])(\*\*?|__?|`)[^\W_][^*_`\n]{0,200}\1(?![\w*])"
    r"|\]\([^()\s]{0,500}[./#]"
)
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w-]*:.*\n)+---\n")
_LONGEST_MARKED_LINE = 1000
_BLANK = re.compile(r"_{3,}")


def has_media(source: str) -> bool:
    return bool(_MEDIA.search(source))


def is_html(text: str) -> bool:
    """`a < b` and a question about the `<p>` tag are not."""
    return bool(_KNOWN_TAG.search(text))


def html_text(source: str) -> str:
    if "<" in source or "[sound:" in source:
        source = _RAISED_OR_LOWERED.sub(
            lambda found: found[2].translate(_SMALL_DIGITS[found[1].lower()]), source
        )
        source = _TAG.sub("", _BREAK.sub("\n", _HIDDEN.sub("", source)))
    return html.unescape(_ENDLESS_NUMBER.sub("", source)) if "&" in source else source


def as_html(text: str) -> str:
    """HTML that `html_text` reads back as `text`."""
    return html.escape(text, quote=False).replace("[sound:", "&#91;sound:")


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An indented paragraph is no code, and a teacher's [brackets] are no references.
    return MarkdownIt("commonmark").enable("strikethrough").disable(["code", "reference"])


def markdown_text(source: str) -> str:
    """Headings, paragraphs and list items, with an empty line between them."""
    source = _BLANK.sub(lambda blank: r"\_" * len(blank[0]), _FRONT_MATTER.sub("", source))
    blocks = (
        html_text(token.content) if token.type == "html_block" else _inline(token.children or [])
        for token in _markdown_parser().parse(source)
    )
    return "\n\n".join(block.strip() for block in blocks if block.strip())


def without_emphasis(line: str) -> str:
    if len(line) > _LONGEST_MARKED_LINE or not is_markdown(line):
        return line
    return _inline(_markdown_parser().parseInline(line)[0].children or []) or line


def _inline(tokens: Iterable["Token"]) -> str:
    return "".join(
        token.content if token.type in ("text", "code_inline") else "\n"
        for token in tokens
        if token.type in ("text", "code_inline", "softbreak", "hardbreak")
    )
