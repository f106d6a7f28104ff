"""A page to print, with the answer key on a sheet of its own."""

from collections.abc import Callable, Sequence
from html import escape

from engine.formats.entries import LETTERS, Entry
from engine.items import BLANK
from engine.sentences import sentence, translated

_STYLE = """
@page { margin: 18mm }
body { font: 12pt/1.5 Georgia, serif; max-width: 175mm; margin: 1em auto; padding: 0 1em }
h1, h2 { font-size: 17pt }
.name { text-align: right }
ol { padding-left: 2.8em }
li { break-inside: avoid; overflow-wrap: anywhere }
.tasks > li { margin-bottom: 0.9em }
.line { display: inline-block; width: 9em; border-bottom: 1px solid }
.card { display: flex; gap: 1em; align-items: baseline }
.card > * { flex: 1 }
.options { display: flex; flex-wrap: wrap; gap: 0 2.2em; margin-top: 0.2em }
.key { break-before: page; margin-top: 3em }
.key ol { columns: 2; column-gap: 3.5em }
"""
_LINE = '<span class="line"></span>'


def write_worksheet(entries: Sequence[Entry], title: str, catalogue: Callable[[str], str]) -> bytes:
    name = translated(sentence("Name:"), catalogue)
    key_title = translated(sentence("Answer key: {title}", title=title), catalogue)
    tasks = "".join(f'<li dir="auto">{_task(entry)}</li>\n' for entry in entries)
    keys = "".join(f"<li>{_key(entry)}</li>\n" for entry in entries)
    return f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<p class="name">{escape(name)} {_LINE}</p>
<h1>{escape(title)}</h1>
<ol class="tasks">
{tasks}</ol>
<section class="key">
<h2>{escape(key_title)}</h2>
<ol>
{keys}</ol>
</section>
</body>
</html>
""".encode()


def _task(entry: Entry) -> str:
    prompt = escape(entry.hinted_prompt).replace(BLANK, _LINE)
    if entry.wrong:
        options = "".join(
            f"<span>{LETTERS[place]}) {escape(text)}</span>"
            for place, text in enumerate(entry.options)
        )
        return f'{prompt}<div class="options">{options}</div>'
    return prompt if _LINE in prompt else f'<div class="card"><span>{prompt}</span>{_LINE}</div>'


def _key(entry: Entry) -> str:
    return (f"{LETTERS[entry.key_place]}) " if entry.wrong else "") + escape(entry.answer)
