// Keeping the site on this device. The service worker, sw.js, does the saving.

/**
 * Does nothing where service workers or storage are refused.
 * @param {object} listeners
 * @param {() => void} listeners.onSaved Everything, packs included, will work with no network.
 * @param {(apply: () => void) => void} listeners.onUpdate A new release is here, whole.
 *   `apply` switches to it and reloads.
 */
export async function keepOffline({ onSaved, onUpdate }) {
  try {
    const workers = navigator.serviceWorker;
    const registration = await workers.register("sw.js");
    watchForUpdates(registration, onUpdate);

    workers.onmessage = ({ data }) => data === "saved" && onSaved();
    const { active } = await workers.ready;
    const page = document.getElementById("boot")?.textContent;
    // The browser, or another site on this origin, may have emptied the cache since it was filled.
    const save = () => (registration.active ?? active)?.postMessage({ save: true, page });
    addEventListener("online", save);
    save();
  } catch {
    // Private windows and some frames refuse. The lab works all the same while it is online.
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {(apply: () => void) => void} onUpdate
 */
function watchForUpdates(registration, onUpdate) {
  /** @param {ServiceWorker} worker */
  function apply(worker) {
    // Another tab may have switched already.
    if (worker.state !== "installed") location.reload();
    worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
    worker.postMessage("switch");
  }

  /** @param {ServiceWorker | null} worker */
  function watch(worker) {
    const offer = () => {
      const isUpdate = registration.active && registration.active !== worker;
      if (worker?.state === "installed" && isUpdate) onUpdate(() => apply(worker));
    };
    worker?.addEventListener("statechange", offer);
    offer();
  }

  watch(registration.waiting);
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
}
