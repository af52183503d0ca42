"""Finding things in the figure from its pixels alone, as a viewer would."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from perceptron.figures.drawing.palette import LIGHT


def settled(page):
    """Wait until no frame has come for a while."""
    page.evaluate("""() => new Promise((done) => {
        let timer = setTimeout(done, 350);
        addEventListener("frame", () => { clearTimeout(timer); timer = setTimeout(done, 350); });
    })""")


def go(page, link):
    """Open another scene in a running page."""
    page.evaluate(
        """(link) => new Promise((done) => {
            addEventListener("frame", done, { once: true });
            location.hash = link;
        })""",
        link,
    )
    settled(page)


def image_of(page, canvas="figure"):
    url = page.evaluate("(id) => document.getElementById(id).toDataURL()", canvas)
    return np.array(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))


def pixels_of(image, colour, largest=False, thinnest=1, within=12):
    """The (x, y) of the pixels in one of the palette's colours, or of their largest patch."""
    mask = (abs(image.astype(int) - list(bytes.fromhex(LIGHT[colour][1:]))) < within).all(axis=2)
    if largest:
        mask = ndimage.binary_opening(mask, np.ones((thinnest, thinnest)))
        patches, _ = ndimage.label(mask)
        mask = patches == np.bincount(patches[mask]).argmax()
    return np.argwhere(mask)[:, ::-1].astype(float)


def direction_of(pixels):
    """The heading, in degrees from 0 to 180, of the straight line with most of these pixels."""

    def crowding(degrees):
        across = pixels @ [-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))]
        return (np.bincount((across - across.min()).astype(int)) ** 2).sum()

    return max(np.arange(0.05, 180, 0.1), key=crowding)


class Sight:
    """The line and the arrow, in the page's coordinates."""

    def __init__(self, page):
        settled(page)
        image, box = image_of(page), page.locator("#figure").bounding_box()
        self._origin, self._scale = np.array([box["x"], box["y"]]), box["width"] / image.shape[1]
        tail = pixels_of(image, "b", largest=True).mean(axis=0)
        arrow = pixels_of(image, "w", largest=True, thinnest=round(2 / self._scale)) - tail
        along = np.linalg.svd(arrow, full_matrices=False)[2][0]
        along *= np.sign(arrow.mean(axis=0) @ along)
        self.line_degrees = direction_of(pixels_of(image, "ink"))
        self.arrow_degrees = np.degrees(np.arctan2(along[1], along[0]))
        self.tail = self.on_page(tail)
        self.tip = self.on_page(tail + along * ((arrow @ along).max() + 3 / self._scale))

    def on_page(self, pixel):
        return self._origin + self._scale * pixel


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()


def weights(page):
    settled(page)
    return [float(page.input_value(f"#{name}")) for name in ("w1", "w2", "b")]


def choose_data(page, name):
    page.click("#data")
    page.click(f"#examples [value={name}]")


def expect_data(page, name):
    expect(page.locator("#data")).to_have_attribute("value", name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_share(page, button="Share"):
    """Open the Share dialog, and every part of it."""
    press(page, button)
    for folded in page.locator("#share-dialog summary:visible").all():
        if not folded.evaluate("(summary) => summary.parentNode.open"):
            folded.click()
