"""A lab driven as the page drives it, through JSON."""

import pytest

from tests.lab.driver import Driver


@pytest.fixture
def lab():
    """`lab("data=and")` opens a link."""
    return Driver
