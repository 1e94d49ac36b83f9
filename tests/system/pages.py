"""Steps that several browser tests take."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def sign_in(browser, demo, username, password=None, **options):
    page = browser(**options)
    page.goto(demo.address)
    page.locator("[name=username]").fill(username)
    page.locator("[name=password]").fill(password or demo.passwords[username])
    page.keyboard.press("Enter")
    expect(page.locator("footer")).to_be_visible()
    return page


def titles(page):
    return page.locator(".card h3").all_inner_texts()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def barriers(page):
    """What axe finds, and whether the page scrolls sideways."""
    found = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    problems = [
        f"{page.url}: {violation['id']} at {node['target']}"
        for violation in found.response["violations"]
        for node in violation["nodes"]
    ]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return problems + [f"{page.url}: wider than the screen"] * is_too_wide
