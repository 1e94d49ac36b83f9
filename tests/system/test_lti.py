"""Ergo in another site's frame, in a browser that blocks third-party cookies."""

import pytest
from playwright.sync_api import expect

from tests.server import serving
from tests.system.conftest import CHROMIUM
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


@pytest.fixture
def strict(chromium, tmp_path):
    """Only a profile of its own takes the setting that blocks third-party cookies."""
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text('{"profile": {"cookie_controls_mode": 1}}')
    with chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=CHROMIUM, args=["--host-resolver-rules=MAP *.test 127.0.0.1"]
    ) as context:
        yield context


def visit(strict, platform, role, message=LAUNCH):
    page = strict.new_page()
    page.goto(f"{platform.address}/course?role={role}&message={message}")
    return page, page.frame_locator("iframe")


def test_a_launch_and_a_deep_link_work_in_a_frame(strict, platform):
    page, frame = visit(strict, platform, "staff")
    expect(frame.locator("h1")).to_have_text("Review suggestions")
    keeps_ordinary_cookies = """() => {
        document.cookie = "probe=1; SameSite=None; Secure"
        return document.cookie.includes("probe")
    }"""
    assert not page.frames[1].evaluate(keeps_ordinary_cookies)

    _page, frame = visit(strict, platform, "staff", DEEP_LINK)
    frame.get_by_role("searchbox").fill("abacus")
    frame.get_by_role("searchbox").press("Enter")
    press(frame, "Place Abacus")
    expect(frame.get_by_role("heading")).to_have_text("Placed Abacus")

    _page, frame = visit(strict, platform, "student")
    expect(frame.locator("h1")).to_have_text("Abacus")
    frame.locator(".save").first.click()
    expect(frame.locator(".save").first).to_have_attribute("aria-pressed", "true")


def test_without_https_a_launch_moves_to_a_window_of_its_own(strict, platform):
    platform.tool = [address.replace("127.0.0.1", "ergo.test") for address in platform.tool]
    page, frame = visit(strict, platform, "student")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new tab").click()
    expect(opened.value.locator("h1")).to_have_text("Computing")
