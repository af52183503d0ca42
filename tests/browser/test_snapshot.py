"""A later start comes from a copy of Python's memory, unless anything is wrong with the copy."""

from playwright.sync_api import expect
from restarting import HAS_SNAPSHOT, TAKES_SNAPSHOT

SECRET = "a title of my own 93517"
# Each is a function that changes the snapshot's bytes, or its label.
FAULTS = {
    "a bit flipped": "(bytes) => { bytes[bytes.length >> 1] ^= 1 }",
    "of another release": "(_, label) => { label.owner = 'another' }",
    "refused by Python": "(_, label) => { label.notes.tableLength += 1 }",
}
STORED = """
    const address = new URL("snapshot", location.href);
    const cache = await caches.open((await caches.keys()).find((it) => it.includes("snapshot")));
"""
SPOIL = """async () => {
    STORED
    window.good ??= await cache.match(address);
    const bytes = new Uint8Array(await good.clone().arrayBuffer());
    const label = JSON.parse(good.headers.get("X-Label"));
    (FAULT)(bytes, label);
    const headers = { "X-Label": JSON.stringify(label) };
    await cache.put(address, new Response(bytes, { headers }));
}""".replace("STORED", STORED)
HOLDS = """async (words) => {
    STORED
    const bytes = await (await cache.match(address)).arrayBuffer();
    const memory = new TextDecoder("latin1").decode(bytes);
    return words.map((word) => memory.includes(word));
}""".replace("STORED", STORED)


def test_a_good_snapshot_is_used_and_a_bad_one_is_not(visit):
    page = visit(f"data=xor&title={SECRET}")
    page.evaluate(f"async () => {{ while (!await {HAS_SNAPSHOT}); }}")
    assert page.evaluate(HOLDS, ["perceptron.lab.exchange", "93517"]) == [True, False]
    assert not page.evaluate(TAKES_SNAPSHOT)

    # The restored Python draws, and links an extension module that the snapshot lacks.
    picture = "document.querySelector('#figure').toDataURL()"
    before = page.evaluate(picture)
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-state", "ready", timeout=60_000)
    assert page.evaluate(picture) == before
    page.evaluate("location.hash = 'data=xor&derived=product&w=1,1,-2&b=-0.5'")
    expect(page.locator("#mistakes")).to_contain_text("0")

    for name, fault in FAULTS.items():
        page.evaluate(SPOIL.replace("FAULT", fault))
        assert page.evaluate(TAKES_SNAPSHOT), name
