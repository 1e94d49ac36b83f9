import pytest
from django.conf import settings

from portal.catalogue.models import LearningObject
from portal.courses.access import visible_objects
from portal.courses.editing import set_state
from portal.courses.models import Course
from tests.builders import add_student, browser_of, listed
from tests.files import pdf, upload, zipped

RESOURCES = {
    "page": ("webcontent", "wiki_content/page.html"),
    "link": ("imswl_xmlv1p1", "link.xml"),
    "key": ("webcontent", "wiki_content/key.html"),
    "quiz": ("imsqti_xmlv1p2/imscc_xmlv1p1/assessment", "quiz.xml"),
    "talk": ("imsdt_xmlv1p1", "talk.xml"),
    "tool": ("imsbasiclti_xmlv1p0", "tool.xml"),
    "sheet": ("webcontent", "web_resources/marks.exe"),
    "lost": ("webcontent", "../../etc/passwd"),
}


def item(name):
    return f'<item identifier="i-{name}" identifierref="{name}"><title>The {name}</title></item>'


def question(cardinality, condition):
    labels = "".join(
        f'<response_label ident="{n}"><material><mattext>{n}</mattext></material></response_label>'
        for n in "abc"
    )
    return f"""<item><presentation>
    <material><mattext>&lt;p&gt;Which?&lt;/p&gt;</mattext></material>
    <response_lid rcardinality="{cardinality}">
    <render_choice>{labels}</render_choice></response_lid>
    </presentation><resprocessing>
    <respcondition><conditionvar><varequal>c</varequal></conditionvar><setvar>0</setvar>
    </respcondition>
    <respcondition><conditionvar>{condition}</conditionvar><setvar>100</setvar></respcondition>
    </resprocessing></item>"""


RESOURCE = '<resource identifier="{}" type="{}"><file href="{}"/></resource>'
MANIFEST = f"""<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><lom><general><title><string>Tides</string></title></general></lom></metadata>
<organizations><organization><item identifier="root">
<item identifier="m1"><title>Week 1</title>
{item("page")}{item("link")}{item("key")}{item("quiz")}</item>
<item identifier="m2"><title>Week 2</title><item><title>Part</title>{item("talk")}</item>
{item("page")}{item("tool")}{item("sheet")}{item("lost")}</item>
</item></organization></organizations><resources>
{"".join(RESOURCE.format(name, *details) for name, details in RESOURCES.items())}
</resources></manifest>"""
SEVERAL = "<and><varequal>a</varequal><not><varequal>b</varequal></not><varequal>c</varequal></and>"
FILES = {
    "imsmanifest.xml": MANIFEST,
    "wiki_content/page.html": """<h2>High water</h2><script>alert(1)</script>
        <p>See <a href="%24IMS-CC-FILEBASE%24/tide%20table.pdf?canvas=1">the table</a>
        and <iframe src="https://a.test/film"></iframe></p>""",
    "wiki_content/key.html": '<meta name="workflow_state" content="unpublished"><p>Answers</p>',
    "web_resources/tide table.pdf": pdf(1),
    "web_resources/marks.exe": "MZ",
    "link.xml": '<webLink><title>L</title><url href="https://a.test/moon"/></webLink>',
    "talk.xml": "<topic><title>T</title><text>&lt;b&gt;Discuss&lt;/b&gt;</text></topic>",
    "tool.xml": "<cartridge_basiclti_link/>",
    "quiz.xml": f"""<questestinterop><assessment><section>
        {question("Single", "<varequal>b</varequal>")}{question("Multiple", SEVERAL)}
        <item><presentation><response_str/></presentation></item>
        </section></assessment></questestinterop>""",
}


def send(teacher, content):
    return browser_of(teacher).post("/courses/import/", {"file": upload("tides.imscc", content)})


@pytest.mark.parametrize("folder", ["", "Export/"])
def test_modules_become_lessons_and_what_is_left_out_is_said(teacher, folder):
    page = send(teacher, zipped({folder + name: data for name, data in FILES.items()}))
    course = Course.objects.get(title="Tides", state="draft", teachers=teacher)
    assert {str(one): [str(m) for m in one.materials.all()] for one in course.lessons.all()} == {
        "Week 1": ["The page", "the table", "The link", "The key"],
        "Week 2": ["The talk", "The page", "the table"],
    }
    text = LearningObject.objects.get(title="The page").text
    assert " ".join(text.split()) == "## High water See the table and <https://a.test/film>"
    questions = course.lessons.first().quizzes.get().questions
    assert [(one["text"], one["right"]) for one in questions] == [
        ("Which?", [1]),
        ("Which?", [0, 2]),
    ]
    assert {line.split("'")[1] for line in page.context["problems"]} == {
        *("The tool", "The sheet", "The lost", "The quiz", "The key")
    }


def test_its_objects_reach_only_its_own_students_once_it_is_published(teacher, student):
    send(teacher, zipped(FILES))
    course = Course.objects.get()
    course.students.add(student)
    assert not visible_objects(student).exists()
    set_state(teacher, course, Course.State.PUBLISHED)
    assert set(map(str, visible_objects(student))) == {
        "The page",
        "the table",
        "The link",
        "The talk",
    }
    assert len(listed(student)) == 4
    assert not visible_objects(add_student()).exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"junk", "tides.imscc is damaged"),
        (zipped({"a.txt": "a"}), "no imsmanifest.xml"),
        (zipped({"imsmanifest.xml": MANIFEST}), "nothing that Ergo can import"),
        (
            zipped(
                FILES
                | {
                    "imsmanifest.xml": MANIFEST.replace(
                        "</organization>", "<item/>" * 600 + "</organization>"
                    )
                }
            ),
            "at most 500 lessons",
        ),
    ],
    ids=["junk", "no manifest", "no files", "too many modules"],
)
def test_a_failure_says_why_and_leaves_nothing(teacher, content, cause):
    assert cause in send(teacher, content).text
    assert not Course.objects.exists()
    assert not LearningObject.objects.exists()
    assert not any(path.is_file() for path in (settings.ERGO_HOME / "files").rglob("*"))


def test_a_real_export_from_canvas_without_modules(teacher, shared):
    send(teacher, (shared / "formats/packages/cc11-canvas-gem-course.imscc").read_bytes())
    assert Course.objects.get().lessons.get().materials.count() == 3
