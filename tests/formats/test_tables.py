import csv
import datetime
import io
import itertools

import openpyxl
import pytest

from engine.errors import InputError
from engine.formats.reading import read_material
from tests.formats.files import plain, read, reasons, saved, word_document, workbook

PAIRS = [("der Käse", "le fromage"), ("groß", "grand, énorme"), ("das Ei", "l’œuf; l'ovule")]
RIVER = ("Which river flows through Cairo?", "Nile", "Congo", "Niger", "Volta")
KAHOOT = [
    "",
    "Question - max 120 characters",
    *(f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)),
    "Time limit (sec) – 5, 10, 20",
    "Correct answer(s) - choose at least one",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_short_list_gives_the_same_cards_however_it_was_saved(encoding, delimiter):
    titles = [[], [["Unité 3"]], [["Unité 3, page 12", ""], ["", ""]]]
    headers = [[], [["Deutsch", "Français"]], [["FRONT", "BACK"]], [[" question", "answer "]]]
    for title, header, gap, ending, quoting in itertools.product(
        titles, headers, [[], [[]], [["", ""]]], ["\n", "\r\n"], [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]
    ):
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=delimiter, lineterminator=ending, quoting=quoting)
        writer.writerows([*title, *header, PAIRS[0], *gap, *PAIRS[1:], *gap])
        material = read_material(stream.getvalue().encode(encoding))
        assert plain(material) == PAIRS, stream.getvalue()
        assert list(reasons(material)) == ([1] if title else [])


@pytest.mark.parametrize(
    "text",
    [
        "Nr;Lektion;Deutsch;Englisch\n1;3;Kuh;cow\n2;3;Gans;goose",
        "answer,question\ncow,Kuh\ngoose,Gans",
        "word,reading,meaning\nKuh,ku:,cow\nGans,gans,goose",
        "1,Kuh,cow\n2,Gans,goose",
        "Kuh,3,cow\nGans,4,goose",
        "Kuh;cow;;\nGans;goose;;",
        "Unit 3,Farm\nKuh,cow\nGans,goose",
        "Kuh: cow\nUnit 4: Birds\nGans: goose",
        "sep=;\nKuh;cow\nGans;goose",
        "Kuh, cow\nGans, goose",
        "1.\tKuh = cow\n2.\tGans = goose",
        "1. Kuh\tcow\n2. Gans\tgoose",
        "Kuh\t=\tcow\nGans\t=\tgoose",
        "Kuh\t\tcow\nGans\tgoose",
        "Kuh\t= cow\nGans\t= goose",
        '"Kuh = cow"\n"Gans = goose"',
        "# Farm\n\n| German | English |\n|---|---|\n| Kuh | cow |\n| Gans | goose |",
        "# Farm\n\n- **Kuh** = cow\n- **Gans** = goose",
        "Kuh,cow;Gans,goose;",
        "Kuh\tcow;Gans\tgoose",
        "Kuh - cow##Gans - goose##",
        "Kuh\tcow\rGans\tgoose",
    ],
)
def test_the_two_sides_are_found_in_any_layout(text):
    assert plain(read(text)) == [("Kuh", "cow"), ("Gans", "goose")]


@pytest.mark.parametrize("first", [("Frage", "question"), ("Deutsch", "German"), ("1", "one")])
def test_a_card_that_resembles_a_header_stays_a_card(first):
    assert plain(read(f"{','.join(first)}\nzwei,two")) == [first, ("zwei", "two")]


def test_ordinal_numbers_are_not_taken_for_numbering():
    pairs = [("1. (erster)", "1st"), ("2. (zweiter)", "2nd")]
    assert plain(read("\n".join(map(",".join, pairs)))) == pairs


def test_a_table_of_verbs_is_not_taken_for_questions():
    verbs = "put,put,put,legen\ncut,cut,cut,schneiden"
    assert plain(read(verbs)) == [("put", "put"), ("cut", "cut")]
    assert plain(read(f"Infinitive,Past,Participle,German\n{verbs}"))[0] == ("put", "legen")


def test_unused_columns_are_named():
    material = read("word,reading,meaning,tags\nKuh,ku:,cow,farm")
    assert "Not used: reading, tags" in material.notes[0]


def test_quizlet_definitions_keep_their_commas_quotes_and_line_breaks():
    assert plain(read("groß,big, large\nKuh,cow"))[0] == ("groß", "big, large")
    quotes = '"Hallo\tHello\n"Na" sagen\tto greet\nKuh\tcow'
    assert [prompt for prompt, _ in plain(read(quotes))] == ['"Hallo', '"Na" sagen', "Kuh"]
    lines = "Kuh\tcow,\na farm animal\n\nGans\tgoose\n\n"
    assert plain(read(lines)) == [("Kuh", "cow, a farm animal"), ("Gans", "goose")]


def test_a_row_with_an_unquoted_delimiter_is_named_and_not_cut_short():
    material = read("German,English\nKuh,cow\ngroß,big,large\nGans,goose")
    assert len(material.items) == 2
    assert "more cells" in reasons(material)[3]


def test_lines_are_counted_past_a_cell_with_line_breaks():
    material = read('front,back\nKuh,"cow\n(farm)"\nGans,')
    assert plain(material) == [("Kuh", "cow (farm)")]
    assert list(reasons(material)) == [4]


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,D,Answer\n{},Congo,Nile,Niger,Volta,B",
        "Frage;Antwort 1;Antwort 2;Antwort 3;Antwort 4;Richtig\n{};Congo;Niger;Nile;Volta;3",
        "question,option1,option2,option3,option4,correct\n{},Congo,Niger,Volta,Nile,nile",
        "question,correct answer,option 1,option 2,option 3\n{},Nile,Congo,Niger,Volta",
        "stem,key,wrong answer 1,wrong answer 2,wrong answer 3\n{},Nile,Congo,Niger,Volta",
        "question,B,A,D,C,correct\n{},Nile,Congo,Volta,Niger,B",
        "Question #,Question Text,A,B,C,D,Key\n1,{},Nile,Congo,Niger,Volta,1",
        "stem,key,distractors\n{},Nile,Congo|Niger|Volta",
        "{},Congo,Nile,Niger,Volta,B",
        "{},Nile,Congo,Niger,Volta",
    ],
)
def test_the_key_of_a_question_table_is_found_by_letter_number_text_or_place(text):
    assert plain(read(text.format(RIVER[0]))) == [RIVER]


def test_a_number_that_could_be_an_option_or_its_place_follows_its_column():
    header = "question,A,B,C,correct\n1 + 1?,2,3,4,2\n"
    assert plain(read(header + "5 + 5?,9,10,11,10"))[0][1] == "2"
    assert plain(read(header + "5 + 5?,9,10,11,2"))[0][1] == "3"
    with pytest.raises(InputError, match="exactly one of its options"):
        read(header)


def test_options_counted_from_zero_are_refused():
    with pytest.raises(InputError, match="counted from 0"):
        read("question,A,B,correct\nWet?,sea,sand,0\nDry?,sea,sand,1")


@pytest.mark.parametrize(
    "text",
    ["pupil,test,mark\n1,4,13.5\n2,4,11", "French,lesson\nle lit,1", "A,B,C,correct\nx,y,z,A"],
)
def test_a_table_that_lacks_a_side_is_refused(text):
    with pytest.raises(InputError, match="which columns"):
        read(text)


def test_mulve_gives_each_card_once():
    rows = ["cardId\tquestion\tanswer\tuserAnswer\tLabel\tlanguage"] + [
        f"7\tKuh\tcow\t{typed}\tFalse\ten" for typed in ('"cow', "kow", 'cow"')
    ]
    material = read("\n".join([*rows, "8\tGans\tgoose\tgoose\tTrue\ten"]))
    assert plain(material) == [("Kuh", "cow"), ("Gans", "goose")]
    assert material.skipped == []


@pytest.mark.parametrize("above", [0, 7])
def test_kahoots_template_is_read_with_its_blank_rows(above):
    rows = [
        [1, RIVER[0], "Congo", "Nile", "Niger", "Volta", 20, 2.0],
        [2, "What is 1 + 1?", 2, 1, None, None, 20, 1],
        [3, "Which are wet?", "sea", "sand", "rain", None, 20, "1,3"],
        *([n] for n in range(4, 101)),
    ]
    material = read_material(workbook([["", "Fill in the rows"]] * above + [KAHOOT, *rows]))
    assert plain(material) == [RIVER, ("What is 1 + 1?", "2", "1")]
    assert list(reasons(material)) == [above + 4]
    assert "more than one right" in material.skipped[0].reason


def test_every_sheet_is_read_and_cells_are_read_as_they_show():
    first = [["Unit 1"], [], [None, "Deutsch", "Englisch"], [None, "vier", 4]]
    material = read_material(workbook(first, [], [["Mai", datetime.date(2020, 5, 3)]]))
    assert plain(material) == [("vier", "4"), ("Mai", "2020-05-03")]
    assert any("Dates" in note for note in material.notes)


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_the_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    with pytest.raises(InputError, match="too large"):
        read_material(saved(book))


def test_lists_and_tables_in_word_are_read():
    assert plain(read_material(word_document(["Unit 3"], [("German", "French"), *PAIRS]))) == PAIRS
    assert plain(read_material(word_document(map(" – ".join, PAIRS)))) == PAIRS
