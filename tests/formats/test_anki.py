import tempfile

import pytest
import zstandard

from engine.errors import InputError
from engine.formats.material import MAX_UNPACKED_BYTES, Format
from engine.formats.reading import read_material
from engine.formats.writing import write_material
from engine.items import Card, Question
from tests.formats.files import plain, read, reasons, unzipped, zipped


def collection(prompt):
    package = write_material([Card(prompt, "owl")], Format.APKG, "Birds").content
    return unzipped(package)["collection.anki2"]


def without_stated_size(content):
    return zstandard.ZstdCompressor(write_content_size=False).compress(content)


def test_the_newest_collection_is_read_and_not_the_decoy():
    members = {"collection.anki2": collection("decoy"), "collection.anki21": collection("older")}
    assert plain(read_material(zipped(members))) == [("older", "owl")]
    members["collection.anki21b"] = without_stated_size(collection("newest"))
    assert plain(read_material(zipped(members))) == [("newest", "owl")]


@pytest.mark.parametrize("name", ["collection.anki2", "collection.anki21b"])
def test_a_package_that_unpacks_past_the_limit_is_refused(name):
    zeros = bytes(MAX_UNPACKED_BYTES + 1)
    with pytest.raises(InputError, match="unpacks to more than 100 MB"):
        read_material(zipped({name: without_stated_size(zeros) if name[-1] == "b" else zeros}))


def test_nothing_is_left_on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InputError, match="damaged"):
        read_material(zipped({"collection.anki2": collection("Eule")[:5000]}))
    assert list(tmp_path.iterdir()) == []


def test_a_text_export_says_which_columns_are_fields():
    material = read(
        "#separator:Semicolon\n#html:true\n#deck column:1\n#tags column:4\n"
        'Birds;"<b>die</b>&nbsp;Eule [sound:e.mp3]";owl<br>(bird);night\n'
        'Birds;"<img src=""hen.jpg"">";hen;farm\n'
    )
    assert plain(material) == [("die Eule", "owl (bird)")]
    assert "picture" in reasons(material)[6]
    assert material.notes[0].endswith("Lines: 5")


def test_angle_brackets_stay_where_an_export_holds_no_html():
    assert plain(read("#html:false\n<b>\tbold &amp; more")) == [("<b>", "bold &amp; more")]


def test_each_cloze_of_a_note_becomes_a_gap():
    material = read("Owls {{c1::<i>eat</i> {{c2::mice}}::feed on}} at 12::00.\tExtra")
    assert material.items == [
        Question("Owls ____ at 12::00.", "eat mice", (), hint="feed on"),
        Question("Owls eat ____ at 12::00.", "mice", ()),
    ]
