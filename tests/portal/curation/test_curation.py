import pytest

from portal.accounts.models import User
from portal.catalogue.models import LearningObject, Repository, Subject
from portal.catalogue.subjects import SubjectTree
from portal.curation.models import TagChange
from portal.profiles.models import Interest
from tests.builders import (
    add_course,
    add_object,
    browser_of,
    ergo,
    set_profile,
    subject,
    teach,
    work,
)
from tests.files import upload
from tests.forms import Browser

PDF = b"%PDF-1.7\n" + bytes(100)


def paths(obj):
    return sorted(SubjectTree.load().written(s.pk) for s in obj.subjects.all())


def add_file(teacher, name, content):
    return browser_of(teacher).post("/manage/resources/new/", {"file": upload(name, content)})


def test_an_upload_is_hidden_until_its_form_is_saved(teacher, student):
    form = add_file(teacher, "../Long_division.html", PDF)["Location"]
    obj = LearningObject.objects.get()
    assert (obj.title, obj.format, obj.size) == ("Long division", "application/pdf", len(PDF))
    assert browser_of(student).get(f"/objects/{obj.pk}/open/").status_code == 404
    add_object("other", "Maths > Golden ratio")
    answers = {
        "description": "On the #goldenratio and #shells, in #ff0000",
        "subjects": "Art > Clay",
        "learning_time": "15",
    }
    browser_of(teacher).post(form, {"title": "Division", "visibility": "everyone", **answers})
    obj.refresh_from_db()
    assert (obj.learning_time, paths(obj)) == (
        900,
        ["Art > Clay", "Maths > Golden ratio", "shells"],
    )
    file = browser_of(student).get(f"/objects/{obj.pk}/open/", follow=True)
    assert (file["Content-Type"], b"".join(file.streaming_content)) == ("application/pdf", PDF)


def test_markdown_becomes_a_hosted_lesson_and_a_page_is_refused(teacher):
    add_file(teacher, "notes.md", "# Ángulos\r\nMide **uno**.".encode("cp1252"))
    assert "Upload a video" in add_file(teacher, "a.png", b"<svg onload='alert(1)'/>").text
    assert list(LearningObject.objects.values_list("title", "text")) == [
        ("Ángulos", "Mide **uno**.")
    ]


def test_an_oversized_upload_is_refused_unread(teacher, student):
    for person, size in ((teacher, 2 * 10**9), (student, 10**7)):
        assert browser_of(person).post("/profile/", CONTENT_LENGTH=size).status_code == 413


def filled(obj, **answers):
    """What a browser sends for the edit form, less its token."""
    editor = Browser(User.objects.exclude(role="student").get())
    values = editor.form(f"/manage/resources/{obj.pk}/", "Save").fill(**answers).values
    return {name: own for name, own in values.items() if name != "csrfmiddlewaretoken"}


def test_saving_the_form_untouched_changes_nothing(admin):
    odd = {"language": "elvish", "difficulty": "odd", "types": ["odd"], "learning_time": 61}
    obj = add_object(
        "x", "A > B|C", keywords=["a; b", "c"], text="a\n\nb", description="#1 of\ntwo", **odd
    )
    before = LearningObject.objects.values().get()
    assert admin.post(f"/manage/resources/{obj.pk}/", filled(obj)).status_code == 302
    assert LearningObject.objects.values().get() == before | {"revision": before["revision"] + 1}


def test_a_form_opened_before_an_import_keeps_what_the_import_changed(admin, table):
    ergo("import_objects", table("id,title,description,subjects\na,A,old,Art\n"))
    obj = LearningObject.objects.get()
    answers = filled(obj, title="Mended")
    ergo("import_objects", table("id,title,description,subjects\na,A,new,Clay\n"))
    admin.post(f"/manage/resources/{obj.pk}/", answers)
    obj.refresh_from_db()
    assert (obj.title, obj.description, paths(obj)) == ("Mended", "new", ["Clay"])
    assert obj.overridden == {"title": "A"}


def test_an_older_export_leaves_a_teachers_edits(teacher, table):
    add_file(teacher, "notes.md", b"# Angles\nOld")
    obj, export = LearningObject.objects.get(), table(ergo("export_objects").out, "all.jsonl")
    browser_of(teacher).post(f"/manage/resources/{obj.pk}/", filled(obj, text="New"))
    ergo("import_objects", export)
    assert LearningObject.objects.get().text == "New"


def test_a_repository_is_harvested_at_least_yearly(admin):
    page = admin.post("/manage/repositories/new/", {"name": "A", "harvest_days": 10**10})
    assert "harvest_days" in page.context["form"].errors


def test_an_upload_is_a_dry_run_first(admin):
    repository = Repository.objects.create(name="Files")
    file = upload("my list.csv", b"title,size\nSets,1\nGraphs,big\n")
    run = admin.post(repository.get_absolute_url(), {"file": file})["Location"]
    work()
    assert "Refused: my_list.csv, row 3" in admin.get(run).text
    assert not LearningObject.objects.exists()
    admin.post(f"{run}confirm/")
    work()
    assert repository.learning_objects.get().title == "Sets"


def test_disabling_a_repository_first_names_the_courses_that_use_it(admin, teacher, student):
    obj, course = add_object("sets"), add_course(teacher, [student])
    add_course(teacher, [])
    teach(course, obj)
    url = f"/manage/repositories/{obj.repository_id}/switch/"
    assert list(admin.get(url).context["courses"]) == [course]
    admin.post(url)
    assert browser_of(student).get(obj.get_absolute_url()).status_code == 404


def test_bulk_tagging_survives_an_import_and_undo_restores_exactly(admin, table):
    file = table("title,subjects\nSets,Maths\nMore sets,Logic\nClay,Art\n")
    ergo("import_objects", file)
    sets, more, clay = LearningObject.objects.order_by("pk")
    admin.post("/manage/resources/?q=sets", {"subject": "logic", "every": "on", "add": 1})
    admin.post("/manage/resources/", {"subject": "Art", "object": [clay.pk], "remove": 1})
    assert "3 unchanged" in ergo("import_objects", file).out
    assert [paths(obj) for obj in (sets, more, clay)] == [["Logic", "Maths"], ["Logic"], []]
    for change in TagChange.objects.all():
        admin.post(f"/manage/resources/undo/{change.pk}/")
    assert [paths(obj) for obj in (sets, more, clay)] == [["Maths"], ["Logic"], ["Art"]]
    assert not LearningObject.objects.exclude(overridden={}).exists()


def test_a_move_and_a_merge_carry_everything_and_survive_an_import(admin, table, student, teacher):
    file = table("title,subjects\nA,Math > Sets\nB,Maths > Sets|Math\nC,Logic > Proof\n")
    ergo("import_objects", file)
    set_profile(student, ["Math", "Maths"])
    course = add_course(teacher, [], ["Math > Sets"])
    admin.post(f"/manage/subjects/{subject('Math')}/", {"merge": 1, "into": "maths"})
    admin.post(f"/manage/subjects/{subject('Logic')}/", {"name": "Reasoning", "parent": "Maths"})
    assert "3 unchanged" in ergo("import_objects", file).out
    assert [paths(obj) for obj in LearningObject.objects.order_by("pk")] == [
        ["Maths > Sets"],
        ["Maths", "Maths > Sets"],
        ["Maths > Reasoning > Proof"],
    ]
    assert (Subject.objects.count(), paths(course)) == (4, ["Maths > Sets"])
    assert Interest.objects.get().subject.synonyms == ["Math"]
    choices = admin.get("/manage/complete-subject/", {"subjects": "Art | pro"}).context["choices"]
    assert choices == ["Art | Maths > Reasoning > Proof"]


def test_a_chain_of_renames_and_merges_survives_an_import(admin, table):
    file = table("title,subjects\nA,Science > Physics\nB,Nature\n")
    ergo("import_objects", file)
    for path, form in (
        ("Science", {"name": "Sciences"}),
        ("Sciences > Physics", {"name": "Matter", "parent": "Sciences"}),
        ("Sciences", {"merge": 1, "into": "Nature"}),
    ):
        admin.post(f"/manage/subjects/{subject(path)}/", form)
    assert "2 unchanged" in ergo("import_objects", file).out
    assert paths(LearningObject.objects.get(title="A")) == ["Nature > Matter"]


def test_after_a_merge_neither_undo_nor_restore_loses_a_subject(admin):
    tagged, edited = add_object("a", "Mathematics"), add_object("b", "Maths")
    admin.post("/manage/resources/", {"subject": "Maths", "object": [tagged.pk], "add": 1})
    admin.post(f"/manage/resources/{edited.pk}/", filled(edited, subjects="Art"))
    change = TagChange.objects.get()
    admin.post(f"/manage/subjects/{subject('Maths')}/", {"merge": 1, "into": "Mathematics"})
    admin.post(f"/manage/resources/undo/{change.pk}/")
    admin.post(f"/manage/resources/{edited.pk}/", filled(edited, restore="subjects"))
    assert paths(tagged) == paths(edited) == ["Mathematics"]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"name": "A", "parent": "A > B"}, "cannot go under itself"),
        ({"name": "c"}, "Merge the two instead"),
        ({"merge": 1, "into": "A > B"}, "cannot merge into itself"),
        ({"merge": 1, "into": "Z"}, "There is no subject"),
    ],
)
def test_an_edit_that_would_break_the_tree_is_refused(admin, form, message):
    obj = add_object("x", "A > B|C")
    assert message in admin.post(f"/manage/subjects/{subject('A')}/", form).text
    assert paths(obj) == ["A > B", "C"]


def test_suggested_subjects_are_accepted_or_rejected_for_good(admin):
    for number in range(4):
        add_object(f"Glazing clay pots {number}", "Ceramics")
        add_object(f"Solving linear equations {number}", "Algebra")
    obj = add_object("Firing clay pots")

    def guesses():
        admin.post("/manage/suggestions/")
        work()
        return [
            guess
            for _obj, own in admin.get("/manage/suggestions/").context["rows"]
            for guess, _ in own
        ]

    best, other = guesses()
    assert (best.subject.name, paths(obj)) == ("Ceramics", [])
    admin.post(f"/manage/suggestions/{other.pk}/", {"answer": "reject"})
    (best,) = guesses()
    admin.post(f"/manage/suggestions/{best.pk}/", {"answer": "accept"})
    assert (paths(obj), guesses()) == (["Ceramics"], [])
