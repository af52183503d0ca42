"""A teacher's week: an exercise is set, done by three students, and marked."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.seeing import go, open_share, press, settled


def do_it(page, student, bias, updates):
    """On a shared device. Returns the code, with the Hand in dialog open."""
    press(page, "Erase my work for good")
    expect(page.locator("#homework-student")).to_have_value("")
    page.fill("#w1", "1")
    page.fill("#w2", "1")
    page.fill("#b", bias)
    press(page, "Part 2")
    page.fill("#homework-number", updates)
    page.fill("#homework-student", student)
    press(page, "Hand in")
    expect(page.locator("#hand-in-about")).to_contain_text(student)
    return page.input_value("#hand-in-code")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_bytes()


def test_an_exercise_is_set_done_by_three_students_and_marked(visit):
    page = visit("points=3,3,1;4,3,1;1,1,-1&order=restart&w=0,0&b=0")  # Li Hang's seven updates
    open_share(page)
    press(page, "Set homework")
    page.get_by_label("Add a part").select_option("goal")
    page.get_by_label("Add a part").select_option("number")
    expect(page.locator("#builder h3").first).to_contain_text("Part 2")
    page.fill("#builder-marks", "3")
    page.get_by_label("Assessed:").check()
    settled(page)
    link = page.input_value("#builder-link")
    page.locator("#builder").get_by_role("button", name="Close").click()

    go(page, link.partition("#")[2])
    page.get_by_text("Leaving, or sharing this device").click()
    do_it(page, "ada", "-3", "7")
    files = {"ada.txt": downloaded(page, "Save the file")}
    page.keyboard.press("Escape")
    files["quiz.csv"] = f"Name,Code\nBo,{do_it(page, 'bo', '-3', '9')}".encode()
    page.keyboard.press("Escape")
    whole = do_it(page, "cy", "-3", "7")
    files["cy.txt"] = (whole[:50] + whole[58:]).encode()
    page.keyboard.press("Escape")

    press(page, "Free lab")
    open_share(page)
    press(page, "Mark hand-ins")
    page.fill("#marking-link", link)
    page.keyboard.press("Enter")
    expect(page.locator("#marking-by")).to_contain_text("2 parts, out of 4")
    dropped = [{"name": name, "mimeType": "text/plain", "buffer": b} for name, b in files.items()]
    page.set_input_files("#hand-ins", dropped)
    expect(page.locator("#marks-table td")).to_have_text(
        ["ada", "1", "3", "4", "bo", "1", "0", "1"]
    )
    expect(page.locator("#set-aside")).to_contain_text("cy.txt Damaged")
    expect(page.locator("#slips")).to_have_text("Part 2, too large: 1 student")
    sheet = csv.reader(downloaded(page, "Save as CSV").decode().splitlines())
    assert [(row[0], row[3]) for row in sheet][1:] == [("ada", "4"), ("bo", "1"), ("", "")]

    page.reload()
    page.wait_for_selector("body[data-state=ready]")
    page.click("#marked-1")
    page.get_by_role("button", name="See it in the lab").first.click()
    expect(page.locator("#homework-feedback")).to_contain_text("Right")
    expect(page.locator("#homework-student")).to_have_value("bo")
    press(page, "Back to the marks")
    expect(page.locator("#marks h3")).to_have_text("bo: 1 of 4")

    page.get_by_role("button", name="See it in the lab").first.click()
    expect(page.locator("#homework-student")).to_be_visible()
    page.go_back()
    expect(page.locator("#marks h3")).to_be_visible()
