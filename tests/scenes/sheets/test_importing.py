import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sunderkit import LimitError, SheetError, SunderError
from sunderkit.scenes import Add, ImportSheet, write_sheet
from sunderkit.scenes.actions.change import Context


@pytest.fixture
def rows(fixtures):
    return list(csv.reader((fixtures / "jailbreak.csv").read_text("utf-8").splitlines()))


@pytest.fixture
def empty(store):
    return store.new("Prep", "epic-path")


def imported(scene, data, filename="prep.csv", sheet=None):
    return ImportSheet(data, filename, sheet).apply(scene, Context(None, None))


def text(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in rows if isinstance(rows, zip) else enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                sheet.cell(number, column, value)
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows, gap=1, merged=None):
    blank = '<table:table-cell table:number-columns-repeated="1000"/>'
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    spacer = '<table:table-row table:number-rows-repeated="{}">' + blank + "</table:table-row>"
    cells = ("".join(cell.format(escape(each)) for each in row) + blank for row in rows)
    body = spacer.format(gap).join(f"<table:table-row>{each}</table:table-row>" for each in cells)
    # Three rows, as an empty one follows each of ours.
    body = body.replace(f"><text:p>{merged}<", f' table:number-rows-spanned="3"><text:p>{merged}<')
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet><table:table "
            f'table:name="Prep">{body}{spacer.format(1_000_000)}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>",
        )
    return out.getvalue()


def retyped(rows, count, yes, no):
    changed = ([a, b, count(c), yes if d == "yes" else no, e] for a, b, c, d, e in rows[1:])
    return [rows[0], *changed]


AS_SAVED = {
    "semicolons.csv": lambda rows: text(rows, delimiter=";"),
    "tabs.tsv": lambda rows: text(rows, delimiter="\t"),
    "byte-order mark.csv": lambda rows: text(rows, "utf-8-sig"),
    "windows.csv": lambda rows: text(rows, "cp1252"),
    "utf-16.csv": lambda rows: text(rows, "utf-16", delimiter="\t"),
    "utf-16 without a mark.csv": lambda rows: text(rows, "utf-16-le"),
    "old mac lines.CSV": lambda rows: text(rows, lineterminator="\r"),
    "title.csv": lambda rows: text([["Objects"], ["a, b", "c"], [], *rows], delimiter=";"),
    "empty rows.csv": lambda rows: text([[], *(x for row in rows for x in (row, [""] * 5, []))]),
    "letter case.csv": lambda rows: text([[f" {each.upper()} " for each in rows[0]], *rows[1:]]),
    "column order.csv": lambda rows: text([row[::-1] for row in rows]),
    "true and 3.0.csv": lambda rows: text(retyped(rows, float, "TRUE", "FALSE")),
    "crosses.csv": lambda rows: text(retyped(rows, int, "x", "")),
    "excel.xlsx": lambda rows: xlsx(Cover=[["Night 4"]], Prep=retyped(rows, float, True, False)),
    "calc.ods": ods,
}


@pytest.mark.parametrize("filename", AS_SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_scene(empty, rows, filename):
    clean = imported(empty, text(rows)).after
    assert len(clean.objects) == 6
    assert imported(empty, AS_SAVED[filename](rows), filename).after == clean


def test_only_the_object_column_is_needed(empty):
    change = imported(empty, b"object\nrope\nbrick wall, 2 ft thick\n")
    assert [each.remaining for each in change.after.objects] == [1, 12]


@pytest.mark.parametrize("name", ["从劫鉴痕从劫鉴痕从", "Дверь", "é", "🔥"])
def test_short_utf_8_is_not_taken_for_windows_text(empty, name):
    assert imported(empty, f"name,object\n{name},rope".encode()).after.objects[0].name == name


def test_what_is_passed_over_is_named(empty):
    lines = " ".join(imported(empty, b"Night 4\n,object,loot\n7,rope,gold\n").lines)
    assert all(mention in lines for mention in ('"Night 4"', '"loot"', "column 1"))


def test_every_bad_row_is_listed_and_nothing_is_imported(store, empty):
    sheet = (
        'name,object,count,hidden\nA,rope\n\nB,roep\nC,rope,2.5\n"D\nD",rope,1,maybe\n'
        "a,chain\nE,\nF,rope,1,no,stray\nG,rope,1.000\n"
    )
    with pytest.raises(SheetError) as refusal:
        store.do("Prep", ImportSheet(sheet.encode(), "prep.csv"))
    causes = ['"rope"', "2.5", "maybe", "already", "empty", "stray", "1.000"]
    assert [row for row, _ in refusal.value.problems] == [4, 5, 6, 7, 8, 9, 10]
    assert all(
        cause in said for cause, (_, said) in zip(causes, refusal.value.problems, strict=True)
    )
    assert store.scene("Prep") == empty


@pytest.mark.parametrize(
    ("data", "filename", "mention"),
    [
        (b"", "prep.csv", "is empty"),
        (b"name,thing\nA,rope\n", "prep.csv", '"object" column'),
        (b"object\n", "prep.csv", "no objects"),
        (b"object,Object\nrope,chain\n", "prep.csv", "two"),
        (b"object,hiden\nrope,yes\n", "prep.csv", '"hidden"'),
        (b'object,notes\nrope,"open\nchain,x\n', "prep.csv", "Row 2"),
        (b"object\nrope\n", "prep.xlsx", "not a workbook"),
        (b"object\nrope\n", "prep.pdf", ".ods"),
        (xlsx(A=[["object", "hidden"], ["rope", "#REF!"]]), "prep.xlsx", "#REF!"),
        (xlsx(A=[["object", "hidden"], ["rope", "=TRUE()"]]), "prep.xlsx", "B2 has no saved"),
        (b"object,count,hidden\nroep,two,maybe\n", "prep.csv", "two.*\n.*maybe.*\n.*roep"),
        (xlsx(A=[["object"], ["rope"]], B=[["object"], ["chain"]]), "prep.xlsx", '"A" and "B"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_sheet_is_refused_with_the_cause(empty, data, filename, mention):
    with pytest.raises(SunderError, match=mention):
        imported(empty, data, filename)


def test_a_cell_merged_downwards_counts_in_each_row(empty):
    rows = [["object", "hidden"], ["rope", "yes"], ["chain"], ["dirt"]]
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=rows)))
    book["A"].merge_cells("B2:B3")
    book.save(out := io.BytesIO())
    for data, filename in ((out.getvalue(), "prep.xlsx"), (ods(rows, merged="yes"), "prep.ods")):
        hidden = [each.hidden for each in imported(empty, data, filename).after.objects]
        assert hidden == [True, True, False]


def test_a_clause_that_slipped_into_the_notes_is_pointed_out(empty):
    assert "Row 2" in imported(empty, b"object,notes\nbrick wall, 2 ft thick\n").lines[0]


def test_one_sheet_of_several_can_be_named(empty):
    book = xlsx(A=[["object"], ["rope"]], B=[["object"], ["chain"]])
    assert imported(empty, book, "prep.xlsx", "b").after.objects[0].name == "chain"


def bomb():
    with zipfile.ZipFile(
        out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as package:
        package.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "filename"),
    [
        (lambda: b"object\n" + b" " * 10_000_000, "large.csv"),
        (lambda: b"object\n" + b"rope\n" * 5001, "long.csv"),
        (lambda: b"object,count\nrope,5000\nrope,1\n", "copies.csv"),
        (bomb, "packed.xlsx"),
        (lambda: xlsx(A=zip((1, 10**6), (["object"], ["x"] * 90), strict=True)), "stray.xlsx"),
        (lambda: ods([["object"], ["x"] * 90], gap=10**6), "stray.ods"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sheet_past_a_limit_is_refused(empty, make, filename):
    with pytest.raises(LimitError):
        imported(empty, make(), filename)


def test_an_export_imports_unchanged_and_holds_no_formula(empty):
    awkward = st.text("=+-@'\";,\t\n aé1", max_size=8)

    @settings(max_examples=200)
    @given(st.none() | awkward.filter(str.strip), awkward, st.integers(1, 2), st.booleans())
    def check(name, notes, count, hidden):
        add = Add("=idol, dc 9, durability 2", name, count, hidden, notes)
        scene = add.apply(empty, None).after
        data = write_sheet(scene)
        assert imported(empty, data).after == scene
        for delimiter in ",;":
            sheet = csv.reader(
                io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter
            )
            assert not [c for row in sheet for c in row if c.lstrip().startswith(tuple("=+-@"))]

    check()


@pytest.mark.parametrize(
    "sheet",
    ["object,Who sees\nrope,GM only", "object,Who sees\nrope,DM", "object,Notes\nrope,hidden"],
)
def test_secrecy_in_any_other_column_is_refused(store, sheet):
    store.new("Night", "alacrity")
    with pytest.raises(SunderError, match='headed "hidden"'):
        store.do("Night", ImportSheet(sheet.encode(), "prep.csv"))
