"""Ergo in another site's frame, in a browser that blocks third-party cookies."""

import pytest
from playwright.sync_api import expect

from tests.server import serving
from tests.system.pages import follow, press, sign_in
from tests.system.platform import Platform

LAUNCH, DEEP_LINK = "LtiResourceLinkRequest", "LtiDeepLinkingRequest"


@pytest.fixture
def platform(browser, demo, settings):
    settings.PLATFORM_NAME = "LMS"
    platform, page = Platform(), sign_in(browser, demo, "admin", width=1280)
    with serving(platform) as port:
        platform.address = f"http://localhost:{port}"
        page.goto(f"{demo.address}manage/connections/")
        follow(page, "Register a platform")
        platform.tool = page.locator("dd code").all_inner_texts()
        details = {
            "name": "LMS",
            "client_id": "ergo",
            "deployments": "1",
            **dict.fromkeys(("address", "issuer"), platform.address),
            "authorization_url": f"{platform.address}/auth",
            "keys_url": f"http://127.0.0.1:{port}/keys",
        }
        for name, value in details.items():
            page.locator(f"[name={name}]").fill(value)
        press(page, "Save")
        expect(page.get_by_text("The platform is saved.")).to_be_visible()
        yield platform


def visit(browser, platform, role, message=LAUNCH):
    page = browser(width=1280)
    page.goto(f"{platform.address}/course?role={role}&message={message}")
    return page, page.frame_locator("iframe")


def test_a_launch_and_a_deep_link_work_in_a_frame(browser, platform):
    page, frame = visit(browser, platform, "staff")
    expect(frame.locator("h1")).to_have_text("Review suggestions")
    keeps_ordinary_cookies = """() => {
        document.cookie = "ordinary=1; SameSite=None; Secure"
        return document.cookie.includes("ordinary")
    }"""
    assert not page.frames[1].evaluate(keeps_ordinary_cookies)

    _page, frame = visit(browser, platform, "staff", DEEP_LINK)
    frame.get_by_role("searchbox").fill("abacus")
    frame.get_by_role("searchbox").press("Enter")
    press(frame, "Place Abacus")
    expect(frame.get_by_role("heading")).to_have_text("Placed Abacus")

    _page, frame = visit(browser, platform, "student")
    expect(frame.locator("h1")).to_have_text("Abacus")
    frame.locator(".save").first.click()
    expect(frame.locator(".save").first).to_have_attribute("aria-pressed", "true")


def test_without_https_a_launch_moves_to_a_window_of_its_own(browser, platform):
    platform.tool = [address.replace("127.0.0.1", "ergo.test") for address in platform.tool]
    page, frame = visit(browser, platform, "student")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new tab").click()
    expect(opened.value.locator("h1")).to_have_text("Computing")
