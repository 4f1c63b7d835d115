// Prints the figures in docs/page.md: the median of seven runs, each in a new page, by the page's own clock.

import { DESKTOP, PAGE, launch, pointOf, settled } from "./browser.js";

const RUNS = 7;
const browser = await launch();

/** Notes when input comes, and the frame after the board has caught up. */
function watch() {
  for (const kind of ["click", "change"]) addEventListener(kind, () => performance.mark("input"), true);
  new MutationObserver(() => {
    if (document.getElementById("board")?.ariaBusy !== "false") return;
    requestAnimationFrame(() => setTimeout(() => performance.mark("drawn")));
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

/** @param {string} name @param {string} hash @param {(page: import("playwright-core").Page) => Promise<void>} [act] */
async function measure(name, hash, act) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage(DESKTOP);
    await page.addInitScript(watch);
    await page.goto(`${PAGE.href}#${hash}`);
    await settled(page);
    await page.waitForTimeout(500);
    await act?.(page);
    await settled(page);
    await page.waitForTimeout(500);
    const last = (/** @type {string} */ mark) => performance.getEntriesByName(mark).at(-1)?.startTime ?? 0;
    times.push(Math.round((await page.evaluate(last, "drawn")) - (await page.evaluate(last, "input"))));
    await page.close();
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: ${times[(RUNS - 1) / 2] ?? 0} ms, of ${times.join(" ")}`);
}

await measure("usable after opening", "");
await measure("a move's hint on 8x8", "hints=on&path=1,1+2,3", async (page) => {
  const { x, y } = await pointOf(page, "4,4");
  await page.mouse.click(x, y);
});
await measure("closed 100x100", "mode=ask&question=100x6+--closed", async (page) => {
  await page.getByLabel("Columns", { exact: true }).fill("100");
  await page.keyboard.press("Enter");
});
await browser.close();
