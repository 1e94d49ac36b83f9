import pytest
from playwright.sync_api import expect

from tests import server as oai
from tests.system.pages import sign_in, titles

COURSE = "From beads to the internet"


@pytest.mark.parametrize("installation", ["servers"], indirect=True)
def test_a_student_rates_and_a_teacher_approves_on_postgresql_and_redis(browser, installation):
    with installation.serving("demo") as demo:
        student = sign_in(browser, demo, "student")
        before = titles(student)
        reason = student.locator(".card .reason").first.inner_text()
        student.get_by_role("link", name="Why this?").first.click()
        expect(student.get_by_role("region", name="For", exact=True)).to_contain_text(reason)
        expect(student.get_by_role("img", name="diagram")).to_be_visible()
        student.get_by_role("link", name="Go to it").click()
        student.get_by_role("button", name="5 out of 5").click()
        expect(student.locator("#reaction")).to_contain_text("You rated it 5 out of 5.")
        student.get_by_role("link", name="See your new list").click()
        expect(student.locator("main")).to_contain_text(f"“{before[0]}”, which you rated highly")
        assert len(titles(student.get_by_role("region", name="For you"))) == 10
        assert before[0] not in titles(student)

        teacher = sign_in(browser, demo, "teacher")
        teacher.get_by_role("link", name=f"Review suggestions {COURSE}").click()
        expect(teacher.get_by_role("heading", name="Waiting for you")).to_be_visible()
        approved, rejected = titles(teacher)[:2]
        student.get_by_role("link", name=COURSE).click()
        suggestions = student.get_by_role("region", name="Approved suggestions")
        expect(suggestions.get_by_role("link", name=approved, exact=True)).to_have_count(0)
        for action, title in (("Approve", approved), ("Reject", rejected)):
            teacher.get_by_role("button", name=f"{action} {title}", exact=True).click()
            expect(teacher.get_by_role("region", name="Decided")).to_contain_text(title)
        student.reload()
        assert approved in titles(student)
        assert rejected not in titles(student)


def test_a_newcomer_needs_no_javascript(browser, demo):
    page = sign_in(browser, demo, "newcomer", java_script_enabled=False)
    page.get_by_role("link", name="Profile").click()
    page.get_by_label("Chemistry").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".card").first).to_contain_text("Chemistry, one of your interests")
    first = titles(page)[0]
    page.get_by_text("Not for me").first.click()
    page.get_by_role("button", name="I know this").click()
    assert first not in titles(page)
    page.locator(".card h3 a").first.click()
    page.request.get(f"{page.url}open/", max_redirects=0)  # Its link, without leaving for the web.
    page.get_by_role("button", name="Mark as finished").click()
    expect(page.locator("#reaction")).to_contain_text("Finished")


def test_an_admin_edits_the_rules_and_has_the_worker_compare_the_methods(browser, demo):
    page = sign_in(browser, demo, "admin")
    page.get_by_role("link", name="Manage").click()
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="Edit the rules").click()
    page.get_by_label("The program").fill("support recent <- updated weight 1")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("region", name="Preview")).to_contain_text("drops out")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("table")).to_contain_text("if it is under five years old")
    page.get_by_role("button", name="Revert to this").click()
    expect(page.get_by_role("table")).to_contain_text("What learners opened next")
    page.get_by_role("link", name="Accuracy").click()
    page.get_by_role("button", name="Run the comparison").click()
    expect(page.get_by_role("img", name="bar chart")).to_have_count(3)


def test_an_admin_harvests_and_a_student_finds_the_result(browser, demo, source):
    source.answers = [oai.page(oai.record("a", "Álgebra de Boole para relojeros"))]
    page = sign_in(browser, demo, "admin")
    page.get_by_role("link", name="Manage").click()
    page.get_by_role("link", name="Repositories").click()
    page.get_by_role("link", name="Add a repository").click()
    page.get_by_label("Name").fill("Clocks")
    page.get_by_label("OAI-PMH address").fill(source.url)
    page.get_by_role("button", name="Test and preview").click()
    expect(page.get_by_role("region", name="Preview")).to_contain_text("relojeros")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Harvest now").click()
    expect(page.locator("#run")).to_contain_text("Done.")

    student = sign_in(browser, demo, "newcomer")
    student.get_by_role("link", name="Library").click()
    student.get_by_role("searchbox").fill("algibra relojero")
    student.get_by_role("button", name="Search").click()
    expect(student.locator(".card h3")).to_have_text(["Álgebra de Boole para relojeros"])
