"""Double clicks, ended sessions and lost connections, in a real browser."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.files import pdf
from tests.system.installation import Installation
from tests.system.pages import barriers, file, follow, press, sign_in

pytestmark = pytest.mark.one_database

SCHOOL = """
import sys
sys.path.append({root!r})
from tests.builders import *
from tests.files import pdf, stored
teacher, student = create_person("teacher", "teacher"), create_person("student", "student")
for person in (teacher, student):
    person.set_password("a long phrase")
    person.save()
objects = [add_object(f"Topic {{n}}", "Maths", requires=[f"Topic {{n - 1}}"]) for n in range(30)]
book = add_object("Book", format="application/pdf", file=stored(pdf(60)))
teach(add_course(teacher, [student], ["Maths"]), book)
set_profile(student, ["Maths"])
for obj in objects[:20]:
    student.goals.create(object=obj)
"""
EDITOR, QUEUE = "courses/1/edit/1/", "courses/1/queue/"


@pytest.fixture(scope="module")
def school(tmp_path_factory, request):
    installation = Installation(tmp_path_factory.mktemp("school"))
    installation.output("create_user", "admin")
    installation.value("1", SCHOOL.format(root=str(request.config.rootpath)))
    installation.output("rebuild")
    with installation.serving("serve") as running:
        yield running


@pytest.fixture
def visit(browser, school):
    def open_page(username, address="", **options):
        page = sign_in(browser, school, username, "a long phrase", width=1280, **options)
        page.goto(school.address + address)
        return page

    return open_page


def double_click(page, button, gap=250):
    """Slowly enough for the page to change under the pointer."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count), page.mouse.up(click_count=count)
        page.wait_for_timeout(gap)
    page.wait_for_load_state("networkidle")


def decided(page):
    # Without scripts, the second click may follow a link on the page that the first one loaded.
    page.goto(urljoin(page.url, f"/{QUEUE}"))
    return page.locator("#undo li").count()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_double_click_approves_one_card_and_undoes_one_action(visit, has_scripts):
    page = visit("teacher", QUEUE, java_script_enabled=has_scripts)
    before = decided(page)
    for more in (1, 2):
        double_click(page, page.locator("#suggestions [value=approve]").first)
        assert decided(page) == before + more
    double_click(page, page.locator("#undo-last"))
    assert decided(page) == before + 1


def test_a_failed_decision_says_so_and_its_card_comes_back(visit):
    page = visit("teacher", QUEUE)
    first = page.locator(f"#{page.locator('#suggestions > li').first.get_attribute('id')}")
    page.route("**/decide/", lambda route: route.abort())
    page.keyboard.press("a")
    expect(page.get_by_role("alert").filter(has_text="did not answer")).to_be_in_viewport()
    expect(first).to_be_visible()


def test_keeping_a_path_at_the_limit_of_goals_says_why_not(visit):
    page = visit("student", "paths/explore/")
    press(page, "Surprise me")
    page.get_by_role("button", name="Keep as a goal").last.click()
    expect(page.get_by_text("There are 20 goals already")).to_be_in_viewport()


def test_a_bookmark_after_the_session_ended_leads_through_signing_in(visit, school):
    page = visit("student", "library/")
    page.context.clear_cookies(name="sessionid")
    page.locator(".save").first.click()
    page.wait_for_url("**/login/**")
    page.get_by_label("Username").fill("student")
    page.get_by_label("Password").fill("a long phrase")
    press(page, "Sign in")
    expect(page).to_have_url(f"{school.address}library/")
    expect(page.get_by_text("not saved yet")).to_be_visible()


def test_lesson_text_outlasts_adding_a_file_and_leaving_asks_first(visit):
    page = visit("teacher", EDITOR)
    page.get_by_label("Text").fill("Half written")
    page.get_by_text("Add a link or a file").click()
    page.get_by_label("Or a file").set_input_files(file("Notes.pdf", pdf(1)))
    press(page, "Next")
    press(page, "Save")
    expect(page.get_by_label("Text")).to_have_value("Half written")

    page.get_by_role("button", name="Remove Notes").click()
    expect(page.get_by_role("dialog")).to_contain_text("Notes")
    assert barriers(page) == []
    page.get_by_role("dialog").get_by_role("button").click()
    expect(page.locator("#materials")).not_to_contain_text("Notes")
    expect(page.get_by_label("Text")).to_have_value("Half written")

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.get_by_role("link", name="Library").click(no_wait_after=True)
    page.wait_for_timeout(500)
    assert asked == ["beforeunload"]


def test_a_double_click_in_a_dialog_does_not_reach_the_page_beneath(visit):
    page = visit("teacher", EDITOR)
    page.get_by_role("button", name="Remove").last.click()
    page.evaluate("""() => {
        window.clicksBeneath = 0;
        const count = ({ target }) => target.closest("dialog") || clicksBeneath++;
        document.addEventListener("click", count);
    }""")
    with page.expect_response("**/materials/"):
        page.get_by_role("dialog").get_by_role("button").dblclick()
    assert page.evaluate("clicksBeneath") == 0


def test_typed_text_outlasts_a_swap_of_the_page_around_it(visit):
    page = visit("teacher", "courses/1/edit/")
    page.get_by_label("Title").fill("Next week")
    with page.expect_response("**/edit/"):
        page.get_by_role("button", name="Move down").first.click()
    page.wait_for_load_state("networkidle")
    expect(page.get_by_label("Title")).to_have_value("Next week")


@pytest.mark.parametrize(("number", "detour"), [(30, "header"), (2, "#marks"), (59, "footer")])
def test_a_books_place_outlasts_a_scroll_to_the_menu_or_the_bookmark(visit, number, detour):
    page = visit("student", "library/?q=book")
    follow(page, "Book")
    sheet = page.get_by_alt_text(f"Page {number} of 60")
    sheet.evaluate("sheet => sheet.scrollIntoView()")
    page.wait_for_timeout(2200)
    for _flick in range(5):
        page.locator(detour).evaluate("part => scrollBy(0, part.getBoundingClientRect().top / 2)")
        page.wait_for_timeout(50)
    page.locator(detour).evaluate("part => part.scrollIntoView()")
    with page.expect_response("**/progress/"):
        page.wait_for_timeout(100)
    page.goto(page.url)
    press(page, "Continue where you left off")
    expect(sheet).to_be_in_viewport()
