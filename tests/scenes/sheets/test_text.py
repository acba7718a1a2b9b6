"""CSV and TSV prep sheets: headings, quotes and encodings."""

import codecs
from types import SimpleNamespace

import pytest

from sunderkit import SheetError, SunderError
from sunderkit.scenes import Add, ImportSheet, write_sheet


@pytest.fixture
def read(store):
    scene = store.new("Prep", "epic-path")

    def read(data, filename="prep.csv"):
        data = data.encode() if isinstance(data, str) else data
        return ImportSheet(data, filename).apply(scene, None)

    return read


def hidden(change):
    return [each.hidden for each in change.after.objects]


@pytest.mark.parametrize(
    "heading",
    [
        *("Hidden?", "Hide", "Secret", "Hidden from players?", "GM only", "DM-only", "is_hidden"),
        *("Hidden (Y/N)", "Hide from the party", "Starts hidden", "Concealed", "Private"),
    ],
)
def test_a_yes_under_another_word_for_hidden_hides(read, heading):
    change = read(f"object,{heading}\nrope,yes\nchain,no\ndirt,\n")
    assert hidden(change) == [True, False, False]
    assert heading in change.lines[0]


@pytest.mark.parametrize(
    "heading", ["Visible", "Revealed?", "Shown to players", "Show", "Player visible", "Public"]
)
def test_only_a_yes_under_a_word_for_visible_reveals(read, heading):
    change = read(f"object,{heading}\nrope,yes\nchain,no\ndirt,\n")
    assert hidden(change) == [False, True, True]
    assert heading in change.lines[0]


@pytest.mark.parametrize("heading", ["hidden", "Visible", "Visibility"])
def test_a_cell_may_say_it_in_words(read, heading):
    change = read(f"object,{heading}\nrope,Hidden\nchain,visible\ndirt,GM only\n")
    assert hidden(change) == [True, False, True]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Not hidden", "no"), ("Invisible", "yes"), ("Not visible", "yes"), ("Visable", "no")),
        *(("Hidden until", "round 3"), ("Visible to", "GM"), ("Known to the party", "no")),
        *(("Players can see", "no"), ("GM", "x"), ("Status", "hidden"), ("", "yes")),
        *(("Visible", "x"), ("Visibility", "yes"), ("Secret", "A key is inside")),
    ],
)
def test_a_column_that_may_hide_is_never_passed_over(read, heading, cell):
    with pytest.raises(SheetError, match=heading or "no heading"):
        read(f"object,{heading},notes\nrope,{cell},\n")
    assert hidden(read(f"object,GM notes,notes\nrope,{cell},\n")) == [False]  # As it advises.


@pytest.mark.parametrize("other", ["Secret", "Visible", "Hidden until"])
def test_a_second_column_cannot_contradict_hidden_unseen(read, other):
    with pytest.raises(SheetError, match=other):
        read(f"object,hidden,{other}\nrope,no,yes\n")


def test_other_columns_do_not_block_the_import(read):
    change = read("object,Locked,Secret notes,Player,Hinges\nrope,yes,A key,Ann,2\n")
    assert all(each in change.lines[0] for each in ("Locked", "Secret notes", "Player", "Hinges"))


def test_the_command_keeps_an_object_hidden_from_players_hidden(sunder, tmp_path):
    (sheet := tmp_path / "s.csv").write_text("object,Hidden from players?\nrope,yes\n")
    sunder("scene new S -r epic-path")
    sunder.expect(f"scene import {sheet}", {"objects": [{"hidden": True}]})


@pytest.mark.parametrize("clause", ["10 ft thick", "dc 15", "10 ft thick, dc 15", "9000 ft thick"])
def test_a_name_that_is_only_a_clause_is_refused(read, clause):
    with pytest.raises(SheetError, match="is a clause"):
        read(f'object,name\nbrick wall,"{clause}"\n')


def test_the_advice_for_a_slipped_clause_works(read):
    with pytest.raises(SheetError, match="with quotes around both"):
        read("object,name\nbrick wall, 10 ft thick\n")
    (wall,) = read('object,name\n"brick wall, 10 ft thick",Thick wall\n').after.objects
    assert (wall.name, wall.phrase) == ("Thick wall", "brick wall, 10 ft thick")


def test_an_exported_name_may_look_like_a_clause(read, store):
    scene = Add("brick wall", "10 ft thick").apply(store.scene("Prep"), None).after
    assert read(write_sheet(scene)).after == scene


def test_a_clause_that_slipped_into_an_unknown_column_is_pointed_out(read):
    assert '"2 ft thick" was not' in read("object,loot\nbrick wall, 2 ft thick\n").lines[-1]


@pytest.mark.parametrize(
    "notes",
    [
        ['"Old', "plain", 'about 6"'],
        ['"Old', "plain", "plain"],
        ['"Keep out" is carved on it', '"Never', "plain"],
        ['"', '"', '"'],
    ],
)
def test_a_quote_in_a_tsv_swallows_no_row(read, notes):
    rows = "".join(f"rope\t{note}\tyes\n" for note in notes)
    change = read(f"object\tnotes\thidden\n{rows}", "prep.tsv")
    assert [(each.notes, each.hidden) for each in change.after.objects] == [
        (note, True) for note in notes
    ]


def test_a_quote_in_a_tsv_swallows_no_cell(read):
    assert hidden(read('object\tname\thidden\tnotes\nrope\t"Old\tyes\t6"\n', "prep.tsv")) == [True]


def test_a_tsv_from_excel_keeps_its_quoted_cells(read):
    change = read('object\tnotes\nrope\t"Two\n""lines"""\nchain\t\n', "prep.tsv")
    assert [each.notes for each in change.after.objects] == ['Two\n"lines"', ""]


def test_a_quoted_cell_that_may_hold_rows_is_pointed_out(read):
    assert "Row 2: A quoted cell" in read('object,notes\nrope,"Old\nchain,6"\n').lines[0]


def test_a_stray_quote_hides_no_other_bad_row(read):
    with pytest.raises(SheetError) as refusal:
        read('object,notes\nroep,\nrope,"open\nchian,\nrope,"a" b\nrope,"fine"\ndrit,\n')
    quotes = [(row, "quote" in cause) for row, cause in refusal.value.problems]
    assert quotes == [(2, False), (3, True), (4, False), (5, True), (7, False)]


def test_unticked_boxes_in_spare_rows_are_no_objects(read):
    assert hidden(read("object,hidden,done\nrope,TRUE,FALSE\n" + ",FALSE,FALSE\n" * 6000)) == [True]
    with pytest.raises(SheetError, match="Row 3: The object is empty"):
        read("object,hidden\nrope,FALSE\n,TRUE\n")


CAFE = "name,object\nCafé,rope\n"


@pytest.fixture
def no_detector(monkeypatch):
    """Beautiful Soup takes up chardet or charset-normalizer if it finds one installed."""
    detector = SimpleNamespace(detect=lambda data: pytest.fail("The detector was asked."))
    monkeypatch.setattr("bs4.dammit.chardet_module", detector)


@pytest.mark.parametrize(
    "data",
    [
        *map(CAFE.encode, ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        codecs.BOM_UTF16_BE + CAFE.encode("utf-16-be"),
    ],
)
def test_the_three_encodings_are_read(read, no_detector, data):
    change = read(data)
    assert change.after.objects[0].name == "Café"
    assert any("1252" in line for line in change.lines) == (data == CAFE.encode("cp1252"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CAFE.encode("utf-8-sig") + b"\xe9,rope\n", "mark says UTF-8"),
        (codecs.BOM_UTF8 + CAFE.encode("cp1252"), "mark says UTF-8"),
        (CAFE.encode("utf-16") + b"x", "mark says UTF-16"),
        (codecs.BOM_UTF16_BE + (CAFE + "\ud800a").encode("utf-16-be", "surrogatepass"), "mark"),
        (CAFE.encode("utf-16-le") + b"x", "Line 1 holds a zero byte"),
        ("name,object\n扉、鉄,rope\n".encode("shift-jis"), "not text in UTF-8, UTF-16 or"),
        (b'<?xml encoding="cp437"?>\nname,object\n\x81,rope\n', "not text in"),
        (CAFE.encode("utf-32"), "not text in"),
    ],
)
def test_other_bytes_are_refused_with_the_cause(read, no_detector, data, cause):
    with pytest.raises(SunderError, match=cause):
        read(data)
