"""Telegram's HTML dialect, and the commands and links that it finds in plain text.

`html.parser` would not do: it repairs the very faults for which Telegram refuses a message.
"""

import re
from dataclasses import dataclass

from bot.demo import limits
from bot.demo.limits import BadRequest, Json, utf16_length

_TAGS = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#(\d{1,7})|#x([\da-fA-F]{1,6}));?")
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*+)(>?)""")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_AUTOMATIC = re.compile(
    r"""(?P<url>https?://[^\s<>"]*[^\s<>".,;:!?)])"""
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
)


@dataclass(frozen=True)
class Span:
    """An entity, placed by Python's string indices."""

    kind: str
    start: int
    end: int
    url: str | None = None

    def as_entity(self, text: str) -> Json:
        return {
            "type": self.kind,
            "offset": utf16_length(text[: self.start]),
            "length": utf16_length(text[self.start : self.end]),
            **({"url": self.url} if self.url else {}),
        }


@dataclass(frozen=True)
class Formatted:
    text: str = ""
    spans: tuple[Span, ...] = ()

    def entities(self) -> list[Json]:
        return [span.as_entity(self.text) for span in self.spans]


def parse(source: str, parse_mode: str | None = None) -> Formatted:
    """The text as its reader gets it: trimmed, without tabs, with commands and links marked."""
    if parse_mode and parse_mode.upper() != "HTML":
        raise BadRequest("unsupported parse_mode")
    source = source.replace("\r", "").replace("\t", " ")
    untrimmed, spans = _parse_html(source) if parse_mode else (source, [])
    text = untrimmed.strip()
    cut = len(untrimmed) - len(untrimmed.lstrip())
    spans = [
        Span(span.kind, max(span.start - cut, 0), min(span.end - cut, len(text)), span.url)
        for span in spans
    ]
    spans = sorted((span for span in spans if span.start < span.end), key=_outer_first)
    spans = spans[: limits.ENTITIES]
    literal = [span for span in spans if span.kind in ("code", "pre", "text_link")]
    spans += [
        Span(str(found.lastgroup), *found.span())
        for found in _AUTOMATIC.finditer(text)
        if not any(span.start < found.end() and found.start() < span.end for span in literal)
    ]
    return Formatted(text, tuple(sorted(spans, key=_outer_first)))


def _outer_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _parse_html(source: str) -> tuple[str, list[Span]]:
    text, position = "", 0
    spans: list[Span] = []
    opened: list[tuple[str, dict[str, str], int]] = []
    for tag in _TAG.finditer(source):
        text += _unescape(source[position : tag.start()])
        position = tag.end()
        if not tag[1]:
            opened.append((*_start_tag(tag), len(text)))
            continue
        if not opened:
            raise _fault("Unexpected end tag", tag)
        if not tag[4]:
            raise _fault("Unclosed end tag", tag)
        name, attributes, start = opened.pop()
        if tag[2].lower() not in ("", name):
            raise _fault("Unmatched end tag", tag, f', expected "</{name}>", found "</{tag[2]}>"')
        kind = _TAGS[name]
        if kind == "blockquote" and "expandable" in attributes:
            kind = "expandable_blockquote"
        url = attributes.get("href", "") if kind == "text_link" else None
        # A link that leads nowhere is dropped, and its text kept.
        if url is None or url.startswith(("https://", "http://", "tg://")):
            spans.append(Span(kind, start, len(text), url))
    if opened:
        unclosed = f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"'
        raise BadRequest(f"can't parse entities: {unclosed}")
    return text + _unescape(source[position:]), spans


def _start_tag(tag: re.Match[str]) -> tuple[str, dict[str, str]]:
    name = tag[2].lower()
    if name not in _TAGS:
        raise _fault(f'Unsupported start tag "{name}"', tag)
    if not tag[4]:
        raise _fault("Unclosed start tag", tag)
    attributes = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[3])}
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _fault('Tag "span" must have class "tg-spoiler"', tag)
    return name, attributes


def _fault(what: str, tag: re.Match[str], detail: str = "") -> BadRequest:
    offset = len(tag.string[: tag.start()].encode())
    return BadRequest(f"can't parse entities: {what} at byte offset {offset}{detail}")


def _unescape(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return _NAMED_CHARACTERS[found[1]]
        code = int(found[2]) if found[2] else int(found[3], 16)
        return chr(code) if 0 < code < 0x10FFFF else found[0]

    return _CHARACTER.sub(character, text)
