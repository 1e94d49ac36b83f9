"""Each role's first hour. Axe checks the pages that only such a walk reaches."""

import re

import pytest
from playwright.sync_api import expect

from tests.files import SUBRIP, pdf, wav
from tests.system.pages import barriers, file, follow, press, sign_in, titles

pytestmark = pytest.mark.parametrize(
    "screen",
    [{"width": 360, "color_scheme": "dark"}, {"width": 1280, "color_scheme": "light"}],
    ids=["phone", "desktop"],
)


def heading(page):
    return page.get_by_role("heading", level=1)


def add_own_file(page, name, content):
    press(page, "Add a link or a file of your own")
    page.get_by_label("Or a file").set_input_files(file(name, content))
    press(page, "Next")
    expect(page.get_by_label("Who can see it")).to_be_visible()
    if name.endswith(".wav"):
        page.get_by_label("Language of the captions").fill("English")
        page.get_by_label("WebVTT").set_input_files(file("hum.srt", SUBRIP.encode()))
        press(page, "Add the captions")
        expect(page.get_by_text("The captions are saved.")).to_be_visible()
    press(page, "Save")
    expect(page.locator("#materials")).to_contain_text(name[:-4])


def build_course(page, title):
    follow(page, "New course")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Subjects").fill("Mathematics | Programming")
    press(page, "Create the course")
    page.get_by_label("Title").fill("Ciphers")
    press(page, "Add the lesson")
    page.get_by_role("searchbox").fill("caesar cipher python")
    page.keyboard.press("Enter")
    press(page, "Add Crack a Caesar cipher with Python")
    expect(page.locator("#materials")).to_contain_text("Crack a Caesar")
    add_own_file(page, "Hum.wav", wav(8))
    add_own_file(page, "Handout.pdf", pdf(4))
    press(page, "Add a quiz")
    page.get_by_label("Title").fill("Shifts")
    page.get_by_label("Question").first.fill("A, shifted by 1?")
    page.get_by_label("Answers").first.fill("* B\nZ")
    press(page, "Save")
    follow(page, "Lessons")
    press(page, "Publish")
    return page.locator("#code").inner_text()


def enrol_class(page, prefix):
    follow(page, "Import a roster")
    rows = "".join(f"{prefix}-{n};Pupil {n};{'AB'[n % 2]}\n" for n in range(120))
    roster = f"Usuario;Nombre;Grupo\n{rows}teacher;;\n".encode()
    page.get_by_label("File").set_input_files(file("class.csv", roster))
    press(page, "Preview")
    expect(page.get_by_role("row").nth(1)).to_contain_text("not a student's")
    assert barriers(page) == []
    press(page, "Import it")
    expect(page.locator(".new-passwords li")).to_have_count(120)
    return page.locator(".new-passwords code").all_inner_texts()[:2]


def judge_by_keyboard(page):
    follow(page, "Suggestions")
    first = titles(page)[:3]
    page.keyboard.type("rau")
    expect(page.locator("#undo li")).to_have_count(1)
    expect(page.locator("#suggestions")).to_contain_text(first[1])
    page.keyboard.type("aar" * 6 + "aa")
    expect(page.get_by_text("Page 1 of 3")).to_be_visible()
    expect(page.locator("#coverage")).to_contain_text("120 of 120")
    page.keyboard.type("pFor Friday")
    pinned = page.locator("#suggestions > li:focus-within h3").inner_text()
    page.keyboard.press("Enter")
    expect(page.locator("#undo")).to_contain_text("For Friday")
    return first[0], pinned


def study_media(browser, demo, account, screen):
    page = sign_in(browser, demo, *account, **screen)
    press(page, "Skip for now")
    page.locator(".chips .strong").click()
    course = page.url
    follow(page, "Hum")
    page.locator("audio").press("Space")
    expect(page.locator("#cue")).to_contain_text("A quiet hum")
    page.wait_for_timeout(1500)
    with page.expect_response("**/progress/"):
        page.locator("audio").press("Space")
    assert barriers(page) == []

    elsewhere = sign_in(browser, demo, *account, **screen)
    elsewhere.get_by_role("region", name="Continue").get_by_role("link", name="Hum").click()
    elsewhere.wait_for_load_state()
    while not elsewhere.evaluate("document.querySelector('audio').readyState"):
        elsewhere.wait_for_timeout(50)
    assert 1 < elsewhere.evaluate("document.querySelector('audio').currentTime") < 8

    page.goto(course)
    follow(page, "Handout")
    assert barriers(page) == []
    page.get_by_alt_text("Page 3 of 4").evaluate("sheet => sheet.scrollIntoView()")
    with page.expect_response("**/progress/"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    elsewhere.goto(page.url)
    press(elsewhere, "Continue where you left off")
    expect(elsewhere.get_by_alt_text("Page 3 of 4")).to_be_in_viewport()


def join_and_study(page, address, code, username):
    page.goto(address)
    follow(page, "New here? Join with a course code")
    for label, text in (
        ("Course code", code.lower()),
        ("Your name", "Joiner"),
        ("Username", username),
    ):
        page.get_by_label(label).fill(text)
    for box in page.locator("[type=password]").all():
        box.fill("a long phrase")
    press(page, "Join")
    for label in ("English", "Science", "Hands-on", "20 min"):
        page.get_by_label(label, exact=True).check()
    press(page, "Show me my list")
    expect(page.locator("main")).to_contain_text("Science, one of your interests")

    dismissed = titles(page)[1]
    page.locator(".menu summary").nth(1).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert dismissed not in titles(page)
    assert barriers(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=dismissed, exact=True)).to_be_visible()

    page.locator(".chips .strong").click()
    follow(page, "Shifts")
    page.get_by_label("Z").check()
    press(page, "Check my answers")
    expect(heading(page)).to_have_text("Not quite yet")
    assert barriers(page) == []
    follow(page, "Home")
    expect(page.locator("main")).to_contain_text("quiz “Shifts”, and this is a prerequisite")


def test_an_admin_a_teacher_and_two_students(browser, demo, screen):
    tag = f"w{screen['width']}"
    admin = sign_in(browser, demo, "admin", **screen)
    follow(admin, "Manage")
    follow(admin, "Add a person")
    admin.get_by_label("Username").fill(f"{tag}-teacher")
    admin.get_by_label("Teacher").check()
    press(admin, "Create the account")
    expect(heading(admin)).to_have_text("Sign-ins")
    assert barriers(admin) == []

    teacher = sign_in(
        browser, demo, *admin.locator(".new-passwords code").all_inner_texts(), **screen
    )
    code = build_course(teacher, f"Codes {tag}")
    account = enrol_class(teacher, tag)
    rejected, pinned = judge_by_keyboard(teacher)

    study_media(browser, demo, account, screen)
    student = browser(**screen)
    join_and_study(student, demo.address, code, f"{tag}-joiner")
    expect(student.locator(".card").first).to_contain_text(
        re.compile(f"{re.escape(pinned)}.*For Friday", re.S)
    )
    assert rejected not in titles(student)

    follow(teacher, "Progress")
    expect(teacher.get_by_role("region", name="Stuck")).to_contain_text(
        "not passed the quiz “Shifts”"
    )
    follow(teacher, "Joiner")
    teacher.get_by_role("searchbox").fill(rejected)
    teacher.keyboard.press("Enter")
    teacher.get_by_role("region", name="Why not").get_by_role("link").first.click()
    expect(teacher.locator("#answer")).to_contain_text("Your teacher rejected it")

    follow(admin, "Audit log")
    expect(admin.locator("main")).to_contain_text("Viewed as a student · Joiner")
