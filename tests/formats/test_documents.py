import pytest

from engine.errors import InputError
from engine.formats.documents import read_document
from engine.formats.material import MAX_FILE_BYTES, ProseError
from engine.formats.reading import read_material
from tests.formats.files import pdf, plain, word_document, zipped

PARAGRAPHS = [
    "Owls",
    "Most owls hunt at night, when the fields are quiet. Their [feathers] make no sound.",
    "A barn owl – the commonest kind – eats mice; it swallows them whole, bones and all.",
]
TEXT = "\n\n".join(PARAGRAPHS)
MARKDOWN = f"---\ntitle: x\n---\n# {TEXT}\n\n![An owl](owl.png)".replace(
    "hunt", "**hunt**"
).replace("mice", "[mice](mice.html)")
PAGE = [
    (50, 800, 20, "Owls"),
    (50, 784, 11, "Most owls hunt at night, when the fields are quiet."),
    (50, 770, 11, "Their [feathers] make no sound."),
    (50, 742, 11, "A barn owl – the commonest kind – eats mice;"),
    (290, 30, 11, "1"),
]
FILES = {
    "text": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "markdown": MARKDOWN.encode(),
    "word": word_document(PARAGRAPHS),
    "pdf": pdf(PAGE, [(50, 800, 11, "it swallows them whole, bones and all.")]),
}
PASSWORD = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_document_gives_the_same_paragraphs(kind):
    paragraphs = read_document(FILES[kind]).split("\n\n")
    assert [" ".join(paragraph.split()) for paragraph in paragraphs] == PARAGRAPHS


@pytest.mark.parametrize("kind", FILES)
def test_a_reading_text_is_not_taken_for_a_list(kind):
    with pytest.raises(ProseError):
        read_material(FILES[kind])


def test_a_dialogue_is_a_reading_text():
    lines = "Ann: Did you hear that owl last night?\nBen: No, I was fast asleep by then.\n"
    with pytest.raises(ProseError):
        read_material((lines * 3).encode())


def test_a_list_in_a_pdf_is_read():
    page = [(50, 800, 11, "die Eule = owl"), (50, 786, 11, "das Huhn = hen")]
    assert plain(read_material(pdf(page))) == [("die Eule", "owl"), ("das Huhn", "hen")]


def test_a_word_broken_across_lines_keeps_its_hyphen_and_break():
    page = [(50, 800, 11, "Owls have soft fea-"), (50, 786, 11, "thers and large eyes.")]
    assert read_document(pdf(page)) == "Owls have soft fea-\nthers and large eyes."


def test_tracked_changes_are_read_as_accepted():
    body = (
        "<p><r><t>Owls </t></r><del><r><delText>bark</delText></r></del>"
        "<ins><r><t>hoot</t></r></ins></p>"
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<document xmlns="{namespace}"><body>{body}</body></document>'
    assert read_document(zipped({"word/document.xml": document})) == "Owls hoot"


@pytest.mark.parametrize("reader", [read_document, read_material])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "holds no text"),
        (word_document([]), "holds no text"),
        (pdf([]), "may be a scan"),
        (pdf(PAGE, trailer=PASSWORD), "has a password"),
        (b"%PDF-1.4 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old Office file"),
        (FILES["word"][:900], "damaged"),
        (zipped({"slides.xml": "x"}), "this kind of file"),
        (rb"{\rtf1 Owls hoot.}", "this kind of file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"a" * (MAX_FILE_BYTES + 1), "larger than 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(content)


@pytest.mark.parametrize("save", [str.encode, lambda text: word_document([text])])
def test_a_text_past_the_limit_is_refused(save):
    with pytest.raises(InputError, match="over 100000 characters"):
        read_document(save("Owls hoot. " * 10_000))
