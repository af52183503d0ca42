"""Each link in the manual's table of experiments shows what the table says."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from tests.lab.driver import Driver, text_of

MANUAL = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
SECTION = MANUAL.partition("\n## Experiments\n")[2].partition("\n#")[0]
ROWS = re.findall(r"^\| (.+) \| (.+) \| `#(.+)` \|$", SECTION, re.MULTILINE)
LINKS = {name: link for name, _, link in ROWS}


@cache
def opened(name):
    return Driver(LINKS[name])


def test_every_row_of_the_table_is_tried():
    assert len(LINKS) == SECTION.count("\n| ") - 1 >= 5


@pytest.mark.parametrize(("name", "claim"), [row[:2] for row in ROWS], ids=list(LINKS))
def test_a_link_opens_without_complaint_and_the_page_has_the_words_in_bold(name, claim):
    page = opened(name)
    words = [text_of(nodes) for key, nodes in page.readouts.items() if key.startswith("content:")]
    words += re.findall(r"'td', {}, '(.*?)'", str(page.readouts))  # each cell of a table
    words += [label.text for label in page.lab.picture("figure").pen.labels]
    said, bold = "\n".join(words), re.findall(r"\*\*(.+?)\*\*", claim)
    assert not page.message
    assert bold
    assert [b for b in bold if not re.search(rf"(?<![\d.,]){re.escape(b)}(?!\d)", said)] == []


def test_the_average_has_settled_where_the_plain_rule_still_swings():
    series = opened("Averaged against plain").lab.subject.comparison.series
    averaged, plain = (one.errors.test[one.errors.passes >= 2] for one in series)
    assert np.ptp(averaged) < 0.02
    assert np.ptp(plain) > 0.2
    assert averaged.mean() < plain.mean()


def test_adaline_arrives_at_one_rate_crawls_at_another_and_diverges_at_a_third():
    subject = opened("Adaline at two rates").lab.subject
    X, y = subject.problem.examples
    best = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y)[0]
    assert subject.theta[0] == pytest.approx(best, abs=0.02)
    assert (np.diff(subject.comparison.series[1].losses.training) < -0.01).all()
    page = Driver(LINKS["Adaline at two rates"]).set("rate", 0.8).do("play.finish")
    first, *_, last = page.lab.subject.comparison.series[0].losses.training
    assert last > 1000 * first
