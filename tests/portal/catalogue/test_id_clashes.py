"""An import whose ids belong to other objects."""

import pytest
from django.core.management import CommandError

from portal.catalogue.models import LearningObject, Repository
from tests.builders import ergo, work
from tests.files import upload

pytestmark = pytest.mark.django_db

MATHS = ["Sets", "Graphs", "Trees", "Proof", "Limits", "Vectors", "Primes", "Angles"]
SPANISH = ["Conjuntos", "Redes", "Árboles", "Pruebas", "Cotas", "Flechas", "Indivisibles", "Giros"]
CRAFTS = ["Clay", "Weaving", "Knots", "Dyeing", "Carving", "Mosaic", "Felt", "Origami"]


def rows(titles, site=""):
    lines = (f"{n},{title},{site and f'https://{site}.test/{n}'}" for n, title in enumerate(titles))
    return "\n".join(["id,title,url", *lines])


def titles():
    return list(LearningObject.objects.order_by("pk").values_list("title", flat=True))


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
@pytest.mark.parametrize(("first", "second", "count"), [("", "", 8), ("a", "", 8), ("a", "b", 3)])
def test_other_things_under_the_same_ids_stop_the_import(table, options, first, second, count):
    ergo("import_objects", table(rows(MATHS, first)))
    crafts = table(rows(CRAFTS[:count], second) + "\nnew,Lace,")
    with pytest.raises(CommandError, match=r"'Sets'.*'Clay'.*--repository.*--replace"):
        ergo("import_objects", crafts, *options)
    assert titles() == MATHS


def test_a_long_list_that_shares_only_two_ids_is_another_catalogue(table):
    ergo("import_objects", table(rows(MATHS[:2])))
    knots = [f"Knot {number}" for number in range(60)]
    with pytest.raises(CommandError, match="2 of its ids"):
        ergo("import_objects", table(rows(knots)))
    assert "1 changed" in ergo("import_objects", table(rows([MATHS[0], *knots]))).out


def test_two_files_of_one_command_that_clash_save_nothing(table):
    with pytest.raises(CommandError, match=r"crafts\.csv"):
        ergo("import_objects", table(rows(MATHS)), table(rows(CRAFTS), "crafts.csv"))
    assert titles() == []


@pytest.mark.parametrize(
    ("before", "new_titles", "site"),
    [
        ("", [*CRAFTS[:3], *MATHS[3:]], ""),
        ("", CRAFTS[:3], ""),
        ("a", CRAFTS[:1], "b"),
        ("a", SPANISH, "a"),
        ("a", MATHS, "b"),
        ("", [f"Unit {n}: {title}" for n, title in enumerate(MATHS)], ""),
    ],
    ids=["a few", "only a few", "one row", "translated", "moved", "numbered"],
)
def test_corrections_go_through(table, before, new_titles, site):
    ergo("import_objects", table(rows(MATHS, before)))
    assert ergo("import_objects", table(rows(new_titles, site))).status == 0
    assert titles()[: len(new_titles)] == new_titles


def test_both_ways_out_work(table):
    ergo("import_objects", table(rows(MATHS)))
    ergo("import_objects", table(rows(CRAFTS)), "--repository", "Crafts")
    ergo("import_objects", table(rows(SPANISH)), "--replace")
    assert titles() == SPANISH + CRAFTS


def test_an_upload_stops_too_unless_it_is_meant_to_replace(admin, table):
    ergo("import_objects", table(rows(MATHS)))

    def send(**options):
        form = {"file": upload("crafts.csv", rows(CRAFTS)), **options}
        run = admin.post(Repository.objects.get().get_absolute_url(), form)["Location"]
        work()
        admin.post(f"{run}confirm/")
        work()
        return admin.get(run).text

    assert "another repository" in send()
    assert titles() == MATHS
    send(replaces="on")
    assert titles() == CRAFTS
