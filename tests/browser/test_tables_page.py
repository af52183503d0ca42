"""The user's own table, from file, clipboard and keyboard."""

import io

import openpyxl
from playwright.sync_api import expect

from tests.browser.seeing import expect_data, open_share, press, settled, weights


def choose(page, name, contents):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": contents})


def test_files_open_with_a_preview_and_names_stay_text(visit):
    page = visit("data=xor")
    choose(page, "a.csv", "Größe;<b>x</b>;Güte\n1,5;2;ja\n3;NA;nein\n4;1;nein\n".encode("cp1252"))
    expect(page.locator("#reading-summary")).to_contain_text("2 rows, 2 features")
    expect(page.locator("#reading-summary")).to_contain_text("1 row left out")
    expect(page.locator("#reading-sample th")).to_have_text(["Größe", "<b>x</b>", "Güte"])
    page.select_option("#reading-positive", label="ja")
    expect(page.locator("#decision")).to_contain_text("● ja")
    press(page, "Cancel")
    expect_data(page, "xor")

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["Id", "长", "宽", "类"],
        *([i + 1, i % 4, i % 3, "甲乙"[i % 4 > 1]] for i in range(30)),
    ]:
        book.active.append(row)
    book.save(file)
    choose(page, "b.xlsx", file.getvalue())
    expect(page.locator("#reading-summary")).to_contain_text("30 rows, 2 features; the label is 类")
    press(page, "To the end")
    expect(page.locator("#outcome")).to_contain_text("Converged")

    trained = weights(page)
    choose(page, "c.csv", b"1,2,0\n" * 4_000_000)
    expect(page.get_by_role("alert")).to_contain_text("20 MB")
    assert weights(page) == trained


def test_cells_are_pasted_dropped_or_typed(visit):
    page = visit("panel=setup")
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "a\\tb\\tc\\n1\\t900\\tx\\n2\\t10\\ty\\n3\\t5\\ty");
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(page.locator("#reading-summary")).to_contain_text("3 rows, 2 features")
    expect_data(page, "admission")
    press(page, "Use this table")
    expect_data(page, "own")
    expect(page.locator("#original-units")).to_be_hidden()
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["0.5 0\\n0.7 1\\n"], "d.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(page.locator("#reading-summary")).to_contain_text("2 rows, 1 feature;")

    press(page, "Data")
    press(page, "Type a table")
    press(page, "Clear")
    page.get_by_label("Row 5, feature 2").wait_for()
    page.get_by_label("Row 1, feature 1").focus()
    for cell in ("1", "0", "1", "-1", "0", "-1"):
        page.keyboard.type(cell)
        page.keyboard.press("Tab")
    press(page, "Use this table")
    press(page, "To the end")
    assert weights(page) == [2, 0, 0]


def test_a_table_too_large_for_a_link_survives_a_reload_and_travels_as_a_file(visit):
    page = visit()
    rows = "".join(f"{i % 89 / 7:.4f},{i % 31 / 3:.4f},{i % 2}\n" for i in range(5000))
    choose(page, "big.csv", rows.encode())
    expect(page.locator("#accuracy")).to_have_text("of 5,000 points")
    page.fill("#w1", "3")
    page.wait_for_url("**/#*stored=*w=3,*")
    settled(page)
    page.reload()
    expect(page.locator("#accuracy")).to_have_text("of 5,000 points", timeout=60_000)
    open_share(page)
    expect(page.get_by_role("dialog")).to_contain_text("too large for a link", use_inner_text=True)
    with page.expect_download() as saved:
        press(page, "Scene file")

    elsewhere = visit(page.url.partition("#")[2])
    expect(elsewhere.get_by_role("alert")).to_contain_text("scene file")
    expect(elsewhere.locator("#figure")).to_be_hidden()
    assert elsewhere.url == page.url
    elsewhere.get_by_label("Open the scene file").set_input_files(saved.value.path())
    expect(elsewhere.locator("#accuracy")).to_have_text("of 5,000 points")
    assert weights(elsewhere) == [3, 0, 0]


def test_the_preview_asks_and_offers(visit):
    page = visit("data=xor")
    text = "天気、,heat,y\n晴,1,no\n雨,2,no\n曇,4,no\n晴,3,yes\n雨,7,yse\n晴,9,yes\n"
    choose(page, "a.csv", text.encode("cp932"))
    expect(page.locator("#reading-questions")).to_contain_text("neither Unicode")
    page.select_option("#reading-encoding", label="天気、, 晴, 雨, 曇 (Japanese)")
    expect(page.locator("#reading-sample th").first).to_have_text("天気、")
    press(page, "Leave out")
    expect(page.locator("#accuracy")).to_have_text("of 5 points")
    page.get_by_label("天気、 (words)").check()
    expect(page.locator("#reading-summary")).to_contain_text("5 rows, 4 features")


def test_a_half_typed_table_survives_a_reload_and_its_typo_is_marked(visit):
    page = visit("panel=setup")
    press(page, "Type a table")
    press(page, "Clear")
    expect(page.locator("#grid tbody th")).to_have_text(["name", "1", "2", "3", "4", "5"])
    page.get_by_label("Name of feature 1").evaluate("""(field) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "1,2,1\\n3,4,o\\n5,6,0");
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(page.get_by_label("Row 3, feature 2")).to_have_value("6")
    page.reload()
    press(page, "Type a table")
    press(page, "Use this table")
    typo = page.get_by_label("Row 2, label")
    expect(typo).to_have_attribute("aria-invalid", "true", timeout=60_000)
    expect(typo).to_be_focused()
    typo.fill("0")
    press(page, "Use this table")
    expect(page.locator("#reading-summary")).to_contain_text("3 rows, 2 features")
