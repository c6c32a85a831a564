import shutil

import matplotlib as mpl
import numpy as np
import pytest

mpl.use("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")


@pytest.fixture(scope="session")
def rows():
    """Labels, probabilities with ties, weights and groups."""
    rng = np.random.default_rng(5)
    labels = rng.random(400) < 0.3
    scores = (1 / (1 + np.exp(1.4 - 1.6 * labels - rng.normal(size=400)))).round(2)
    return labels.astype(int), scores, rng.uniform(0.5, 3, 400), rng.choice(["a", "b", "c"], 400)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium)
        yield running
        running.close()


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails on any console message, error or further request."""
    faults, contexts = [], []

    def opened(path, **options):
        contexts.append(browser.new_context(**options))
        page, address = contexts[-1].new_page(), path.resolve().as_uri()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on PATH")
    from visual.firefox import running_firefox

    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as session:
        yield session


@pytest.fixture(
    params=["chromium", pytest.param("firefox", marks=pytest.mark.xdist_group("firefox"))]
)
def on_phone(request):
    """Opens a report on a narrow screen, in each browser in turn."""
    viewport = {"width": 390, "height": 760}
    if request.param == "chromium":
        visit = request.getfixturevalue("visit")
        yield lambda path: visit(path, viewport=viewport, has_touch=True)
        return
    session, pages = request.getfixturevalue("firefox"), []
    from visual.firefox import FirefoxPage

    def opened(path):
        pages.append(FirefoxPage(session, path.resolve().as_uri(), viewport))
        return pages[-1]

    yield opened
    for page in pages:
        page.close()
    faults, session.logged = session.logged, []
    assert not faults
