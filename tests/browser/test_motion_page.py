"""Pictures in motion: an update that travels, and coarse frames on a device that runs late."""

import numpy as np

from tests.browser.seeing import image_of, press, settled

# Notes the width of Python's pixels in each frame of the figure, and the count beside it.
RECORD = """() => {
    window.film = [];
    figure.addEventListener("frame", () => film.push([figure.width, mistakes.textContent]));
}"""
# Slides w₁ through 20 frames, while the page's clock says that each takes `ms` or so.
# Returns the last frame's colours, shrunk.
SLIDE = """async (ms) => {
    let now = performance.now();
    performance.now = () => (now += ms);
    for (let i = 1; i <= 20; i++) {
        const painted = new Promise((done) => figure.addEventListener("frame", done));
        w1.value = i / 10;
        w1.dispatchEvent(new Event("input", { bubbles: true }));
        await painted;
    }
    const small = new OffscreenCanvas(40, 40).getContext("2d");
    small.imageSmoothingQuality = "high";
    small.drawImage(figure, 0, 0, 40, 40);
    return [...small.getImageData(0, 0, 40, 40).data];
}"""


def test_an_update_travels_unless_motion_is_reduced(visit):
    page = visit("data=moons&n=40&w=-1,0.5&b=0.5&step=1&panel=learn")
    page.evaluate(RECORD)
    films, images = [], []
    for preference in ("no-preference", "reduce"):
        page.emulate_media(reduced_motion=preference)
        settled(page)
        page.evaluate("film.length = 0")
        press(page, "Step")
        page.wait_for_function("() => film.length")
        settled(page)
        films.append([count for _, count in page.evaluate("film")])
        images.append(image_of(page))
        press(page, "Step back")
    moving, still = films
    assert len(moving) > 3
    assert [*set(moving)] == still
    assert np.array_equal(*images)


def test_frames_are_coarse_only_while_they_run_late(visit):
    page = visit("data=blobs", viewport={"width": 390, "height": 844}, device_scale_factor=3)
    settled(page)
    page.evaluate(RECORD)
    full, samples = page.evaluate("figure.width"), []
    for ms, least in ((0, full), (100, round(full / 3))):
        page.evaluate("film.length = 0")
        samples.append(np.array(page.evaluate(SLIDE, ms)))
        page.wait_for_function("(full) => figure.width === full", arg=full)
        settled(page)
        widths = [width for width, _ in page.evaluate("film")]
        assert (widths[0], min(widths), widths[-1]) == (full, least, full)
    sharp, coarse = samples
    assert 0 < abs(coarse - sharp).mean() < 8
