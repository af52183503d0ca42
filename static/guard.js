// Explains the failures that happen before any module runs. A classic script, for that reason.

{
  /**
   * @param {string} message
   * @param {boolean} canRetry
   */
  const fail = (message, canRetry) => {
    document.body.dataset.state = "error";
    const status = document.getElementById("status-message");
    if (status) status.textContent = message;
    const retry = document.getElementById("retry");
    if (retry) {
      retry.hidden = !canRetry;
      retry.onclick = reloadAfresh;
    }
  };

  /** A plain reload would reuse the bad copy of a script that the browser has cached. */
  const reloadAfresh = async () => {
    const links = /** @type {NodeListOf<HTMLLinkElement>} */ (
      document.querySelectorAll("link[rel=modulepreload], link[rel=stylesheet]")
    );
    const fetches = Array.from(links, (link) => fetch(link.href, { cache: "reload" }));
    await Promise.race([
      Promise.allSettled(fetches.map(async (response) => (await response).blob())),
      new Promise((resolve) => setTimeout(resolve, 10000)),
    ]);
    location.reload();
  };

  const BROKEN = "The page's scripts didn't load. Check your connection and try again.";

  if (location.protocol === "file:") {
    fail(
      "This page can't run from a file. Open perceptron-lab.html, which is beside it and can, " +
        "or put this folder on a web server.",
      false,
    );
  } else {
    const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
    const stalled = setTimeout(() => fail(BROKEN, true), 45000);
    document.addEventListener("DOMContentLoaded", () => clearTimeout(stalled));
    // The same module as the page's own element loads, so it still runs only once.
    import(main.src).catch(() => fail(BROKEN, true));
  }
}
