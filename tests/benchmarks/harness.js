// Runs in the page under test, before its own scripts: times events as a user would feel them.

const figure = () => document.getElementById("figure");
const animationFrame = () => new Promise(requestAnimationFrame);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

new MutationObserver(() => {
  if (document.body?.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });

/** Reading a pixel back makes the browser finish painting. */
const painted = () =>
  new Promise((resolve) => {
    const finish = () => resolve(figure().getContext("2d").getImageData(0, 0, 1, 1));
    figure().addEventListener("frame", finish, { once: true });
  });

// Frames stay sharp, so that timings compare, unless a section sets `bench.mayCoarsen`.
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, transfer) {
  if (message?.request && !bench.mayCoarsen) {
    message.request = message.request.replace(/"coarseness":[\d.]+/g, '"coarseness":1');
  }
  post.call(this, message, transfer);
};

function input(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

let box;

window.bench = {
  mayCoarsen: false,
  painted,
  pause,
  set: (id, value) => input(document.getElementById(id), value),
  slide: (name, value) =>
    input(document.querySelector(`[type=range][data-setting=${name}]`), value),
  click: (action) => document.querySelector(`[data-action="${action}"]`).click(),
  /** x and y are shares of the figure. */
  pointer(type, x, y) {
    if (type !== "pointermove") box = figure().getBoundingClientRect();
    const { left, top, width, height } = box;
    const place = { clientX: left + x * width, clientY: top + y * height };
    figure().dispatchEvent(new PointerEvent(type, { ...place, bubbles: true, isPrimary: true }));
  },
  /** The median time from `act(i)` to `done()`, after a warm-up. */
  async latency(act, count, done = painted) {
    const times = [];
    const warmUp = Math.ceil(count / 3);
    for (let i = 1; i <= count + warmUp; i++) {
      await animationFrame();
      const [start, finished] = [performance.now(), done()];
      act(i);
      const never = pause(60_000).then(() => "never");
      if ((await Promise.race([finished, never])) === "never") throw new Error(`No frame: ${act}`);
      times.push(performance.now() - start);
    }
    return median(times.slice(warmUp));
  },
  /** Frames painted a second while `act(i)` comes at every refresh, and the longest task. */
  async rate(act, seconds = 2) {
    let [frames, longest, i] = [0, 0, 0];
    const count = () => frames++;
    const tasks = new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
    });
    const run = async (ms) => {
      const start = await animationFrame();
      let now = start;
      for (; now - start < ms; now = await animationFrame()) act(++i);
      return now - start;
    };
    await run(500);
    tasks.observe({ type: "longtask" });
    figure().addEventListener("frame", count);
    const elapsed = await run(1000 * seconds);
    figure().removeEventListener("frame", count);
    tasks.disconnect();
    return { fps: (1000 * frames) / elapsed, longest };
  },
};
