"""Workbooks as prep sheets: formulas, number formats, and what a spreadsheet hides."""

import io
import zipfile
from contextlib import contextmanager

import pytest
import xlsxwriter

from sunderkit import SheetError, SunderError
from sunderkit.scenes import ImportSheet

HEADER = ["object", "hidden", "notes"]


@pytest.fixture
def read(store):
    scene = store.new("Prep", "epic-path")
    return lambda file, sheet=None: ImportSheet(file.getvalue(), file.name, sheet).apply(
        scene, None
    )


def hidden(change):
    return [each.hidden for each in change.after.objects]


@contextmanager
def xlsx(*rows):
    file = io.BytesIO()
    file.name = "prep.xlsx"
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Prep")
        for number, row in enumerate([HEADER, *rows]):
            sheet.write_row(number, 0, row)
        yield file, book, sheet


def cell(text=None, attributes='office:value-type="string"'):
    inside = "" if text is None else f"<text:p>{text}</text:p>"
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


def row(*cells, attributes=""):
    inside = "".join(each if each.startswith("<table:") else cell(each) for each in cells)
    return f"<table:table-row {attributes}>{inside}</table:table-row>"


def table(name, *rows, style="shown"):
    inside = row(*HEADER) + "".join(rows)
    return f'<table:table table:name="{name}" table:style-name="{style}">{inside}</table:table>'


def ods(*tables):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    calc = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
    file = io.BytesIO()
    file.name = "prep.ods"
    with zipfile.ZipFile(file, "w") as package:
        package.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:calcext="{calc}"><office:automatic-styles>'
            '<style:style style:name="hid"><style:table-properties table:display="false"/>'
            "</style:style></office:automatic-styles><office:body><office:spreadsheet>"
            f"{''.join(tables)}</office:spreadsheet></office:body></office:document-content>",
        )
    return file


FORMULA = 'table:formula="of:=1=1"'


@pytest.mark.parametrize(
    ("under_hidden", "is_hidden"),
    [
        (cell("yes", ""), True),
        (cell("<text:span>y</text:span>es", ""), True),
        (cell("TRUE", FORMULA), True),
        (cell(None, 'office:value-type="string" office:string-value="yes"'), True),
        (cell("WAHR", 'office:value-type="boolean" office:boolean-value="true"'), True),
        (cell("FALSE", f'{FORMULA} office:value-type="float" office:value="0"'), False),
        (cell("", FORMULA), False),  # As LibreOffice saves a result of "".
    ],
)
def test_an_ods_cell_is_read_however_it_is_typed(read, under_hidden, is_hidden):
    assert hidden(read(ods(table("Prep", row("rope", under_hidden))))) == [is_hidden]


@pytest.mark.parametrize(
    "under_hidden",
    [
        cell(None, FORMULA),
        cell(None, f'{FORMULA} office:value-type="string"'),
        cell(None, f'{FORMULA} office:value-type="float" office:value="0"'),
        cell("", f'{FORMULA} office:value-type="boolean"'),
        cell("#REF!", f'{FORMULA} office:string-value="" calcext:value-type="error"'),
    ],
)
def test_an_ods_formula_with_no_result_is_refused(read, under_hidden):
    with pytest.raises(SheetError, match=r'Row 2: .*"Prep", cell B2'):
        read(ods(table("Prep", row("rope", under_hidden))))


def test_ods_text_keeps_its_spaces_and_lines_but_not_its_comment(read):
    note = (
        "<table:table-cell><office:annotation><text:p>Ask Ann</text:p></office:annotation>"
        '<text:p>a <text:s text:c="2"/>b</text:p><text:p>c</text:p></table:table-cell>'
    )
    change = read(
        ods(table("A", row("rope", "", note, attributes='table:number-rows-repeated="2"')))
    )
    assert [each.notes for each in change.after.objects] == ["a   b\nc"] * 2


@pytest.mark.parametrize("mode", ["auto", "manual"])
def test_a_placeholder_for_a_formulas_result_is_refused(read, mode):
    with xlsx(["rope", "=1=1"], ["roep"]) as (file, book, _):
        book.set_calc_mode(mode)
    with pytest.raises(SheetError, match='"Prep", cell B2 has no saved result') as refusal:
        read(file)
    assert [number for number, _ in refusal.value.problems] == [2, 3]


def test_the_placeholders_of_an_array_formula_are_refused(read):
    with xlsx(["rope"], ["chain"]) as (file, _, sheet):
        sheet.write_array_formula("B2:B3", '{=A2:A3<>""}')
    with pytest.raises(SheetError, match="B3 has no saved result"):
        read(file)


def test_a_formulas_saved_result_is_read(read):
    with xlsx(["rope"], ["chain"], ["dirt", 0]) as (file, _, sheet):
        sheet.write_formula("B2", "=1=1", None, True)
        sheet.write_formula("B3", "=1=2", None, False)
    assert hidden(read(file)) == [True, False, False]
    with xlsx(["rope", "=0"]) as (file, book, _):
        book.calc_on_load = False  # As a spreadsheet saves it.
    assert hidden(read(file)) == [False]


def test_a_formula_that_is_not_imported_needs_no_result(read):
    with xlsx(["rope", "yes", "", "=1+1"], ["", "=1=1"]) as (file, book, sheet):
        sheet.write("D1", "gold")
        book.add_worksheet("Sums").write("A1", "=1+1")
    sums = table("Sums", row(cell(None, FORMULA))).replace("object", "sum")
    for each in (file, ods(sums, table("Prep", row("rope", "yes")))):
        change = read(each)
        assert hidden(change) == [True]
        assert '"Sums" was not imported' in change.lines[0]


def test_unticked_checkboxes_in_spare_rows_are_no_objects(read):
    with xlsx(["rope"]) as (file, _, sheet):
        for number in range(1, 30):
            sheet.insert_checkbox(number, 1, number == 1)
    assert hidden(read(file)) == [True]


@pytest.mark.parametrize("how", ["hide", "very_hidden"])
def test_a_hidden_sheet_is_read_only_by_name(read, how):
    with xlsx(["rope"]) as (file, book, _):
        lookup = book.add_worksheet("Lists")
        lookup.write_column("A1", ["object", "chain"])
        getattr(lookup, how)()
    for each in (file, ods(table("Lists", row("chain"), style="hid"), table("A", row("rope")))):
        change = read(each)
        assert change.after.objects[0].name == "rope"
        assert 'hidden sheet "Lists"' in change.lines[0]
        assert read(each, "lists").after.objects[0].name == "chain"
    with pytest.raises(SunderError, match='if you name it: "Lists"'):
        read(ods(table("Lists", row("chain"), style="hid")))


def test_hidden_rows_are_named_and_hidden_unless_they_say_otherwise(read):
    with xlsx(["rope"], ["chain"], ["dirt", "no"]) as (file, _, sheet):
        for number in (2, 3):
            sheet.set_row(number, options={"hidden": True})
    rows = (
        row("rope"),
        row("chain", attributes='table:visibility="collapse"'),
        row("dirt", "no", attributes='table:visibility="filter"'),
    )
    for each in (file, ods(table("Prep", *rows))):
        change = read(each)
        assert hidden(change) == [False, True, False]
        assert "3 and 4" in change.lines[0]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [(0.6, "0%", "60%"), (0.07, "0.00%", "7%"), (0.125, "0.0%", "12.5%"), (60, '0"%"', "60")],
)
def test_a_percentage_stays_one(read, value, code, shown):
    with xlsx(["rope"]) as (file, book, sheet):
        sheet.write("C2", value, book.add_format({"num_format": code}))
    assert read(file).after.objects[0].notes == shown


def test_an_ods_percentage_stays_one(read):
    note = cell("60%", 'office:value-type="percentage" office:value="0.6"')
    assert read(ods(table("Prep", row("rope", "", note)))).after.objects[0].notes == "60%"


@pytest.mark.parametrize("code", ["yyyy-mm-dd", "[h]:mm:ss", 14, 46])
@pytest.mark.parametrize("value", [-1e300, -1e15, 1e10, 1e300])
def test_an_extreme_date_is_refused_by_its_cell(read, capfd, code, value):
    with xlsx(["rope"]) as (file, book, sheet):
        sheet.write("C2", value, book.add_format({"num_format": code}))
    with pytest.raises(SunderError, match='"Prep", cell C2 is out of range'):
        read(file)
    assert capfd.readouterr().err == ""
