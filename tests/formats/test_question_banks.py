import pytest

from engine.errors import InputError
from engine.formats.material import is_true_false
from tests.formats.files import plain, read, reasons


def quiz(*questions):
    return '<?xml version="1.0"?>\n<quiz>\n' + "\n".join(questions) + "\n</quiz>"


def question(kind, stem, inner=""):
    text = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<question type="{kind}">{text}{inner}</question>'


def answer(fraction, text, inner=""):
    return f'<answer fraction="{fraction}"><text>{text}</text>{inner}</answer>'


@pytest.mark.parametrize(
    ("gift", "items"),
    [
        ("Owls hunt at {~noon =night#Yes}.", [("Owls hunt at ____.", "night", "noon")]),
        ("::Owl::A young owl? {=owlet =chick}", [("A young owl?", "owlet; chick")]),
        ("A young owl? {owlet}", [("A young owl?", "owlet")]),
        ("Bark? {F}\nFly?{T}", [("Bark?", "False", "True"), ("Fly?", "True", "False")]),
        ("Match. {=owl -> Eule =hen -> Huhn = -> Gans}", [("owl", "Eule"), ("hen", "Huhn")]),
        ("Legs of an owl? {#2:0}", [("Legs of an owl?", "2")]),
        (r"1 \= \{x\} // y? {=a\~b ~c\#d}", [("1 = {x} // y?", "a~b", "c#d")]),
        ("[html]<p>CO<sub>2</sub> &amp; N?</p>{=<b>gas</b> ~ice}", [("CO₂ & N?", "gas", "ice")]),
        ("[markdown]An **owl** is a {=bird}.", [("An owl is a ____.", "bird")]),
        ("Is a < b or b > a? {=both ~%50%one ~none}", [("Is a < b or b > a?", "both", "none")]),
        ("$CATEGORY: birds\nOwl? {\n// why\n~%100%yes\n~no\n}", [("Owl?", "yes", "no")]),
    ],
)  # fmt: skip
def test_gift_questions_become_items(gift, items):
    material = read(gift)
    assert (material.format, plain(material), material.skipped) == ("GIFT", items, [])


@pytest.mark.parametrize(
    ("gift", "reason"),
    [
        ("Describe an owl. {}", "essay"),
        ("Read each question twice.", "description"),
        ("Birds? {~%50%owl ~%50%hen ~cat}", "more than one right"),
        ("Birds? {~cat ~dog}", "no option is marked"),
        ("Wingspan? {#90:10}", "range"),
        ("A bird? {=*owl*}", "pattern"),
        ("A bird? {=owl", "pair of braces"),
        ('[html]<img src\\="owl.png"> {=owl ~hen}', "picture"),
        ("Owls fly. {TRUE}", "duplicate of line 1"),
        ("A bird? {=owl ~owl}", "also among the wrong"),
        ("A bird? {=owl ~a ~b ~c ~d ~e ~f ~g ~h}", "more than 8 options"),
        (f"A bird? {{=owl ~{'x' * 101}}}", "over 100 characters"),
        (f"{'Why ' * 151} {{T}}", "over 600 characters"),
    ],
)
def test_gift_that_makes_no_item_is_named_with_its_line(gift, reason):
    material = read(f"Owls fly. {{T}}\n\n// Next\n{gift}")
    assert reason in reasons(material)[4]
    assert is_true_false(material.items[0])


def test_a_dictionarys_braces_are_not_gift():
    assert plain(read("Hund {m} = dog\nLeute {pl} = people"))[0] == ("Hund {m}", "dog")


def test_an_unfinished_aiken_question_does_not_spoil_the_next():
    material = read(
        "Half done\r\nA) one\r\nB) two\r\nWhich <b> bird\r\nhoots?\r\nA.hen\r\nB.owl\r\n"
        "Answer: b\r\nWhich barks?\r\nA. dog\r\nB. cat\r\nANSWER: E\r\n\r\nThe end"
    )
    assert plain(material) == [("Which <b> bird hoots?", "owl", "hen")]
    assert list(reasons(material)) == [1, 9, 14]


def test_moodle_xml_questions_become_items():
    words = "".join(
        f"<selectoption><text>{word}</text><group>{group}</group></selectoption>"
        for word, group in [("hen", 1), ("owl", 1), ("red", 2)]
    )
    pair = '<subquestion format="html"><text>owl</text><answer><text>Eule</text></answer>'
    material = read(
        quiz(
            '<question type="category"><category><text>Birds</text></category></question>',
            question(
                "multichoice", "<p>Who&nbsp;hoots?</p>", answer(0, "hen") + answer(100, "owl")
            ),
            question("truefalse", "Owls bark.", answer(0, "true") + answer(100, "false")),
            question("shortanswer", "An ___ hoots.", answer(100, "owl") + answer(50, "bird")),
            question("numerical", "Legs?", answer(100, 2, "<tolerance>0</tolerance>")),
            question("matching", "Match.", pair + "</subquestion>"),
            question("cloze", "An {1:MC:hen#No~%100%owl} eats {:SA:=mice~=voles}."),
            question("gapselect", "The [[2]] is wise.", words),
            question("essay", "Describe an owl."),
            question("calculated", "What is {a} + {b}?"),
        )
    )
    assert plain(material) == [
        ("Who hoots?", "owl", "hen"),
        ("Owls bark.", "False", "True"),
        ("An ____ hoots.", "owl"),
        ("Legs?", "2"),
        ("owl", "Eule"),
        ("An ____ eats mice.", "owl", "hen"),
        ("An owl eats ____.", "mice; voles"),
        ("The ____ is wise.", "owl", "hen"),
    ]
    assert list(reasons(material)) == [11, 12]
    assert any("part of the mark" in note and note.endswith("6") for note in material.notes)


def test_a_gap_in_a_long_passage_keeps_its_own_sentence():
    filler = "The wood is dark and still. " * 30
    material = read(quiz(question("cloze", f"{filler}An {{1:SA:=owl}} hoots. {filler}")))
    assert plain(material) == [("An ____ hoots.", "owl")]


def test_xml_entities_are_refused():
    with pytest.raises(InputError, match="XML entities"):
        read('<!DOCTYPE quiz [<!ENTITY a "owl">]><quiz>' + question("essay", "x") + "&a;</quiz>")


def test_xml_that_breaks_off_gives_no_half_set():
    with pytest.raises(InputError, match="damaged in line 4"):
        read(quiz(question("shortanswer", "Who?", answer(100, "owl")), "<question><</question>"))


def test_json_lines_name_each_line_that_is_no_item():
    material = read(
        '{"stem": "An ____ hoots.", "key": "owl", "distractors": ["hen"]}\n'
        '{"prompt": "zwei", "answer": 2}\n[1]\n{"prompt": "x"}\n{"prompt": '
    )
    assert plain(material) == [("An ____ hoots.", "owl", "hen"), ("zwei", "2")]
    assert list(reasons(material)) == [3, 4, 5]


def test_a_json_array_is_read_like_its_lines():
    assert plain(read('[\n  {"prompt": "Eule",\n   "answer": "owl"}\n]\n')) == [("Eule", "owl")]
