"""Questions about the snapshot, for a page of the site."""

HAS_SNAPSHOT = """caches.match(new URL("snapshot", location.href)).then(Boolean)"""
TAKES_SNAPSHOT = """async () => {
    // Only an ordinary start takes a snapshot.
    let taken = false;
    const Original = Worker;
    window.Worker = class extends Original {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => { taken ||= data.type === "snapshot" });
        }
    };
    const main = document.querySelector("script[type=module]").src;
    const { startPython } = await import(new URL("python.js", main));
    (await startPython()).stop();
    window.Worker = Original;
    return taken;
}"""
