import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_zero import render

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
STORY = "太郎は昨日買った本を読んだ。花子に貸した。"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    return browser.new_page(viewport={"width": 360, "height": 640}, offline=True)


def test_pointing_or_tabbing_lights_the_antecedent(page, annotate):
    page.set_content(render(annotate(STORY, ("貸した", "ga", "太郎"), ("貸した", "wo", "本", 0.4))))
    assert "⟦昨日買った⟧" in page.inner_text(".text")
    page.keyboard.press("Tab")
    assert page.locator(".lit").all_inner_texts() == ["太郎"]
    page.hover(".unsure")
    assert page.locator(".lit").all_inner_texts() == ["本"]
    assert "本を 貸した (wo 40%)" in page.inner_text("#detail")


def test_an_article_fits_a_phone(page, nlp):
    page.set_content(render(nlp(STORY * 20 + "https://a.example/" + "x" * 200)))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text(page, nlp):
    attack = "<script>window.ran=1</script>\"><img src=x onerror='window.ran=1'>"
    page.set_content(render(nlp(f"{attack}は本を買った。読んだ。"), title=attack))
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.inner_text("h2") == attack


def test_jupyter_gets_a_working_frame(page, annotate):
    page.set_content(render(annotate(STORY, ("貸した", "ga", "太郎")))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator(".zero").hover()
    assert frame.locator(".lit").inner_text() == "太郎"
