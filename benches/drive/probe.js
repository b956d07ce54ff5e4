/**
 * The stopwatches. They run inside the page, so that no time includes a trip to the driver, and so this function can
 * use nothing from outside itself. All times are in milliseconds.
 * @param {number} patience How long to wait for anything.
 */
export function probe(patience) {
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const state = () => document.body.dataset.state;
  const button = (/** @type {string} */ text) =>
    [...document.querySelectorAll("button")].find((button) => button.textContent === text);
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => addEventListener("error", (event) => reject(new Error(event.message))));

  /**
   * The time of the first change to the page after which `holds` does. An error or a notice ends the wait.
   * @param {() => unknown} holds
   * @returns {Promise<number>}
   */
  function until(holds) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`the page has stalled for ${patience} ms`)), patience);
      const observer = new MutationObserver(look);
      function look() {
        const notice = document.querySelector(".notices p");
        if (notice) reject(new Error(`the page says: ${notice.textContent}`));
        else if (holds()) resolve(performance.now());
        else return;
        clearTimeout(timer);
        observer.disconnect();
      }
      broken.catch(reject);
      observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      look();
    });
  }

  let [dropped, longest, scored] = [0, 0, Promise.resolve(0)];
  const onDrop = () => {
    [dropped, longest] = [performance.now(), 0];
    scored = until(() => state() === "done");
  };
  addEventListener("change", onDrop, { capture: true });

  const noteTasks = (/** @type {PerformanceEntry[]} */ entries) => {
    for (const { startTime, duration } of entries) {
      if (startTime + duration > dropped) longest = Math.max(longest, duration);
    }
  };
  const tasks = new PerformanceObserver((list) => noteTasks(list.getEntries()));
  tasks.observe({ type: "longtask" });

  /** The playground's figure has each measure's name and then its score, or an ellipsis until that is known. */
  const scoreTexts = () => all("[data-section=scores] svg text").map((text) => text.textContent);

  return {
    scoreTexts,

    scored: async () => (await scored) - dropped,

    finished: () => until(() => document.querySelector(".status[hidden]")),

    async longestTask() {
      await painted();
      noteTasks(tasks.takeRecords());
      return longest;
    },

    clear() {
      button("Clear")?.click();
      return until(() => state() === "empty");
    },

    async removeEach() {
      while (state() !== "empty") {
        const remove = document.querySelector(".networks button[aria-label^=Remove]");
        if (!(remove instanceof HTMLElement)) throw new Error("nothing can be removed");
        remove.click();
        await painted();
      }
    },

    /**
     * Presses Cancel once the work has gone on for `delay`. The time to the answer on screen counts from when the
     * press was due, since a busy main thread would hold up a user's click too.
     * @param {number} delay
     */
    async cancel(delay) {
      const due = (await until(() => button("Cancel"))) + delay;
      await new Promise((resolve) => setTimeout(resolve, delay));
      const cancel = button("Cancel");
      if (!cancel) throw new Error("the work ended before it could be cancelled");
      cancel.click();
      await until(() => button("Resume"));
      await painted();
      return performance.now() - due;
    },

    /**
     * The time from a move of the playground's slider to the new scores of some measures on screen.
     * @param {number} damage
     * @param {(string | null)[]} names
     */
    async slide(damage, names) {
      const slider = /** @type {HTMLInputElement} */ (document.querySelector(".slider input"));
      // The scores from before the move stay for a moment, and must not end the wait.
      const shown = () => scoreTexts().filter((_, at, texts) => names.includes(texts[at - 1]));
      const [before, moved] = [shown().join(), performance.now()];
      slider.value = String(damage);
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
      await until(() => shown().join() !== before && !shown().includes("…"));
      await painted();
      return performance.now() - moved;
    },

    /**
     * The times between animation frames, for a while from now.
     * @param {number} span
     */
    async frames(span) {
      const times = [await new Promise(requestAnimationFrame)];
      while (times[times.length - 1] < times[0] + span) times.push(await new Promise(requestAnimationFrame));
      return times.slice(1).map((time, index) => time - times[index]);
    },
  };
}
