// A browser that gives each worker little memory.
import { expect, test } from "./harness.js";
import { RINGS, lines, range } from "./inputs.js";
import { chromium } from "./programs.js";

// 512 pages are 32 MiB.
const browser = chromium();
test.use({ launchOptions: { ...browser, args: [...browser.args, "--js-flags=--wasm-max-mem-pages=512"] } });

test("a file that exhausts a worker's memory is named, and the rest carry on", async ({ app }) => {
  const large = lines(range(1_500_000).map((node) => `${node} ${node + 1}`));
  await app.open("methods=degree&workers=1", { "large.txt": large, ...RINGS });
  await expect(app.notices).toContainText("large.txt: it ran out of memory");
  expect(await app.column("consensus", "Network")).toEqual(["near", "thin", "far"]);
});
