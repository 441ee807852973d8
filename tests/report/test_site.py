import csv
import re
import tempfile
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urldefrag

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from matplotlib.path import Path as Outline

from numerals import predict
from numerals.bench.run import benchmark
from numerals.io.corpus import load
from numerals.learning.annotate import annotate
from numerals.report import figures, geography
from numerals.report.addresses import slugs
from numerals.report.build import write_report
from numerals.typology.declared import base_name
from numerals.typology.features import Features
from numerals.typology.stats import stats

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}\\input{x}$_%#&^~"
HEADER = ["DOCULECT", "NUMBER", "FORM", "TOKENS", "MORPHEMES", "COGIDS"]
WORDS = [
    (1, "pi", "p i", "one", "1"),
    (2, "bat", "b a t", "two", "2"),
    (10, "kum", "k u m", "ten", "3"),
    (11, "kumpi", "k u m + p i", "ten one", "3 1"),
    (12, "kumbat", "k u m + b a t", "ten two", "3 2"),
    (20, "bagumu", "b a -/t + g/k u m u/-", "two ten", "2 3"),
]
ROWS = [
    *(("Plain", *word) for word in WORDS),
    *(("plain!", number, form, "", "", "") for number, form, *_ in WORDS),
    *(("../Faulty", *word) for word in WORDS[:-1]),
    ("../Faulty", 20, "bakum", "b a + k u m", "two ten", "2 3"),
    ("../Faulty", 3, MARKUP, "<b> x", "<i>gloss", "9"),
]
LANGUAGES = [
    ["ID", "Name", "Family", "Latitude", "Longitude", "Base"],
    ["Plain", "Plaín", "Some", 50, 10, "10"],
    ["plain!", "Bare", "Other", -20, 130, ""],
    ["../Faulty", MARKUP, "Some", 0, -60, "$x^<b>"],
]
FAULTY, BARE = slugs(["../Faulty", "plain!"]).values()
MODELS = ["affix", "lspe"]


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return path


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write(folder / "forms.csv", [HEADER, *ROWS])
    write(folder / "languages.csv", LANGUAGES)
    (folder / "LICENSE").write_text("Open Licence 1.0\n\nTerms")
    return folder


@pytest.fixture(scope="module")
def site(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    return write_report(data, out, models=MODELS, citation="Doe (2020) <b>").index.parent


def read(site, name):
    return html.fromstring((site / name).read_text("utf-8"))


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


def test_every_link_leads_to_a_file_and_anchor_of_the_site(site, data):
    pages = sorted(site.rglob("*.html"))
    assert [page.stem for page in pages] == ["index", FAULTY, "Plain", BARE]
    for page in pages:
        assert str(data) not in page.read_text("utf-8")
        for link in set(read(site, page).xpath("//@href | //@src")) - {"data:,"}:
            file, anchor = urldefrag(link)
            target = page.parent / file if file else page
            assert target.is_file() and not link.startswith("/"), link
            assert not anchor or read(site, target).xpath("//*[@id=$id]", id=anchor), link


def test_a_language_page_shows_the_annotation(site):
    page = read(site, "languages/Plain.html")
    assert len(page.xpath("//*[@id='pattern']//tr[count(td)=10]")) == 10
    assert texts(page, "//*[@id='pattern']//tr[3]/td[1]//i") == ["2", "10"]
    runs = page.xpath("//*[@id='n20']//a/span/*")
    assert [list(run.itertext()) for run in runs] == [
        *(["b a", "b a"], ["-", "t"]),
        *(["g", "k"], ["u m", "u m"], ["u", "-"]),
    ]
    assert [texts(row, "*") for row in page.xpath("//*[@id='m10']//tr")] == [
        ["k", "u", "m", "-", "underlying"],
        ["k", "u", "m", "-", "10–12"],
        ["g", "u", "m", "u", "20"],
    ]
    cuts = page.xpath("//*[@id='cuts']/details[1]//tr")
    assert [texts(row, "*")[:2] for row in cuts[-2:]] == [
        ["12 kum|bat", "kum|bat"],
        ["20 ba|gumu", "ba○gumu"],
    ]
    assert not page.find_class("inferred") and not page.find_class("notice")
    assert "Doe (2020) <b>" in page.text_content() and "Open Licence 1.0" in page.text_content()


def test_inferred_analyses_are_marked_and_not_scored(site):
    page = read(site, f"languages/{BARE}.html")
    assert len(page.xpath("//li[@class='inferred']")) == len(WORDS)
    assert texts(page, "//article/h3/span") == ["inferred"] * len(page.xpath("//article"))
    assert texts(page, "//h1/span") == ["inferred"] and not page.xpath("//*[@id='cuts']")
    assert (site / f"latex/{BARE}.tex").read_text("utf-8").count("(inferred analysis)") == len(
        WORDS
    )
    assert texts(read(site, "index.html"), "//a[@class='hollow']/title")[0].startswith("Bare")


def test_the_figures_are_those_of_stats_and_the_benchmark(site, data):
    index, results = read(site, "index.html"), benchmark(data, MODELS)
    for model in MODELS:
        cell = texts(index, f"//*[@id='models']//tr[th='{model}']/td")[0]
        assert cell.startswith(f"{results.f1(model):.2f} ")
    row = dict(
        zip(
            texts(index, "//*[@id='table']/thead//th"),
            texts(index, "//tr[@data-slug='Plain']/*"),
            strict=True,
        )
    )
    expected = next(record for record in stats(data) if record.language == "Plain")
    assert row["Forms"] == str(expected.forms)
    assert (row["Morphs"], row["Opacity"]) == (str(expected.morphs), f"{expected.opacity:.2f}")
    for name in ("map", "f1", "opacity"):
        assert (site / f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
        assert "<svg" in (site / f"figures/{name}.svg").read_text("utf-8")


def test_markup_stays_text_and_findings_stay_with_their_language(site):
    page = read(site, f"languages/{FAULTY}.html")
    assert texts(page, "//*[@id='n3']/bdi") == texts(page, "//h1/bdi") == [MARKUP]
    assert not page.xpath("//img") and not read(site, "index.html").xpath("//img[@onerror]")
    assert "underlying-conflict" in page.text_content()
    assert "underlying-conflict" not in read(site, "languages/Plain.html").text_content()
    assert r"\input" not in (site / f"latex/{FAULTY}.tex").read_text("utf-8")


def test_the_same_data_gives_the_same_bytes(site, data, tmp_path):
    write_report(data, tmp_path, models=MODELS, citation="Doe (2020) <b>")
    assert (tmp_path / ".numerals-report.json").read_text() == (
        site / ".numerals-report.json"
    ).read_text()


def test_one_bare_file_with_an_unreadable_row(cli, tmp_path):
    rows = [["NUMBER", "FORM", "TOKENS"], [1, "pi", ""], [2, "ba", "b + + a"], ["many", "lot", ""]]
    status, _, message = cli(
        "numerals", "report", write(tmp_path / "x.csv", rows), "--out", tmp_path
    )
    assert status == 1 and "x.csv:3" in message
    assert "There is no map" in read(tmp_path, "index.html").text_content()
    assert texts(read(tmp_path, "languages/x.html"), "//ol/li/bdi") == ["pi", "ba", "lot"]


def test_a_draft_is_shown_as_in_its_file_and_stays_inferred(tmp_path):
    bare = write(tmp_path / "x.csv", [HEADER[1:3], *(word[:2] for word in WORDS)])
    draft = annotate(bare)
    draft.write(tmp_path / "draft.tsv")
    write_report(tmp_path / "draft.tsv", tmp_path / "site")
    page = read(tmp_path / "site", "languages/x.html")
    assert texts(page, "//ol/li[@class='inferred']/p/span") == [row["FORMULA"] for row in draft]
    assert not (tmp_path / "site" / "figures").exists()


@pytest.mark.parametrize("number", ["2o", "many"])
def test_an_unreadable_number_in_a_bare_list_is_an_error(cli, table, tmp_path, caplog, number):
    path = table({1: "pi", number: "bakum"})
    status, _, message = cli("numerals", "report", path, "--out", tmp_path / "site")
    assert status == 1 and "list.tsv:3" in message + caplog.text


def test_predicted_words_are_marked_and_are_no_forms(table, regular, tmp_path):
    given = table({n: regular[n] for n in range(1, 36)})
    predict(given, numbers="36-38").write(tmp_path / "predicted.tsv")
    write_report(tmp_path, tmp_path / "site")
    page = read(tmp_path / "site", "languages/list.html")
    assert texts(page, "//p[@class='lead']") == ["35 forms · 3 predicted"]
    marked = page.xpath("//*[@id='pattern']//a[span/@class='predicted']/@href")
    assert marked == ["#n36", "#n37", "#n38"]
    assert "36" not in " ".join(texts(page, "//article//a"))


def test_a_page_states_the_rules_with_their_words(table, regular, tmp_path):
    write_report(table(regular), tmp_path / "site")
    rules = texts(read(tmp_path / "site", "languages/list.html"), "//*[@id='grammar']//tr")
    assert any('" ja "' in rule and "21–29" in rule for rule in rules)


def test_the_sample_is_marked_as_model_labelled(tmp_path):
    sample = load().restricted_to(range(1, 13))
    write_report(sample, tmp_path, models=["affix"])
    for path in [*tmp_path.rglob("*.html"), *tmp_path.rglob("*.tex"), *tmp_path.rglob("*.svg")]:
        assert re.search("[Mm]odel-labelled[.: ]", path.read_text("utf-8")), path


ODD_WORDS = st.tuples(
    st.sampled_from(["A", "B"]),
    st.sampled_from(["0", "1", "2", "10", "12", "20", "1000000", "", "many"]),
    st.sampled_from(["", "pi", "ba kum", "<b", "a, b"]),
    st.sampled_from(["", "p i", "-/ə", "b a + -/ə", "a/- + k u m", "+", "b a + k u m"]),
    st.sampled_from(["", "one", "two ten", "? ?"]),
    st.sampled_from(["", "1", "0 0", "1 2", "x"]),
)


@settings(max_examples=15)
@given(st.lists(ODD_WORDS, max_size=8))
def test_every_row_is_shown_however_odd(rows):
    rows = [("A", "1", "pi", "", "", ""), *rows]
    # Figures take most of the time, and do not show rows.
    with tempfile.TemporaryDirectory() as name, patch.object(figures, "figure_files", lambda _: {}):
        folder = Path(name)
        write_report(write(folder / "x.csv", [HEADER, *rows]), folder / "site", models=MODELS)
        shown = [read(folder, page).xpath("//ol/li") for page in folder.glob("site/languages/*")]
    assert sum(map(len, shown)) == sum(bool(form or tokens) for _, _, form, tokens, *_ in rows)


@pytest.mark.parametrize("declared", ["10;20", "20, 10", "Decimal/Vigesimal"])
def test_one_base_has_one_name(declared):
    assert base_name(declared) == "decimal-vigesimal"


def test_cities_are_on_land_and_oceans_are_not():
    def on_land(north, east):
        point = geography.place(Features("x", latitude=north, longitude=east))
        return any(Outline(ring).contains_point(point) for ring in geography.land())

    assert on_land(48.86, 2.35) and on_land(-23.7, 133.9) and on_land(19.4, -99.1)
    assert not on_land(0, -30) and not on_land(-30, 80)


def follow(page, link):
    """A click returns before the next page has run its scripts."""
    with page.expect_event("load"):
        page.click(link)


def test_in_a_browser(site, page, expect):
    names = page.locator("#table tbody tr:visible th")
    page.goto((site / "index.html").as_uri())
    page.click("#table th:has-text('Forms')")
    expect(names.last).to_have_text(MARKUP)
    page.click("#table th:has-text('Forms')")
    expect(names.first).to_have_text(MARKUP)
    page.fill("#search", "some PLAIN")
    expect(names).to_have_text(["Plaín"])
    expect(page.locator("#world a:visible")).to_have_count(1)
    page.click("[aria-label='Zoom in']")
    page.click("[aria-label='Zoom out']")
    follow(page, "#world a:visible use")
    expect(page.locator("h1 bdi")).to_have_text("Plaín")
    page.set_viewport_size({"width": 360, "height": 700})
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    assert page.errors == []
    assert all(request.startswith(site.as_uri()) for request in page.requests)


def test_the_view_is_in_the_address_and_survives_a_visit(site, page, expect):
    names, legend = page.locator("#table tbody tr:visible th"), page.locator(".legend li:visible")
    page.goto((site / "index.html").as_uri())
    page.select_option("#family", "Some")
    page.click("#table th:has-text('Forms')")
    page.click("#table th:has-text('Forms')")
    for back in (page.go_back, lambda: follow(page, "nav .home")):
        follow(page, "#table a:has-text('Plaín')")
        back()
        expect(page).to_have_url((site / "index.html").as_uri() + "?family=Some&sort=-forms")
        expect(names).to_have_text([MARKUP, "Plaín"])
        expect(legend).to_have_count(2)
    page.select_option("#base", "decimal")
    expect(names).to_have_text(["Plaín"])
    expect(legend).to_have_text(["decimal 1"])
    page.set_viewport_size({"width": 1024, "height": 700})
    assert page.eval_on_selector(".scroll", "box => box.scrollWidth <= box.clientWidth")
    assert page.errors == []


def test_a_reader_looks_up_any_number_of_a_long_list(page, expect, table, regular, tmp_path):
    def word(number):
        hundreds, rest = divmod(number, 100)
        return f"{regular[hundreds] + ' loxa' if hundreds else ''} {regular.get(rest, '')}".strip()

    words = {number: word(number) for number in range(1, 400)} | {399: MARKUP}
    write_report(table(words), tmp_path / "site")
    page.goto((tmp_path / "site/languages/list.html").as_uri())
    expect(page.locator("#listed li")).to_have_count(300)
    for number, parts in [(23, 4), (345, 6)]:
        page.fill("#number", str(number))
        expect(page.locator("#answer bdi")).to_have_text(word(number))
        expect(page.locator("#answer .inferred .morph")).to_have_count(parts)
    page.fill("#number", "745")
    expect(page.locator("#answer .predicted bdi")).to_have_text(word(745))
    expect(page.locator("#answer")).to_contain_text("predicted form")
    page.fill("#number", "399")
    expect(page.locator("#answer bdi")).to_have_text(MARKUP)
    page.fill("#number", "1,000,000")
    expect(page.locator("#lacking")).to_be_visible()
    expect(page.locator("#answer li")).to_have_count(0)
    page.click("#more")
    expect(page.locator("#listed li")).to_have_count(399)
    assert page.errors == []


def test_words_from_python_get_a_site(tmp_path):
    draft = annotate([(number, form) for number, form, *_ in WORDS])
    index = write_report(draft, tmp_path / "site", models=MODELS).index
    assert html.parse(index).findtext(".//h1") == "Numerals"
