from portal.accounts.models import User
from portal.core.models import AuditEntry, Job
from tests.builders import (
    add_course,
    add_object,
    api_client,
    browser_of,
    crowd_opens,
    ergo,
    opens,
    rebuild,
)


def logged():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def test_an_admin_creates_promotes_suspends_and_resets(admin):
    form = {"username": "pat", "name": "", "role": "student"}
    (new_password,) = admin.post("/manage/people/new/", form).context["new_passwords"]
    person = User.objects.get(username="pat")
    assert person.check_password(new_password.password)
    assert "is taken" in admin.post("/manage/people/new/", form | {"username": "PAT"}).text

    url, session, token = f"/manage/people/{person.pk}/", browser_of(person), api_client(person)
    admin.post(url, {"reset": 1})
    assert (session.get("/").status_code, token.get("/api/v1/me/").status_code) == (302, 401)
    admin.post(url, form | {"role": "teacher"})
    person.refresh_from_db()
    assert (person.role, person.is_active) == ("teacher", False)
    assert logged() == ["person created", "password reset", "role changed", "person suspended"]
    assert len(admin.get("/manage/audit/?q=pat&action=role+changed").context["page"]) == 1


def test_admins_cannot_remove_themselves(admin):
    url = f"/manage/people/{User.objects.get().pk}/"
    for form in ({"erase": 1}, {"role": "student", "is_active": "on"}, {"role": "admin"}):
        page = admin.post(url, {"username": "admin", **form}, follow=True)
        assert "cannot remove your own" in page.text
    assert User.objects.get().is_admin


def test_erasing_an_account_leaves_no_row_and_no_name_in_the_log(admin, teacher):
    ergo("create_user", "leaver", "--name", "A Leaver")
    leaver = User.objects.get(username="leaver")
    course = add_course(teacher, [leaver])
    opens(leaver, add_object("sets"))
    browser_of(teacher).get(f"/courses/{course.pk}/people/{leaver.pk}/")
    assert "A Leaver" in admin.get("/manage/audit/").text
    admin.post(f"/manage/people/{leaver.pk}/", {"erase": 1})
    assert not leaver.events.exists()
    assert "leaver" not in admin.get("/manage/audit/").text.lower()
    assert logged() == ["person created", "course created", "viewed as", "person erased"]


def test_settings_apply_and_are_logged(admin, client):
    admin.post("/manage/settings/", {"name": "Hill School", "inactive_days": 14})
    page = client.get("/accounts/login/").text
    assert "Hill School" in page
    assert "/join/" not in page
    assert logged() == ["setting changed"] * 2


def test_jobs_clusters_and_partitions_are_shown(admin):
    for topic, kind in (("Art", "video/mp4"), ("Maths", "text/html")):
        objects = [add_object(f"{topic} {n}", topic, format=kind) for n in range(20)]
        crowd_opens(4, *objects[:6])
    rebuild()
    Job.objects.create(name="harvest", state="failed", error="The source is gone.")
    assert "The source is gone." in admin.get("/manage/jobs/?failed").text
    shown = admin.get("/manage/groups/").context
    assert {(one.name, one.size) for one in shown["clusters"]} == {("videos", 20), ("readings", 20)}
    assert {name for one in shown["partitions"] for name in one.name.split(", ")} == {
        "Art",
        "Maths",
    }
