"""The report as a reader meets it: in a real browser, from file://."""

import re

import pytest
from browser import firefox
from reader import HOSTILE, hostile_run
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.model.run import read_study
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.rendering import write_report

pytest.importorskip("selenium")
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

TABLE = "#made_up-every-row ~ .scroll"
RESULTS = "reports/html/made_up.results.html"
VARIANT, SIZE, RATE = 0, 1, 2
CUT_CHARTS = """[...document.querySelectorAll(".panels svg, .ladder")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth).length"""


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """The made-up run, and one recorded study for a page of real size."""
    recorded = [read_study(path) for path in sorted(ROOT.glob("reports/recorded/*/*.json.gz"))[:1]]
    folder = tmp_path_factory.mktemp("a folder with späces")
    write_report(
        Project(folder), [DisplayedRun(run, "recorded") for run in [hostile_run(), *recorded]], []
    )
    return Workplace(folder)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def page(browser, place):
    browser.open(place / RESULTS)
    return browser


@pytest.fixture
def study(browser, place):
    browser.open(place / "reports/html/made_up.html")
    return browser


def column(page, index):
    """What a reader can see of it."""
    return page.value(
        f"""[...document.querySelectorAll("{TABLE} tbody tr:not([hidden])")]
        .map((row) => row.cells[{index}])
        .map((cell) => getComputedStyle(cell).color === "rgba(0, 0, 0, 0)" ? ""
         : cell.firstChild.textContent)"""
    )


def heading(page, index):
    return page.find(f"{TABLE} th:nth-child({index + 1})")


def centred(page, element):
    page.value("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", element)
    return element


def tip(page):
    """Its text, if all of it is in the window."""
    return page.value(
        """((tip, box = tip.getBoundingClientRect()) => !tip.hidden && box.left >= 0
        && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight
        && tip.textContent)(arguments[0])""",
        page.find("#tip"),
    )


def test_the_watch_on_errors_and_requests_sees_them(browser, tmp_path):
    (tmp_path / "bad.html").write_text(
        f'<img src="{browser.dead_end}/x.png"><script>console.error("a"); missing()</script>'
    )
    browser.open(tmp_path / "bad.html")
    WebDriverWait(browser, 20, 0.05).until(lambda b: len(b.errors) == 2 and b.remote_requests)
    assert browser.remote_requests == [f"{browser.dead_end}/x.png"]


def test_every_page_loads_whole_with_no_error_request_or_sideways_scroll(browser, place):
    assert place.bad_links() == []
    pages = sorted(place.folder.glob("reports/html/*.html"))
    assert len(pages) >= 2
    for path in pages:
        browser.open(path, width=380)
        browser.value("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        broken = browser.value(
            "[...document.images].filter((i) => !i.naturalWidth).map((i) => i.src)"
        )
        root = "document.documentElement"
        overflow = browser.value(f"{root}.scrollWidth - {root}.clientWidth")
        found = (browser.errors, browser.remote_requests, broken, overflow)
        assert found == ([], [], [], 0), path.name
        assert browser.value("innerWidth") == 380
        assert browser.value(CUT_CHARTS) == 0, path.name


def test_the_claims_page_is_linked_from_every_page_if_there_is_one(place):
    pages = {name: text for name, text in place.report().items() if name.endswith(".html")}
    linking = {name for name, text in pages.items() if b'href="claims.html"' in text}
    assert linking == (pages.keys() if "claims.html" in pages else set())


def test_a_page_opens_with_its_answer_and_a_ladder_whose_bars_lead_to_their_steps(study):
    assert "For 1 GiB, the fastest step is 01 b" in study.find("h1 + *").text
    assert study.find(".ladder").rect["y"] < 600
    study.find(".ladder .baseline svg").click()
    WebDriverWait(study, 20, 0.05).until(lambda b: b.find(":target ~ *").is_displayed())
    assert study.value("document.querySelector(':target').closest('details').open")


def test_the_answer_the_ladder_and_the_steps_follow_the_chosen_case(study):
    def shown():
        parts = [".answer", "[data-case]:not([hidden]) .ladder", ".step-summary"]
        return [study.find(part).text for part in parts]

    assert all("9.00" in text for text in shown()[1:])
    study.find(".cases button:nth-child(2)").click()
    assert "For 512 B" in shown()[0]
    assert all("0.0256" in text and "9.00" not in text for text in shown()[1:])
    study.find(".chooser option").click()
    assert "For 1 GiB" in shown()[0]


def test_the_contents_and_a_wide_tables_headings_and_first_column_stay_in_view(browser, place):
    browser.open(place / "reports/html/made_up.sweep-default.html", width=380)
    box = centred(browser, browser.find(".scroll"))
    browser.value("[arguments[0].style.height = '9rem', arguments[0].scrollTo(200, 50)]", box)
    assert browser.value("arguments[0].scrollLeft * arguments[0].scrollTop * scrollY", box) > 0

    def edge(selector, side):
        return browser.value(f"arguments[0].getBoundingClientRect().{side}", browser.find(selector))

    assert edge(".scroll td", "left") == pytest.approx(edge(".scroll", "left"), abs=2)
    assert edge(".scroll thead", "top") == pytest.approx(edge(".scroll", "top"), abs=2)
    assert edge(".contents", "top") == 0


def test_the_longest_pages_keep_to_their_screens(browser, place):
    study = sorted(ROOT.glob("reports/recorded/*/*.json.gz"))[0].name.removesuffix(".json.gz")
    for name, screens in {"index": 2, study: 8, f"{study}.sweep-default": 3}.items():
        browser.open(place / f"reports/html/{name}.html", width=1440)
        assert browser.value("document.documentElement.scrollHeight") <= 900 * screens, name


def test_published_values_have_one_column_that_holds_a_value_and_its_unit(browser, tmp_path):
    run = read_study(ROOT / "reports/recorded/h100/salsa20.json.gz")
    write_report(Project(tmp_path), [DisplayedRun(run, "recorded")], [])
    browser.open(tmp_path / "reports/html/claims.html")
    lines = browser.value(
        """[...document.querySelectorAll(".theirs")]
        .filter((each) => each.textContent.endsWith("/s"))
        .map((each) => each.offsetHeight / parseFloat(getComputedStyle(each).lineHeight))"""
    )
    assert {round(count) for count in lines} == {1}
    widths = browser.value("[...document.querySelectorAll('.theirs')].map((e) => e.offsetWidth)")
    assert len(set(widths)) == 1


def test_numbers_sort_by_value_with_the_absent_last(page):
    before = column(page, RATE)
    for descending in (False, True):
        heading(page, RATE).click()
        *rates, last = column(page, RATE)
        values = [float(each.replace(",", "")) for each in rates]
        assert (values, last) == (sorted(values, reverse=descending), "skipped")
    assert max(values) > 1000
    heading(page, RATE).click()
    assert column(page, RATE) == before


def test_sizes_sort_by_keyboard_and_repeated_labels_come_back(page):
    assert "" in column(page, VARIANT)
    heading(page, SIZE).find_element("tag name", "button").send_keys(Keys.ENTER)
    sizes = list(dict.fromkeys(column(page, SIZE)))
    assert sizes == ["512 B", "4 KiB", "64 KiB", "1 MiB", "64 MiB", "1 GiB"]
    assert heading(page, SIZE).get_attribute("aria-sort") == "ascending"
    assert "" not in column(page, VARIANT)


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("01_b 4 kib", [("01 b", "4 KiB")]),
        ("1174", [("01 b", "1 GiB")]),
        ("1,174", [("01 b", "1 GiB")]),
        ("=1+1 64MiB", [("=1+1", "64 MiB")]),
        ("converge", [("00 a", "512 B")]),
        ("nothing (", []),
    ],
)
def test_a_filter_keeps_the_lines_with_all_its_words(page, query, lines):
    page.find("#made_up-every-row ~ .filter input").send_keys(query)
    assert list(zip(column(page, VARIANT), column(page, SIZE), strict=True)) == lines
    assert page.find("#made_up-every-row ~ .filter output").text == f"{len(lines)} of 36 lines"
    assert page.errors == []


def test_downloads_follow_the_sort_and_the_filter(page, place):
    def download(suffix):
        link = page.find(f"#made_up-every-row ~ figcaption a[download$='.{suffix}']")
        script = "fetch(arguments[0].href).then((each) => each.text()).then(arguments[1])"
        return page.driver.execute_async_script(script, link)

    def scheme_is(scheme):
        link = page.find("#made_up-every-row ~ figcaption a")
        WebDriverWait(page, 20, 0.05).until(lambda _: link.get_attribute("href").startswith(scheme))

    field = page.find("#made_up-every-row ~ .filter input")
    field.send_keys("01_b mib")
    scheme_is("blob:")
    for _ in range(2):
        heading(page, RATE).click()
    header, *whole = place.read("reports/html/tables/made_up-every-row.csv").splitlines()
    assert download("csv").splitlines() == [header, whole[10], whole[9]]
    for suffix in ("md", "tex"):
        assert re.findall(r"\d+.[KMG]iB", download(suffix).replace("~", " ")) == ["64 MiB", "1 MiB"]
    assert download("tex").count(r"\begin{tabular}{") == download("tex").count(r"\bottomrule") == 1
    field.send_keys(Keys.BACKSPACE * 8)
    heading(page, RATE).click()
    scheme_is("file:")


def test_a_term_explains_itself_by_hover_focus_and_touch(browser, place):
    browser.open(place / RESULTS, width=380)
    term = centred(browser, browser.find("#made_up-every-row + p .term"))
    assert (term.text, tip(browser)) == ("MIO throttle", False)

    def touch():
        finger = ActionBuilder(browser.driver, mouse=PointerInput("touch", "finger"), duration=0)
        finger.pointer_action.move_to(term).pointer_down().pointer_up()
        finger.perform()

    def focus():
        term.send_keys(Keys.SHIFT)

    for ask in (focus, touch, ActionChains(browser.driver, 0).move_to_element(term).perform):
        ask()
        assert tip(browser).startswith("MIO throttle: A stall.")
        ActionChains(browser.driver).send_keys(Keys.ESCAPE).perform()
        assert not tip(browser)


def test_a_flagged_cell_explains_itself_outside_its_scrolling_box(browser, place):
    browser.open(place / RESULTS, width=380)
    mark = centred(browser, browser.find(f"{TABLE} sup"))
    ActionChains(browser.driver, 0).move_to_element(mark).perform()
    assert "95% interval" in tip(browser) and "did not converge: The interval" in tip(browser)
    assert browser.find("#tip").find_element("xpath", "..").tag_name == "body"


def test_hostile_words_stay_text_in_pages_and_charts(page, place):
    assert page.find("h1 a").text == " ".join(HOSTILE)
    assert set(column(page, VARIANT)) >= set(HOSTILE)
    assert page.value("[window.ran, document.scripts.length]") == [None, 3]
    assert set(
        page.value("[...document.querySelectorAll('text')].map((e) => e.textContent)")
    ) >= set(HOSTILE)
    page.open(place / "reports/html/figures/made_up-sweep-default-throughput-over-size.svg")
    texts = page.value("[...document.querySelectorAll('text')].map((each) => each.textContent)")
    assert set(texts) >= set(HOSTILE)
    assert page.value("[window.ran, document.querySelector('script')]") == [None, None]
