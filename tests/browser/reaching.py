"""A worker that tries each way of reaching out, to show what the two kinds of worker allow.

It is JavaScript, so it can do whatever a user's Python could. It aims only at the test's servers.
"""

from pathlib import Path

from hosting import Host

MAKERS = (Path(__file__).parents[2] / "static/python/workers.js").read_text("utf-8")

WORKER = """
const attempt = (what) => Promise.race([
    (async () => what())().catch(() => "refused"),
    new Promise((done) => setTimeout(done, 1500, "refused")),
]);
const settled = (it) => new Promise((ok, no) => {
    it.onopen = it.onmessage = it.onsuccess = () => ok(it.result);
    it.onerror = no;
});
const nested = (code) => settled(new Worker(`data:text/javascript,${encodeURIComponent(code)}`));
onmessage = async ({ data: sites }) => {
    await Promise.all(sites.flatMap((site) => {
        const url = (way) => `${site}reached-by-${way}`;
        return [
            () => fetch(url("fetch"), { mode: "no-cors" }),
            () => { const r = new XMLHttpRequest(); r.open("GET", url("xhr"), false); r.send(); },
            () => import(url("import")),
            () => settled(new WebSocket(url("socket").replace("http", "ws"))),
            () => settled(new EventSource(url("events"))),
            () => settled(new Worker(url("worker"))),
            () => nested(`fetch("${url("child")}", { mode: "no-cors" }).catch(() => {})`),
            () => new FontFace("f", `url(${url("font")})`).load(),
        ].map(attempt);
    }));
    await attempt(() => new BroadcastChannel("mark").postMessage("mark"));
    postMessage({
        caches: await attempt(async () => (await caches.keys()).join()),
        databases: await attempt(async () => JSON.stringify(await indexedDB.databases())),
        eval: await attempt(() => (0, eval)("'mark'")),
    });
};
"""
PAGE = """async ([source, kind, code, sites]) => {
    const script = new Blob([source], { type: "text/javascript" });
    const makers = await import(URL.createObjectURL(script));
    await caches.open("mark");
    await new Promise((done) => { indexedDB.open("mark").onsuccess = done });
    let channel = "";
    const listener = new BroadcastChannel("mark");
    listener.onmessage = ({ data }) => { channel = data };
    const worker = await makers[kind](new TextEncoder().encode(code).buffer);
    worker.postMessage(sites);
    const found = await new Promise((done) => { worker.onmessage = ({ data }) => done(data) });
    await new Promise((done) => setTimeout(done, 200));
    worker.terminate();
    listener.close();
    return { ...found, channel };
}"""


def check_what_workers_reach(evaluate, host, tmp_path):
    """`evaluate(function, argument)` runs in a page of the site on `host`."""
    (tmp_path / "nothing").mkdir()
    stranger = Host(tmp_path / "nothing", tmp_path / "stranger")

    def reach(kind):
        host.asked.clear()
        found = evaluate(PAGE, [MAKERS, kind, WORKER, [host.url, stranger.url]])
        at_home = [line for line in host.asked if "reached-by" in line]
        return {way for way, result in found.items() if "mark" in result}, at_home

    try:
        assert reach("isolatedWorker") == (set(), [])
        # The lab's own worker gets as far as its site, which shows that the attempts are real.
        seen, at_home = reach("siteWorker")
        assert seen == {"caches", "databases", "channel"}
        assert any("by-fetch" in line for line in at_home)
        assert stranger.asked == []
    finally:
        stranger.stop()
