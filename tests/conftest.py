import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings
from playwright.async_api import async_playwright, expect

# A bar appears only when work is slow, so no test's output may hold one.
os.environ["TQDM_DISABLE"] = "1"

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def models_folder(tmp_path_factory, monkeypatch):
    """No test serves or changes the models that this machine has learned."""
    folder = tmp_path_factory.mktemp("models")
    monkeypatch.setenv("CLOZEBOT_MODELS_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The evaluation data that may lie beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared beside the checkout")
    return folder


@pytest.fixture
async def browser_page():
    """A tab in Chromium. A script error or a request to another host fails the test."""
    chromium = os.environ.get("CLOZEBOT_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no chromium on PATH, and CLOZEBOT_CHROMIUM is not set")
    faults = []

    def note_outside(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 1280, "height": 860})
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", note_outside)
        page.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        yield page
        await browser.close()
    assert faults == []
