// Between the lab in a frame and a course platform's SCORM 1.2 runtime.
// It uses only the messages that docs/homework.md describes, as any host page can.

{
  const MOST_SUSPENDED = 4096; // Characters. SCORM 1.2 promises no more.
  const BEHIND = "behind"; // The student's device has later answers than the platform.
  const COMMIT_MS = 2000;
  const OTHERWISE = "Press Hand in, and give your teacher the file or the code.";

  const lab = /** @type {HTMLIFrameElement} */ (document.getElementById("lab"));
  const address = new URL(lab.dataset.src ?? "", location.href);
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));

  /** @param {string} message */
  const warn = (message) => {
    trouble.textContent = message && `${message} ${OTHERWISE}`;
    trouble.hidden = !message;
  };

  /**
   * The runtime is `API` in the nearest window above this one, or above its opener.
   * @param {any} view
   * @returns {Record<string, (...texts: string[]) => string> | undefined}
   */
  const findRuntime = (view) => {
    if (!view) return undefined;
    try {
      if (view.API) return view.API;
    } catch {
      // A window of another origin can't be read, but one above it may be ours.
    }
    return findRuntime(view.parent === view ? null : view.parent);
  };

  /** @param {NonNullable<ReturnType<typeof findRuntime>>} runtime */
  const connect = (runtime) => {
    /** @type {(name: string, value: unknown) => boolean} */
    const set = (name, value) => String(runtime.LMSSetValue(name, String(value))) === "true";
    const student = runtime.LMSGetValue("cmi.core.student_id");
    const isReview = runtime.LMSGetValue("cmi.core.lesson_mode") === "review";
    const began = Date.now();
    let work = runtime.LMSGetValue("cmi.suspend_data");
    let [timer, isOpen, problem] = [0, true, ""];

    const commit = () => {
      clearTimeout(timer);
      timer = 0;
      const isSaved = String(runtime.LMSCommit("")) === "true";
      warn(isSaved ? problem : "The course platform did not save your work.");
    };

    /** @param {{work: string, percent: number | null, handedIn: boolean}} progress */
    const record = (progress) => {
      work = progress.work;
      const isKept = work.length <= MOST_SUSPENDED && set("cmi.suspend_data", work);
      set("cmi.core.lesson_location", isKept ? "" : BEHIND);
      problem = isKept ? "" : "The course platform has no room for your latest answers.";
      if (progress.percent !== null) {
        set("cmi.core.score.min", 0);
        set("cmi.core.score.max", 100);
        if (!set("cmi.core.score.raw", progress.percent)) problem = "Your score was not recorded.";
      }
      if (progress.handedIn) {
        set("cmi.core.lesson_status", "completed");
        commit();
      } else {
        timer ||= window.setTimeout(commit, COMMIT_MS);
      }
    };

    if (!isReview) {
      if (["not attempted", ""].includes(runtime.LMSGetValue("cmi.core.lesson_status"))) {
        set("cmi.core.lesson_status", "incomplete");
      }
      set("cmi.core.exit", "suspend");
    }

    addEventListener("message", ({ source, origin, data }) => {
      const isLab = source === lab.contentWindow && origin === address.origin;
      if (!isOpen || !isLab || data?.type !== "perceptron-lab:progress") return;
      if (data.exercise !== lab.dataset.exercise) return;
      if (data.work === null) {
        const behind = !isReview && runtime.LMSGetValue("cmi.core.lesson_location") === BEHIND;
        const resume = { type: "perceptron-lab:resume", student, work, behind };
        lab.contentWindow?.postMessage(resume, address.origin);
      } else if (!isReview) {
        record(data);
      }
    });

    const finish = () => {
      if (!isOpen) return;
      isOpen = false;
      set("cmi.core.session_time", new Date(Date.now() - began).toISOString().slice(11, 19));
      commit();
      runtime.LMSFinish("");
    };
    addEventListener("pagehide", finish);
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    document.addEventListener("visibilitychange", () => isOpen && timer && commit());
  };

  const runtime = findRuntime(window) ?? findRuntime(window.top?.opener);
  if (runtime && String(runtime.LMSInitialize("")) === "true") connect(runtime);
  else warn("This page can't reach the course platform's gradebook.");
  lab.src = address.href;
}
