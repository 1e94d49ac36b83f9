import pytest
from django.test import Client

from portal.accounts.models import Role, User
from portal.accounts.people import create_person
from tests.builders import add_course, api_client, browser_of
from tests.files import upload
from tests.forms import Browser

CLEAN = "username,name,group\ns1,Ñu Uno,Red\ns2,Dos Dos,Blue\n"


@pytest.fixture
def course(teacher):
    return add_course(teacher, [])


def preview(course, content, name="class.csv"):
    client = browser_of(course.teachers.first())
    return client.post(f"/courses/{course.pk}/people/roster/", {"file": upload(name, content)})


def enrol(course, content):
    client = browser_of(course.teachers.first())
    rows = preview(course, content).context["rows"]
    return client.post(f"/courses/{course.pk}/people/roster/", {"rows": rows}, follow=True)


def class_of(course):
    return sorted(
        course.enrolments.values_list("student__username", "student__name", "group__name")
    )


def reset(person, course, student):
    form = {"action": "reset", "student": student.pk, "confirmed": 1}
    page = browser_of(person).post(f"/courses/{course.pk}/people/students/", form, follow=True)
    return page.context.get("new_passwords")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "3B\n\nUsuario;Nombre;Apellidos;Grupo\r\ns1;Ñu;Uno;Red\r\n;;;\ns2;Dos;Dos;Blue".encode(
            "cp1252"
        ),
        "EMAIL\tFirst Name\tSurname\tSection\n s1 \tÑu\tUno\tRed\ns2\tDos\tDos\tBlue\n".encode(
            "utf-16"
        ),
        "Name,Surname,Login,Class\nÑu,Uno,s1,Red\nDos,Dos,s2,Blue\n",
    ],
)
def test_a_roster_as_people_save_it_enrols_after_a_dry_run(course, content):
    assert "New account" in preview(course, content).text
    assert User.objects.count() == 1
    new_passwords = enrol(course, content).context["new_passwords"]
    assert class_of(course) == [("s1", "Ñu Uno", "Red"), ("s2", "Dos Dos", "Blue")]
    form = {"username": "s1", "password": new_passwords[0].password}
    assert Client().post("/accounts/login/", form)["Location"] == "/welcome/"


def test_importing_again_updates_and_removes_nobody(course):
    enrol(course, CLEAN)
    passwords = set(User.objects.values_list("password", flat=True))
    assert {step.outcome for step in preview(course, CLEAN).context["steps"]} == {"keep"}
    enrol(course, "username,name,group\nS1,Ñu Uno Tres,BLUE\n")
    assert class_of(course) == [("s1", "Ñu Uno Tres", "Blue"), ("s2", "Dos Dos", "Blue")]
    assert set(User.objects.values_list("password", flat=True)) == passwords


def test_each_bad_row_is_named_and_the_rest_go_in(course):
    create_person("taken", Role.STUDENT, "Someone Else")
    content = "username,name\nok,A\n,B\nOK,C\nteacher,D\ntaken,Other Pupil\nx,E,F\n"
    page = preview(course, content)
    assert {step.row.number: step.problem[:28] for step in page.context["steps"]} == {
        2: "",
        3: "it has no username",
        4: "row 2 has the same username",
        5: "this username is not a stude",
        6: "this username belongs to som",
    }
    assert "class.csv, row 7: more cells" in page.text
    assert "Someone Else" not in page.text
    enrol(course, content)
    assert class_of(course) == [("ok", "A", None)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "name\nA\n", "a.csv has no column"),
        ("a.csv", "username\n", "no students"),
        ("a.xlsx", "junk", "a.xlsx is damaged"),
        ("a.csv", "username\n" + "\n".join(map(str, range(10_001))), "at most 10000"),
    ],
    ids=["no username", "empty", "damaged", "too long"],
)
def test_an_unusable_file_says_why(course, name, content, cause):
    page = preview(course, content, name)
    assert cause in page.text
    assert "/tmp" not in page.text


def test_a_teacher_resets_only_what_their_roster_created(course, teacher, student):
    enrol(course, f"username,name\nmade,\n{student.username},A New Name\n")
    made = User.objects.get(username="made")
    token = api_client(made)
    (new_password,) = reset(teacher, course, made)
    assert User.objects.get(pk=made.pk).check_password(new_password.password)
    assert token.get("/api/v1/me/").status_code == 401

    assert not reset(teacher, course, student)
    assert User.objects.get(pk=student.pk).name == ""
    other = add_course(create_person("colleague", Role.TEACHER), [])
    enrol(other, "username\nmade\n")
    assert not reset(other.teachers.get(), other, made)
    assert reset(create_person("admin", Role.ADMIN), course, student)

    User.objects.filter(pk=made.pk).update(role=Role.ADMIN)
    assert not reset(teacher, course, made)


def test_a_second_roster_never_merges_two_people(course):
    enrol(course, "Name,Surname,Username\nMartina,Martin,1\n")
    steps = preview(course, "Username,Name\n1,Julia Martin\nTotal: 1 student,\n").context["steps"]
    assert [step.outcome for step in steps] == ["refuse"] * 2
    assert class_of(course) == [("1", "Martina Martin", None)]


def test_sending_a_reset_again_keeps_the_printed_password(course, teacher):
    enrol(course, "Username\nM.Martin@School.test\n")
    browser = Browser(teacher)
    form = browser.form(f"/courses/{course.pk}/people/", "Reset passwords")
    question = form.fill(student=course.students.get().pk).send()
    first, second = browser.form(question, "Reset passwords").send_twice()
    (new_password,) = first.context["new_passwords"]
    assert new_password.password in second.text
    assert Client().login(username="m.martin@school.test", password=new_password.password)
