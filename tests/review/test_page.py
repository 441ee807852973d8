"""The page in Chromium, by real clicks and keys."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from numerals.review.document import Document

expect = pytest.importorskip("playwright.sync_api").expect

# A shell starts its background jobs, and so perhaps these tests, deaf to Ctrl-C.
COMMAND = """
import signal
from numerals.cli.main import numerals
signal.signal(signal.SIGINT, signal.default_int_handler)
raise SystemExit(numerals())
"""


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def press(page, *keys):
    """Like a reader, wait after each key until the page is up to date."""
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def cell(page, text):
    return page.get_by_role("gridcell", name=text, exact=True)


def saved(page, what):
    expect(page.locator("#status")).to_have_text(f"Saved: {what}")
    settled(page)


@contextmanager
def withheld(page, call):
    """The server hears the page's next such call only at the end of the block."""
    held = []

    def arrival():
        while not held:
            page.evaluate("new Promise(requestAnimationFrame)")
        return held[0]

    page.route(f"**/call/{call}", lambda route: held.append(route), times=1)
    yield arrival
    arrival().continue_()


@pytest.fixture
def opened(page, serve):
    def start(path, at_cell=""):
        page.goto(serve(path).url)
        settled(page)
        if at_cell:
            press(page, "t")
            cell(page, at_cell).click()

    yield start
    assert page.errors == []


def test_the_command_serves_a_page_that_one_key_answers(page, table, words, read):
    path = table(words)
    command = [sys.executable, "-c", COMMAND, "edit", path, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            page.goto(url := process.stdout.readline().decode().strip())
            settled(page)
            for done, key in enumerate(["Enter", "2"], 1):
                expect(page.locator("#effects")).to_contain_text("This answer changes")
                number = page.inner_text("#number")
                parts = page.locator(".option").nth(done - 1).locator(".morph").all_inner_texts()
                press(page, key)
                expect(page.locator("#doubt")).to_contain_text(f"{done} of 39 reviewed")
                expect(page.locator("#number")).not_to_have_text(number)
                row = read(path)[int(number) - 1]
                assert (row["CONFIDENCE"], len(row["COGIDS"].split())) == ("1", len(parts))
            press(page, "Control+z")
            expect(page.locator("#number")).to_have_text(number)
            assert page.errors == []
        finally:
            process.send_signal(signal.SIGINT)
        assert f"Undone: answer for {number}\n" in process.stderr.read().decode()
    assert process.returncode == 0
    assert {urlsplit(request).netloc for request in page.requests} == {urlsplit(url).netloc}
    expect(page.locator("#trouble")).to_contain_text("numerals edit has stopped")


def test_the_next_question_does_not_wait_for_the_save(page, opened, table, words, read):
    opened(path := table(words))
    first = page.inner_text("#number")
    with withheld(page, "answer"):
        page.keyboard.press("Enter")
        expect(page.locator("#changed")).to_contain_text("Saving…")
        second = page.inner_text("#number")
        page.keyboard.press("Enter")
    settled(page)
    answered = [row["NUMBER"] for row in read(path) if row["CONFIDENCE"] == "1"]
    assert answered == sorted([first, second], key=int)


def test_an_answer_that_cannot_be_saved_is_asked_again(page, opened, table, words, monkeypatch):
    def refuse(*_):
        raise OSError("the disk is full")

    opened(table(words))
    monkeypatch.setattr(Document, "save", refuse)
    number = page.inner_text("#number")
    press(page, "Enter")
    expect(page.locator("#trouble")).to_contain_text("The disk is full")
    expect(page.locator("#number")).to_have_text(number)
    expect(page.locator("#changed")).to_be_hidden()


def test_skipped_words_come_round_again(page, opened, table):
    opened(table({1: "pa", 2: "ti", 3: "tipa"}))
    asked = []
    for _ in range(7):
        asked.append(page.inner_text("#number"))
        press(page, "s")
    assert len(set(asked)) == 3 and asked[3:] == asked[:4]


def test_clicks_and_keys_move_boundaries(page, opened, table, words, read):
    opened(path := table(words), "fasi ja siv")
    press(page, "Alt+Enter")
    parts = page.locator("#word .morph")
    page.get_by_label("No boundary after sound 3").click()
    settled(page)
    expect(parts).to_have_text(["fas", "ija", "siv"])
    page.get_by_label("No boundary after sound 4").click()
    expect(parts).to_have_text(["fas", "i", "ja", "siv"])
    press(page, "Space", "ArrowLeft", "Space")
    page.reload()
    settled(page)
    expect(parts).to_have_text(["fasija", "siv"])
    expect(page.locator("#effects h2")).to_contain_text("other words")
    announced = page.locator("#effects .number").all_inner_texts()
    press(page, "Enter")
    expect(page.locator("#changed .number")).to_have_text(announced)
    assert read(path)[12]["TOKENS"].count("+") == read(path)[13]["TOKENS"].count("+") == 1


def test_a_typed_analysis_outlasts_a_reload(page, opened, annotated):
    opened(annotated, "bape")
    press(page, "Alt+Enter", "e", "Control+a")
    page.keyboard.type("b a+ p")
    expect(page.locator("#effects")).to_contain_text("put spaces around")
    page.reload()
    settled(page)
    expect(page.locator("#tokens")).to_have_value("b a+ p")
    page.fill("#tokens", "b a + p/b e/a")
    press(page, "Enter")
    saved(page, "answer for 3")
    assert b"b a + p/b e/a\ttwo two\t2 2" in annotated.read_bytes()


def test_morphemes_by_keyboard(page, opened, annotated):
    opened(annotated)
    press(page, "m")
    expect(page.locator("#morpheme-list tr").first).to_be_focused()
    press(page, "Tab")
    page.keyboard.type("ONE")
    with withheld(page, "morpheme"):
        page.keyboard.press("ArrowDown")
        page.keyboard.type("TW")
    saved(page, "gloss of one: ONE")
    page.keyboard.type("O\n")
    saved(page, "gloss of two: TWO")
    page.get_by_text("Split off").last.press("Enter")
    saved(page, "splitting pe from ONE")
    assert b"b a + p e\tTWO ONE2\t2 3" in annotated.read_bytes()
    page.locator("#merge-3").press("Enter")
    page.locator("#merge-1").press("Enter")
    saved(page, "merging ONE2 into ONE")
    assert b"b a + p e/i\tTWO ONE\t2 1" in annotated.read_bytes()


def test_the_grammar_says_and_reads(page, opened, table, words, regular):
    opened(table(words))
    expect(page.locator("#rules")).to_contain_text('" ja "')
    press(page, "g")
    page.keyboard.type("74")
    expect(page.locator("#tried")).to_contain_text(regular[74])
    page.fill("#try", regular[58])
    expect(page.locator("#tried b")).to_have_text("58")


def test_the_table_by_keyboard(page, opened, annotated):
    before = annotated.read_bytes()
    opened(annotated)
    press(page, "t")
    expect(page.locator("#grid")).to_be_focused()
    expect(cell(page, 'say "<img src=x onerror=alert(1)>" &amp; \\n')).to_have_count(1)
    press(page, "Alt+ArrowUp")
    forms = page.locator("#grid-rows [role=row] > :nth-child(4)")
    expect(forms).to_have_text(["ba", "bape", "p'i"])
    press(page, "Control+Enter")
    expect(page.locator("#cell-editor")).to_be_focused()
    page.keyboard.type("bo")
    press(page, "Tab")
    saved(page, "FORM of 2")
    assert annotated.read_bytes() == before.replace(
        b"\t2\r\n", b"\t2\r\n5\tX\ttwo\tbo\t\t\t\t\t\r\n"
    )
    press(page, "Control+f")
    page.keyboard.type("bo\n")
    expect(forms).to_have_text(["bo"])
    expect(page.locator("#grid-rows [role=row] > :nth-child(5)")).to_contain_text("b")
    press(page, "Control+Delete")
    saved(page, "deletion of 2")
    assert annotated.read_bytes() == before


def test_a_cell_is_copied_and_pasted(page, opened, annotated):
    opened(annotated, "ba")
    press(page, "Control+c", "ArrowDown", "Control+v", "Enter")
    saved(page, "FORM of 3")
    assert b"three\tba\t" in annotated.read_bytes()


def test_a_finding_stands_on_its_cell(page, opened, annotated):
    opened(annotated, "2 1")
    page.keyboard.type("2\n")
    expect(page.locator("[role=gridcell].error")).to_have_text("2")
    page.locator(".finding").first.click()
    expect(page.locator(".cursor.error")).to_have_count(1)


@pytest.mark.parametrize("leave", ["reload", "close"])
def test_what_is_being_typed_is_saved_when_the_page_goes(page, opened, annotated, leave):
    opened(annotated, "bape")
    url = page.url
    page.keyboard.type("bapu")
    if leave == "reload":
        page.reload()
    else:
        with page.expect_event("close"):
            page.close(run_before_unload=True)
        (page := page.context.new_page()).goto(url)
    expect(cell(page, "bapu")).to_have_count(1)
    assert b"bapu" in annotated.read_bytes()


def test_a_clash_with_the_disk_keeps_both_texts(page, opened, annotated):
    opened(annotated, "bape")
    page.keyboard.type("mine")
    theirs = annotated.with_name("theirs")
    theirs.write_bytes(annotated.read_bytes().replace(b"bape", b"theirs"))
    theirs.replace(annotated)
    press(page, "Enter")
    expect(page.locator("#trouble")).to_contain_text("'theirs'")
    expect(page.locator(".unsaved")).to_have_text("mine")
    assert b"theirs" in annotated.read_bytes()
    press(page, "Enter", "Enter")
    saved(page, "FORM of 3")
    assert b"mine" in annotated.read_bytes()


def test_a_long_table_draws_only_the_rows_in_sight(page, opened, table, regular):
    languages = [f"L{index:02}" for index in range(50)]
    rows = [{"DOCULECT": d, "NUMBER": n, "FORM": w} for d in languages for n, w in regular.items()]
    opened(table(rows))
    page.select_option("#language", "L49")
    settled(page)
    page.get_by_role("button", name="Table").click()
    expect(page.locator("#row-count")).to_have_text("4,950 rows")
    expect(page.locator("#grid")).to_be_focused()
    press(page, "End")
    expect(page.locator(".cursor")).to_contain_text("n u z o + f a s i")
    assert page.locator("#grid-rows > div").count() < 60


def test_an_edit_of_ones_own_is_never_announced_as_anothers(page, opened, annotated):
    opened(annotated, "bape")
    page.keyboard.type("mine")
    with withheld(page, "overview") as after_the_save, withheld(page, "version") as watching:
        watching()
        page.keyboard.press("Enter")
        after_the_save()
    # The page asks again only once it has dealt with the answer.
    page.wait_for_event("request", lambda request: request.url.endswith("/version"))
    saved(page, "FORM of 3")


def test_a_click_outlasts_a_redraw(page, opened, annotated):
    opened(annotated)
    press(page, "m")
    page.fill("#gloss-2", "TWO")
    page.get_by_text("Split off").last.hover()
    page.mouse.down()
    saved(page, "gloss of two: TWO")
    page.mouse.up()
    saved(page, "splitting pe from one")


def test_undo_need_not_wait_for_the_save(page, opened, annotated):
    before = annotated.read_bytes()
    opened(annotated, "bape")
    with withheld(page, "cell"):
        page.keyboard.type("mine\n")
        page.keyboard.press("Control+z")
    expect(page.locator("#status")).to_have_text("Undone: FORM of 3")
    assert annotated.read_bytes() == before
