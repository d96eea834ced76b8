"""Fixtures that the whole suite shares, and the rule that CI skips nothing."""

import gc
import os
import shutil

import pytest

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    """CI installs every tool, so it may lack only the public data sets, which are not ours."""
    is_forbidden = report.skipped and os.environ.get("KENZAN_FORBID_SKIPS")
    if is_forbidden and "KENZAN_DATA" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"unexpected skip: {report.longrepr}"
    return report


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """Otherwise each full collection walks every test and kernel so far: 5% of the suite's time."""
    gc.freeze()


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright holds the thread's event loop, so it lasts only one module."""
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        pytest.skip("no browser: install Chromium, so that `chromium` is on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens a file offline. A script's error, or a request for anything else, fails the test."""
    contexts, faults = [], []

    def open_page(path, **device):
        contexts.append(browser.new_context(offline=True, **device))
        page, own = contexts[-1].new_page(), (path.as_uri(), "data:", "blob:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
