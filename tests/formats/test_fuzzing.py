"""Damaged files give items or an InputError. CLOZEBOT_FUZZ_ROUNDS makes the run longer."""

import contextlib
import os
import random
import re
from unittest import mock

import pytest

from engine.errors import InputError
from engine.formats.documents import read_document
from engine.formats.material import Format
from engine.formats.reading import read_material
from engine.formats.word_list import read_word_list
from engine.formats.writing import write_material
from engine.items import Card, Distractor, Question
from tests.formats.files import pdf, unzipped, zipped

ROUNDS = int(os.environ.get("CLOZEBOT_FUZZ_ROUNDS", "100"))
ITEMS = [
    Card("die Eule", "owl; night owl"),
    Question("She ____ here.", "lives", (), hint="live"),
    Question("Who hoots?", "owl", (Distractor("hen", "file"), Distractor("élan", "file"))),
]


def undated(format):
    """A time of writing would change the file, and with it every damage that is tried."""
    with mock.patch("time.time", return_value=1.8e9):
        content = write_material(ITEMS, format, "Owls").content
    if not content.startswith(b"PK"):
        return content
    moment = re.compile(rb"\d{4}-\d\d-\d\dT[\d:]{8}Z")
    members = unzipped(content).items()
    return zipped({name: moment.sub(b"2027-01-01T00:00:00Z", part) for name, part in members})


SEEDS = {
    **{str(f): undated(f) for f in Format if f != Format.WORKSHEET},
    "gift kinds": b"$CATEGORY:a\n\n::t::[html]<p>A {~%50%b#c =d ####e} f</p>\n\n[markdown]*g* {T#h}"
    b"\n\ni {=j -> k =l -> m}\n\nn {#=1:0 =%50%2..3}\n\no {}",
    "moodle cloze": b'<quiz><question type="cloze"><questiontext><text>A {1:MC:=b#c~%50%d~e} '
    b'{:NM:=1:0}</text></questiontext></question><question type="ddwtos"><questiontext><text>'
    b"f [[1]]</text></questiontext><dragbox><text>g</text></dragbox></question></quiz>",
    "anki text": b'#separator:tab\n#html:true\n#tags column:3\n"<b>a</b> [sound:x]"\tb&amp;\tt\n'
    b"c {{c1::d {{c2::e}}::f}}\tg\n",
    "question table": b'Title\nquestion;A;B;C;correct\n"a?";b;c;d;B\ne?;1;2;3;1,3\n',
    "headerless table": b"1,a?,b,c,d,B\n2,e?,f,g,h,A\n3,i ___,j,k,l,C\n",
    "list": "Unit 1\n1. a = b (c = d)\n2. e – f\n3. g: h; i\n• j -> k\n".encode(),
    "quizlet": b"a\tb, c;d\te\nf;g\th;",
    "markdown": b"# A\n\nOwls *hunt* [at](b.c) night, and [sleep] by day.\n\n> - x\n\n<div>y</div>",
    "pdf": pdf([(50, 800, 20, "a = b"), (50, 780, 11, "c = d-"), (60, 760, 11, "e.")]),
    "word": zipped(
        {
            "word/document.xml": '<d xmlns="http://schemas.openxmlformats.org/wordprocessingml/'
            '2006/main"><p><t>a</t><tab/></p><tr><tc><p><t>b</t></p></tc><tc><t>c</t></tc></tr></d>'
        }
    ),
}
SIGNS = [bytes([sign]) for sign in b'{}[]()<>"\\\t\n\r ,;:=~#%&|-_01A'] + [
    *(
        sign.encode()
        for sign in ("\n\n", "::", "\\ud800", "&#1", "²", "İ", "ſ", "\u2028", "9" * 20)
    ),
    b"\xff",
]


def mutated(content, rng):
    for _ in range(rng.randint(1, 5)):
        start, other = rng.randint(0, len(content)), rng.randint(0, len(content))
        end = start + rng.choice([0, 0, 1, 1, 3, 20])
        patch = rng.choice([b"", rng.choice(SIGNS), rng.choice(SIGNS), content[other : other + 15]])
        content = content[:start] + patch + content[end:]
    return content


def overwritten(content, rng):
    """Damage that keeps a binary file's offsets."""
    damaged = bytearray(content)
    filled = [place for place in rng.sample(range(len(content)), 200) if content[place]]
    for place in filled[: rng.randint(1, 6)]:
        damaged[place] = rng.randrange(256)
    return bytes(damaged)


def damaged(content, rng):
    if not content.startswith(b"PK"):
        return mutated(content, rng)
    if rng.random() < 0.3:
        return overwritten(content, rng)
    members = unzipped(content)
    name = rng.choice([name for name in members if "theme" not in name and name != "media"])
    members[name] = (overwritten if "collection" in name else mutated)(members[name], rng)
    return zipped(members)


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_gives_items_or_a_clean_error(name):
    rng = random.Random(name)
    readable = 0
    for _ in range(ROUNDS):
        content = damaged(SEEDS[name], rng)
        with contextlib.suppress(InputError):
            readable += bool(read_document(content))
        with contextlib.suppress(InputError):
            read_word_list(content[:300].decode(errors="replace"))
        with contextlib.suppress(InputError):
            items = read_material(content).items
            assert read_material(write_material(items, Format.JSONL, "").content).items == items
            readable += 1
    assert readable  # or the damage would only have tested the first check
