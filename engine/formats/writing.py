"""Items in, a file out, and a note on whatever its format cannot hold."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine.errors import InputError
from engine.formats.aiken import write_aiken
from engine.formats.anki_package import write_package
from engine.formats.delimited import write_csv
from engine.formats.entries import Entry, entry_of, listed, tidy
from engine.formats.excel import write_excel
from engine.formats.gift import gift_holds, write_gift
from engine.formats.jsonl import write_jsonl
from engine.formats.material import Format, Item, Written
from engine.formats.moodle import write_moodle
from engine.formats.worksheet import write_worksheet
from engine.sentences import sentence


def write_material(
    items: Sequence[Item], format: Format, title: str, *, catalogue: Callable[[str], str] = str
) -> Written:
    """`catalogue` translates the few words that a worksheet adds."""
    entries = [entry_of(item, number) for number, item in enumerate(items, 1)]
    held = [entry for entry in entries if _holds(format, entry)]
    if not held:
        raise InputError(
            sentence(
                "{format} can hold none of these items. Choose another format.", format=format.label
            )
        )
    writers: dict[Format, Callable[[Sequence[Entry], str], bytes]] = {
        Format.CSV: write_csv,
        Format.XLSX: write_excel,
        Format.GIFT: write_gift,
        Format.AIKEN: write_aiken,
        Format.MOODLE: write_moodle,
        Format.APKG: write_package,
        Format.JSONL: write_jsonl,
        Format.WORKSHEET: partial(write_worksheet, catalogue=catalogue),
    }
    notes: list[str] = [
        sentence("{loss} Items: {numbers}", loss=loss, numbers=listed(numbers))
        for loss, concerns in _losses(format)
        if (numbers := [entry.line for entry in entries if concerns(entry)])
    ]
    return Written(writers[format](held, tidy(title)), notes)


def _holds(format: Format, entry: Entry) -> bool:
    if format is Format.AIKEN:
        return bool(entry.wrong)
    return format is not Format.GIFT or gift_holds(entry)


def _losses(format: Format) -> Iterator[tuple[str, Callable[[Entry], object]]]:
    """What this format loses, and how to tell whether an entry is concerned."""
    if format is Format.AIKEN:
        loss = sentence("Aiken holds only multiple choice, so typed items are left out.")
        yield loss, lambda entry: not entry.wrong
    if format is Format.GIFT:
        loss = sentence("GIFT can't hold a typed answer with -> in it, so those are left out.")
        yield loss, lambda entry: not gift_holds(entry)
    if format in (Format.GIFT, Format.MOODLE):
        loss = sentence("Hints stand in brackets after the gap.")
        yield loss, lambda entry: entry.hint
        loss = sentence("Moodle will expect brackets, slashes and commas to be typed as they are.")
        yield loss, lambda entry: not entry.wrong and any(sign in entry.answer for sign in "([/,")
    if format is Format.APKG:
        loss = sentence("Anki has no multiple choice, so the options stand on the card's front.")
        yield loss, lambda entry: entry.wrong
    if format not in (Format.JSONL, Format.WORKSHEET, Format.AIKEN):
        loss = sentence("The file does not say that these gaps ask for an exact grammatical form.")
        yield loss, lambda entry: entry.grammar and not entry.wrong
