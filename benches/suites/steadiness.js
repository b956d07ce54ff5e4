// How quickly the page answers the user, and whether its memory stays flat.

import { setTimeout as sleep } from "node:timers/promises";
import { listMeasures } from "../drive/command.js";
import { edgeList } from "../inputs/formats.js";
import { social } from "../inputs/networks.js";
import { count, failed, mebibytes, table } from "../table.js";

/** @typedef {import("../bench.js").Bench} Bench */
/** @typedef {import("../drive/tab.js").Tab} Tab */
/** @typedef {import("../inputs/folder.js").Inputs} Inputs */

/**
 * Loads a pair, cancels its comparison after `delay`, and removes it. Returns how long Cancel took to answer.
 * @param {Tab} tab
 * @param {string[]} files
 * @param {number} delay
 */
async function round(tab, files, delay) {
  const [answer] = await Promise.all([
    tab.probe.evaluate((probe, delay) => probe.cancel(delay), delay),
    tab.drop(files),
  ]);
  await tab.probe.evaluate((probe) => probe.removeEach());
  return answer;
}

/**
 * @param {Tab} tab
 * @param {string[]} files
 * @param {number} presses Each comes later in the work than the last.
 */
async function cancelling(tab, files, presses) {
  const times = [];
  for (let press = 0; press < presses; press++) {
    await tab.quiet();
    times.push(await round(tab, files, 50 + 300 * press));
  }
  return times;
}

/**
 * Moves the slider while every measure is shown, to values that the curves have not computed already.
 * @param {Tab} tab
 * @param {string[]} files The reference, if it is not to be the karate club.
 * @param {number} moves
 */
async function sliding(tab, files, moves) {
  const cheap = listMeasures().filter(({ cost }) => cost === "cheap");
  await tab.visit({ view: "playground", methods: cheap.map(({ id }) => id).join() });
  if (files.length) await tab.drop(files).then(() => tab.scored());
  await tab.page.waitForSelector("[data-section=scores]");
  await tab.finished();
  const texts = await tab.probe.evaluate((probe) => probe.scoreTexts());
  const names = texts.filter((text, at) => /^\p{L}/u.test(text ?? "") && /^\d/.test(texts[at + 1] ?? ""));
  if (names.length < cheap.length) throw new Error("the playground shows too few scores");

  // The curves are still being computed, as they are for a user who has just come.
  await tab.visit({ view: "playground" });
  const times = [];
  for (let move = 0; move < moves; move++) {
    const damage = 2 + 5 * move;
    times.push(await tab.probe.evaluate((probe, to) => probe.slide(to.damage, to.names), { damage, names }));
    await sleep(100);
  }
  return times;
}

/**
 * Drags a drawing in circles, then lets go, so that the frames in which it is painted afresh count too.
 * @param {Tab} tab
 * @param {string} file
 * @param {number} span The milliseconds of dragging.
 */
async function panning(tab, file, span) {
  const { mouse } = tab.page;
  const canvas = tab.page.locator(".picture canvas");
  await tab.visit({ view: "profile" });
  await tab.drop([file]);
  await tab.scored();
  await tab.finished();
  await canvas.hover();
  const box = await canvas.boundingBox();
  if (!box) throw new Error("the drawing is hidden");
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  await tab.quiet();

  async function drag() {
    await mouse.down();
    for (let angle = 0, end = performance.now() + span; performance.now() < end; angle += 0.1) {
      await mouse.move(middle[0] + 100 * Math.sin(angle), middle[1] + 100 * Math.cos(angle));
    }
    await mouse.up();
  }
  const [frames] = await Promise.all([tab.probe.evaluate((probe, span) => probe.frames(span), span + 1000), drag()]);
  await tab.page.waitForSelector("canvas.moved");
  return frames;
}

/** @param {Bench} bench */
async function answers(bench) {
  const [links, drawn, tries, span] = bench.small ? [50_000, 5000, 2, 500] : [1_000_000, 50_000, 12, 4000];
  /** @type {(inputs: Inputs, links: number) => string} */
  const file = (inputs, links) => inputs.write("network.txt", edgeList(social(inputs.random, links)));
  /** @type {Record<string, (tab: Tab, inputs: Inputs) => Promise<number[]>>} */
  const cases = {
    [`Cancel, with two networks of ${count(links)} links`]: (tab, inputs) =>
      cancelling(tab, inputs.pair(social(inputs.random, links)), tries),
    "slider to cheap scores, karate club": (tab) => sliding(tab, [], tries),
    "slider to cheap scores, 1,000 links": (tab, inputs) => sliding(tab, [file(inputs, 1000)], tries),
    [`frames while panning ${count(drawn)} links`]: (tab, inputs) => panning(tab, file(inputs, drawn), span),
  };
  const caption = "Each time runs to the end of the frame that shows the answer. A smooth frame takes 17 ms.";
  const row = table("Steadiness", caption, ["Case", "Samples", "Median, ms", "95th percentile, ms", "Worst, ms"]);
  for (const [name, run] of Object.entries(cases).filter(([name]) => bench.wants(name))) {
    try {
      const inputs = bench.inputs(name);
      const times = (await bench.site.inTab((tab) => run(tab, inputs))).sort((a, b) => a - b);
      const quantiles = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1].toFixed(0));
      row([name, count(times.length), ...quantiles]);
    } catch (error) {
      row([name, failed(name, error)]);
    }
  }
}

/** @param {Bench} bench */
async function memory(bench) {
  const name = "memory after rounds of load, cancel and remove";
  if (!bench.wants(name)) return;
  const [links, early, rounds] = bench.small ? [50_000, 1, 3] : [100_000, 10, 100];
  const caption = `Each round has a new pair of ${count(links)} links. Garbage is collected before memory is read.`;
  const row = table("Memory after rounds of load, cancel and remove", caption, [
    "Rounds",
    "Renderer, MiB",
    "JS heap, MiB",
  ]);
  try {
    await bench.site.inTab(async (tab) => {
      for (let done = 1; done <= rounds; done++) {
        const inputs = bench.inputs(`${name} ${done}`);
        await round(tab, inputs.pair(social(inputs.random, links)), 50 * (done % 10));
        if (done !== early && done !== rounds) continue;
        await tab.quiet();
        const heap = await tab.heap();
        row([count(done), mebibytes((await tab.memory()).now), mebibytes(heap)]);
      }
    });
  } catch (error) {
    row([failed(name, error)]);
  }
}

/** @param {Bench} bench */
export async function steadiness(bench) {
  await answers(bench);
  await memory(bench);
}
