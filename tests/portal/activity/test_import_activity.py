import pytest
from django.core.management import CommandError

from portal.accounts.models import DeviceKind, User
from portal.activity.events import NewEvent, save_events
from portal.activity.models import Event
from tests.builders import add_object, ergo

TIME = 1774449000250
CLEAN = "student,object,time,progress,rating,device\nana,7,2026-03-25T14:30:00.250Z,0.8,4,phone\n"


@pytest.fixture(autouse=True)
def _object(db):
    add_object("7")


def stored():
    columns = ("student__username", "object__identifier", "time", "progress", "rating", "device")
    return list(Event.objects.order_by("time").values_list(*columns))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("T14:30:00.250Z", " 16:30:00.250+02:00"),
        CLEAN.replace("2026-03-25T14:30:00.250Z", str(TIME)),
        CLEAN.replace("2026-03-25T14:30:00.250Z", "3/25/2026 2:30:00.25 PM"),
        CLEAN.replace("2026-03-25T14:30:00.250Z", "Wed Mar 25 2026 16:30:00.250 GMT+0200"),
        "Actividad\n\nAlumno;Recurso;Fecha;Hora;Progreso;Valoración;Dispositivo\n"
        "ana;7;25/03/2026;14:30:00,25;80 %;4,0;Móvil\n;;\n",
    ],
)
def test_a_log_gives_the_same_events_however_it_was_saved(table, content):
    assert ergo("import_activity", table(content)).status == 0
    assert stored() == [("ana", "7", TIME, 0.8, 4, DeviceKind.PHONE)]
    assert not User.objects.get().has_usable_password()


@pytest.mark.parametrize("progress", [1e-7, 0.1 + 0.2, 1 / 3, 0.0, None])
def test_a_number_is_stored_to_its_last_digit(student, progress):
    event = NewEvent(student.pk, add_object("8").pk, TIME, progress)
    assert save_events([event]) == 1
    assert stored() == [(student.username, "8", TIME, progress, None, None)]


def test_importing_twice_changes_nothing(table):
    ergo("import_activity", table(CLEAN))
    before = list(Event.objects.values())
    assert "0 new, 1 already known" in ergo("import_activity", table(CLEAN)).out
    assert list(Event.objects.values()) == before


def test_a_time_without_a_zone_is_in_the_portals(table, settings):
    settings.TIME_ZONE = "Europe/Madrid"
    ergo("import_activity", table(CLEAN.replace("T14:30:00.250Z", " 15:30:00.250")))
    assert Event.objects.get().time == TIME


@pytest.mark.parametrize(
    ("row", "report"),
    [
        (",7,2026-01-01,,,", "column 'student': a username is"),
        ("bo,8,2026-01-01,,,", "column 'object': no object has the id '8'"),
        ("bo,7,,,,", "column 'time': every event needs a time"),
        ("bo,7,14:30,,,", "column 'time': '14:30' is not a whole date"),
        ("bo,7,2026-01-01 10:00 CST,,,", "column 'time': '2026-01-01 10:00 CST' is not a date"),
        ("bo,7,2026-01-01,80,,", "column 'progress': '80' is not from 0 to 1"),
        ("bo,7,2026-01-01,,0,", "column 'rating': '0' is not from 1 to 5"),
    ],
)
def test_a_bad_row_is_reported_and_the_good_ones_are_saved(table, row, report):
    outcome = ergo("import_activity", table(f"{CLEAN}{row}\n"))
    assert outcome.status == 1
    assert f"row 3, {report}" in outcome.err
    assert Event.objects.count() == User.objects.count() == 1


def test_a_file_that_breaks_off_changes_nothing(table):
    rows = "".join(f"s{number},7,2026-01-01,,,\n" for number in range(6000))
    with pytest.raises(CommandError, match="row 6003: a quote"):
        ergo("import_activity", table(f'{CLEAN}{rows}"s,7'))
    assert not User.objects.exists()


def test_an_identifier_in_two_repositories_needs_the_option(table):
    other = add_object("7", repository="Other")
    with pytest.raises(CommandError, match="--repository"):
        ergo("import_activity", table(CLEAN))
    ergo("import_activity", table(CLEAN), "--repository", "Other")
    assert Event.objects.get().object == other
