"""What Canvas kept from students stays with teachers."""

import pytest

from portal.catalogue.models import LearningObject
from portal.courses.editing import set_state
from portal.courses.models import Course
from tests.builders import api_client, browser_of
from tests.files import zipped
from tests.portal.teaching.test_cartridges import question, send

LATER, EARLIER = "2999-06-01T09:00:00", "2001-06-01T09:00:00Z"
KEY = "web_resources/Staff/Keys/secret.txt"
RESOURCES = f"""
<resource identifier="page" type="webcontent"><file href="wiki_content/page.html"/></resource>
<resource identifier="key" type="webcontent"><file href="{KEY}"/></resource>
<resource identifier="task" type="associatedcontent" href="task/task.html">
  <file href="task/task.html"/><file href="task/assignment_settings.xml"/></resource>
<resource identifier="talk" type="imsdt_xmlv1p1">
  <file href="talk.xml"/><dependency identifierref="talk-meta"/></resource>
<resource identifier="talk-meta" type="associatedcontent"><file href="meta.xml"/></resource>
<resource identifier="quiz" type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment">
  <file href="quiz/qti.xml"/><dependency identifierref="quiz-meta"/></resource>
<resource identifier="quiz-meta" type="associatedcontent">
  <file href="quiz/assessment_meta.xml"/></resource>"""
LISTED = {"page": "Page", "key": "secret.txt", "task": "Task", "talk": "Talk", "quiz": "Exam"}
EVERYTHING = set(LISTED.values())


def cartridge(
    has_modules,
    page="",
    task="",
    talk="",
    quiz="",
    file="",
    folder="",
    module="",
    resources=RESOURCES,
):
    items = "".join(
        f'<item identifier="i-{name}" identifierref="{name}"><title>{title}</title></item>'
        for name, title in LISTED.items()
    )
    outline = f'<item identifier="m"><title>Week</title>{items}</item>' * has_modules
    return zipped(
        {
            "imsmanifest.xml": f"""<manifest><organizations><organization><item>{outline}</item>
                </organization></organizations><resources>{resources}</resources></manifest>""",
            "wiki_content/page.html": f"""<head><title>Page</title>{page}</head>
                <p>See <a href="$IMS-CC-FILEBASE$/staff/keys/secret.txt">secret.txt</a></p>""",
            KEY: "The answer is zebra.",
            "task/task.html": "<title>Task</title><p>Explain.</p>",
            "task/assignment_settings.xml": f"<assignment>{task}</assignment>",
            "talk.xml": "<topic><title>Talk</title><text>Discuss.</text></topic>",
            "meta.xml": f"<topicMeta>{talk}</topicMeta>",
            "quiz/qti.xml": f"""<questestinterop><assessment title="Exam">
                {question("Single", "<varequal>b</varequal>")}</assessment></questestinterop>""",
            "quiz/assessment_meta.xml": f"<quiz>{quiz}</quiz>",
            "course_settings/files_meta.xml": f"""<fileMeta>
                <folders><folder path="Staff">{folder}</folder></folders>
                <files><file identifier="key">{file}</file></files></fileMeta>""",
            "course_settings/module_meta.xml": f"""<modules>
                <module identifier="m">{module}</module></modules>""",
        }
    )


def shown_to(student, teacher):
    course = Course.objects.get()
    course.students.add(student)
    set_state(teacher, course, "published")
    (lesson,) = api_client(student).get(f"/api/v1/courses/{course.pk}/").json()["lessons"]
    things = [*(one["object"] for one in lesson["materials"]), *lesson["quizzes"]]
    return {one["title"] for one in things}


UNPUBLISHED = "<workflow_state>unpublished</workflow_state>"
UNLOCKS = f"<unlock_at>{LATER}</unlock_at>"


@pytest.mark.parametrize("has_modules", [False, True])
@pytest.mark.parametrize(
    ("part", "setting", "withheld"),
    [
        ("quiz", "<available>false</available>", "Exam"),
        ("quiz", f"<assignment>{UNPUBLISHED}</assignment>", "Exam"),
        ("quiz", UNLOCKS, "Exam"),
        ("task", UNPUBLISHED, "Task"),
        ("task", UNLOCKS, "Task"),
        ("task", "<unlock_at>next term</unlock_at>", "Task"),
        ("talk", UNPUBLISHED, "Talk"),
        ("talk", f"<delayed_post_at>{LATER}</delayed_post_at>", "Talk"),
        ("page", f'<meta name="unlock_at" content="{LATER}">', "Page"),
        ("file", "<locked>true</locked>", "secret.txt"),
        ("file", "<hidden>true</hidden>", "secret.txt"),
        ("file", UNLOCKS, "secret.txt"),
        ("file", f"<lock_at>{EARLIER}</lock_at>", "secret.txt"),
        ("folder", "<locked>true</locked>", "secret.txt"),
        ("folder", UNLOCKS, "secret.txt"),
    ],
)
def test_students_do_not_get_what_was_withheld(
    teacher, student, has_modules, part, setting, withheld
):
    report = send(teacher, cartridge(has_modules, **{part: setting})).context["problems"]
    # Without modules, only its page leads to the file.
    attached = {"secret.txt"} if withheld == "Page" and not has_modules else set()
    assert shown_to(student, teacher) == EVERYTHING - {withheld} - attached
    assert any(withheld in line for line in report)


def test_a_link_from_a_published_page_does_not_open_a_file_for_instructors(teacher, student):
    resources = RESOURCES.replace('identifier="key"', 'identifier="key" intendeduse="lessonplan"')
    send(teacher, cartridge(True, resources=resources))
    assert shown_to(student, teacher) == EVERYTHING - {"secret.txt"}


def test_a_link_from_a_published_page_does_not_open_a_file_that_its_module_withholds(
    teacher, student
):
    send(teacher, cartridge(True, module=f'<item identifier="i-key">{UNPUBLISHED}</item>'))
    assert shown_to(student, teacher) == EVERYTHING - {"secret.txt"}


def test_what_was_open_stays_open(teacher, student):
    opened = f"<unlock_at>{EARLIER}</unlock_at><locked>false</locked>"
    settings = dict.fromkeys(("task", "file", "folder", "module"), opened)
    quiz = "<available>true</available><unlock_at/>"
    send(teacher, cartridge(True, quiz=quiz, **settings))
    assert shown_to(student, teacher) == EVERYTHING


def test_a_module_that_opens_later_is_closed_and_the_report_gives_its_date(teacher, student):
    report = send(teacher, cartridge(True, module=UNLOCKS)).context["problems"]
    assert shown_to(student, teacher) == set()
    assert all(
        any(title in line and "2999-06-01" in line for line in report) for title in EVERYTHING
    )


def test_teachers_keep_a_locked_file_and_students_cannot_find_it(teacher, student):
    send(teacher, cartridge(True, file="<locked>true</locked>"))
    shown_to(student, teacher)
    key = LearningObject.objects.filter(text__contains="zebra").first()
    for person, may in ((teacher, True), (student, False)):
        assert bool(api_client(person).get("/api/v1/objects/?q=zebra").json()["results"]) == may
        assert ("zebra" in browser_of(person).get(key.get_absolute_url()).text) == may
