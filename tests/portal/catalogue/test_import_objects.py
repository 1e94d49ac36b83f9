from datetime import date, datetime, timedelta

import pytest
from django.core.management import CommandError
from openpyxl import Workbook

from portal.catalogue.models import LearningObject, Repository, Subject
from portal.catalogue.saving import current_revision
from tests.builders import ergo

pytestmark = pytest.mark.django_db

CLEAN = (
    "id,title,url,subjects,language,difficulty,duration,date,cost,requires\n"
    "1,Ecuación básica,https://a.test/1,Maths > Algebra|Art,es,easy,5400,2024-03-25,no,2\n"
    '2,"Sets, and more",,Maths,en,,90,2024-02-01,yes,\n'
)
EXPECTED = [
    ("1", "Ecuación básica", "https://a.test/1", "es", "easy", 5400, date(2024, 3, 25), "no"),
    ("2", "Sets, and more", "", "en", "", 90, date(2024, 2, 1), "yes"),
]
SPANISH_EXCEL = (
    "Catálogo de recursos;;;\r\n\r\n"
    "ID;TÍTULO;Enlace;Materias;Idioma;Dificultad;Duración;Fecha;Coste;Requiere;\r\n"
    "1; Ecuación básica ;https://a.test/1;Maths>Algebra | Art;Español;"
    "Fácil;1:30:00;25/03/2024;0;2;\r\n"
    ";;;;;;;;;;\r\n"
    "2;Sets, and more;;maths;ENG;n/a;PT1M30S;01/02/2024;12,50 €\r\n"
)


def stored():
    columns = ("identifier", "title", "url", "language", "difficulty", "duration", "date", "cost")
    return list(LearningObject.objects.order_by("identifier").values_list(*columns))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", "\t").replace("\t and", ", and").encode("utf-16"),
        CLEAN.replace("2024-03-25", "3/25/24").replace("2024-02-01", "2/1/24").encode(),
        CLEAN.replace("2024-03-25", "25 de marzo de 2024")
        .replace("2024-02-01", "1-Feb-2024")
        .encode(),
        SPANISH_EXCEL.encode("cp1252"),
    ],
    ids=["clean", "bom", "old mac", "unicode text", "american", "month names", "spanish excel"],
)
def test_a_table_gives_the_same_objects_however_it_was_saved(table, content):
    outcome = ergo("import_objects", table(content))
    assert outcome == (0, "Objects: 2 new, 0 changed, 0 unchanged, 0 refused.\n", "")
    assert stored() == EXPECTED
    first = LearningObject.objects.get(identifier="1")
    assert [(s.name, str(s.parent)) for s in first.subjects.all()] == [
        ("Algebra", "Maths"),
        ("Art", "None"),
    ]
    assert first.prerequisites.get().required.identifier == "2"
    assert Subject.objects.count() == 3


def test_a_workbook_gives_the_same_objects(tmp_path):
    book = Workbook()
    book.active.append(["Notes about the catalogue"])
    sheet = book.create_sheet()
    sheet.append([])
    sheet.append(["ID", "Title", "Link", "Language", "Level", "Duration", "Date", "Cost"])
    sheet.append([1, *EXPECTED[0][1:5], timedelta(minutes=90), datetime(2024, 3, 25), False])  # noqa: DTZ001
    sheet.append([2, *EXPECTED[1][1:7], True])
    book.save(tmp_path / "book.xlsx")
    assert ergo("import_objects", tmp_path / "book.xlsx").status == 0
    assert stored() == EXPECTED


def test_importing_twice_changes_nothing_and_a_missing_column_keeps_its_values(table):
    ergo("import_objects", table(CLEAN))
    revision = current_revision()
    assert "0 new, 0 changed, 2 unchanged" in ergo("import_objects", table(CLEAN)).out
    assert current_revision() == revision
    assert "1 changed" in ergo("import_objects", table("id,title\n1,Renamed")).out
    assert stored()[0] == ("1", "Renamed", *EXPECTED[0][2:])
    renamed = LearningObject.objects.get(title="Renamed")
    assert (renamed.subjects.count(), renamed.prerequisites.get().required.identifier) == (2, "2")


@pytest.mark.parametrize(
    ("row", "report"),
    [
        ("b,,,,,", "row 4, column 'Title': every object needs a title"),
        ("b,B,soon,,,", "row 4, column 'Duration': 'soon' is not a length of time"),
        ("b,B,1:30,,,", "row 4, column 'Duration': '1:30' could be hours or minutes"),
        (
            "b,B,,javascript:alert(1),,",
            "row 4, column 'Link': 'javascript:alert(1)' is not an http",
        ),
        ("b,B,,,2024-02-30,", "row 4, column 'Date': '2024-02-30' is not a date"),
        ("b,B,,,,staff", "row 4, column 'Visibility': 'staff' is not"),
        ("b,Sets, and more,,,,everyone", "row 4: more cells than headings"),
        ("a,Another,,,,", "row 4: the id 'a' is another object's, at"),
    ],
)
def test_a_bad_row_is_reported_and_the_good_ones_are_saved(table, row, report):
    path = table(f'Id,Title,Duration,Link,Date,Visibility\na,"A\nB",,,,\n\n{row}\nc,C,,,,\n')
    outcome = ergo("import_objects", path)
    assert outcome.status == 1
    assert f"{path}, {report}" in outcome.err
    assert [row[:2] for row in stored()] == [("a", "A B"), ("c", "C")]


def test_a_value_outside_a_vocabulary_is_kept_and_reported_once(table):
    outcome = ergo("import_objects", table("title,difficulty,mood\nA,Fiendish,\nB,Fiendish,\n"))
    assert outcome.status == 0
    assert "row 2, column 'difficulty': 'Fiendish' is not a known value" in outcome.err
    assert "(2 times)" in outcome.err
    assert "the column 'mood' is not used" in outcome.err
    assert {row[4] for row in stored()} == {"Fiendish"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.csv", b"", "is empty"),
        ("bad.csv", b"id,url\n1,2", "has no column 'title'"),
        ("bad.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not a table"),
        ("bad.csv", b"title\n" + b"A\n" * 600 + b'"B\nC\n', "row 602: a quote is out of place"),
        ("bad.csv", b"title,Title\nA,B", "two columns are called"),
        (
            "bad.csv",
            b"title,date\nA,01/02/2024",
            "'01/02/2024' could have the day or the month first",
        ),
        ("bad.xlsx", b"PK\x03\x04 cut short", "is damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_changes_nothing(table, name, content, message):
    with pytest.raises(CommandError, match=message):
        ergo("import_objects", table(content, name))
    assert not Repository.objects.exists()
    beside_a_good_one = ergo("import_objects", table(content, name), table(CLEAN))
    assert (beside_a_good_one.status, stored()) == (1, EXPECTED)
    assert message in beside_a_good_one.err


def test_importing_nothing_is_no_success(table):
    with pytest.raises(CommandError, match="There are no objects in"):
        ergo("import_objects", table("id,title\n\n"))


def test_an_option_settles_ambiguous_dates(table):
    ergo("import_objects", table("title,date\nA,01/02/2024"), "--dates", "dmy")
    assert LearningObject.objects.get().date == date(2024, 2, 1)


def test_a_dry_run_reports_and_saves_nothing(table):
    assert "2 new" in ergo("import_objects", table(CLEAN), "--dry-run").out
    assert not Repository.objects.exists()
    assert not Subject.objects.exists()


def test_a_folder_gives_its_tables_of_objects(table, tmp_path):
    table(CLEAN, "objects.csv"), table("student,object,time\n", "activity.csv")
    table("id,name,age\n7,A pupil,12\n", "roster.csv")
    outcome = ergo("import_objects", tmp_path)
    assert "activity.csv: skipped" in outcome.err
    assert stored() == EXPECTED


@pytest.mark.parametrize("title", ["½ + ⅓", "Q = mcΔT", "é"])
def test_valid_utf_8_is_never_taken_for_another_encoding(table, title):
    ergo("import_objects", table(f"id,title\n1,{title}"))
    assert LearningObject.objects.get().title == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("shift", [0, 1])
def test_accents_far_into_a_long_table_are_read_rightly(db, tmp_path, monkeypatch, encoding, shift):
    monkeypatch.setattr("portal.core.tables.reader.BLOCK_BYTES", 512)
    plain = [f"Lesson number {number}" for number in range(300)]
    accented = [f"Introducción a la programación en el año {number}" for number in range(100)]
    titles = ["x" * (1 + shift), *plain, *accented]
    (path := tmp_path / "long.csv").write_text("\n".join(["title", *titles]), encoding)
    ergo("import_objects", path)
    assert set(LearningObject.objects.values_list("title", flat=True)) == set(titles)
