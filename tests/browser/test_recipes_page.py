"""The manual's recipes reach the built page with no edit to the HTML or the build."""

import pytest
from playwright.sync_api import expect

from perceptron.site.build import build
from perceptron.site.project import Project
from tests.browser.seeing import press, weights
from tests.test_recipes import follow_recipes


@pytest.fixture
def site_url(host, tmp_path):
    project = follow_recipes(tmp_path / "project")
    build(host.folder, Project(project, project / "perceptron"))
    return host.url


def test_a_new_rule_and_a_new_view_work_in_the_browser(visit, host):
    page = visit("points=3,3,1;4,3,1;1,1,-1&panel=learn&code=1")
    page.select_option("#rule", label="relaxation")
    page.get_by_label("clearance").fill("19")
    press(page, "Step")
    assert weights(page) == [3, 3, 1]
    expect(page.locator("#source")).to_contain_text("class Relaxation:")
    page.get_by_role("radio", name="Scores").check()
    expect(page.locator("#figure-words")).to_contain_text("The scores on a line.")
    assert host.file("packs/scores-lab-*")
