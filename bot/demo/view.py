"""The phones as data for the page. Text goes as styled runs, so the page parses no markup."""

import itertools

from bot.demo.limits import Json
from bot.demo.markup import Formatted
from bot.demo.messages import Message
from bot.demo.phone import Phone


def phone_view(phone: Phone) -> Json:
    return {
        "name": phone.name,
        "messages": [_message_view(message) for message in phone.messages],
        "toasts": phone.toasts,
        "menu": phone.menu,
    }


def _message_view(message: Message) -> Json:
    file = message.file
    return {
        "id": message.id,
        "fromBot": message.from_bot,
        "time": message.date,
        "runs": runs(message.body),
        "keyboard": [[vars(button) for button in row] for row in message.keyboard],
        "kind": message.kind,
        "file": file and {"name": file.name, "size": len(file.content), "url": f"files/{file.id}"},
    }


def runs(body: Formatted) -> list[Json]:
    """The text as a tree: a run has either `text`, or a `kind` and `runs` of its own."""
    top: list[Json] = []
    opened = [(len(body.text), top)]
    edges = {edge for span in body.spans for edge in (span.start, span.end)}
    for start, end in itertools.pairwise(sorted({0, len(body.text), *edges})):
        while opened[-1][0] <= start:
            opened.pop()
        for span in body.spans:
            if span.start == start:
                inner: list[Json] = []
                target = span.url or body.text[span.start : span.end]
                opened[-1][1].append({"kind": span.kind, "target": target, "runs": inner})
                opened.append((min(span.end, opened[-1][0]), inner))
        opened[-1][1].append({"text": body.text[start:end]})
    return top
