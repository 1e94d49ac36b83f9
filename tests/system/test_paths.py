from playwright.sync_api import expect

from tests.system.pages import barriers, follow, press, sign_in


def test_a_student_sets_a_goal_and_explores(browser, demo):
    page = sign_in(browser, demo, "student")
    follow(page, "Paths")
    page.get_by_role("searchbox").fill("von Neumann architecture")
    page.keyboard.press("Enter")
    press(page, "Set as a goal Von Neumann architecture")
    steps = page.locator(".steps h2")
    expect(steps.last).to_have_text("Von Neumann architecture")
    first, second, *rest = steps.all_inner_texts()
    expect(page.locator(".drawing circle")).to_have_count(len(rest) + 2)
    press(page, f"I know this {first}")
    expect(steps.first).to_have_text(second)
    assert barriers(page) == []
    follow(page, "Home")
    expect(page.locator(".card", has_text="next step towards the goal")).to_contain_text(second)

    follow(page, "Paths")
    follow(page, "Explore")
    page.get_by_role("searchbox").fill("abacus")
    page.keyboard.press("Enter")
    follow(page, "Abacus")
    page.locator(".steps a").first.click()
    press(page, "Explore from here")
    expect(page.locator("#paths .drawing")).to_have_count(8)
    for number, path in enumerate(page.locator("#paths > li").all()):
        path.get_by_label("5" if number < 2 else "1", exact=True).check()
    page.get_by_role("button", name="Keep as a goal").first.click()
    expect(page.get_by_role("link", name="now one of your goals")).to_be_visible()
    press(page, "Show the next round")
    expect(page.get_by_role("heading", name="Your favourites so far")).to_be_visible()
    assert barriers(page) == []
    follow(page, "Explore")
    page.get_by_role("link", name="Round 2").click()
    expect(page.locator("#paths > li")).to_have_count(8)
