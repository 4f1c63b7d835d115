// Opens the built page in Chromium, from a file: address, and uses it as a person would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE = new URL("../dist/index.html", import.meta.url);
export const DESKTOP = { viewport: { width: 1180, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "there is no chromium on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the board has caught up. @param {Page} page */
export async function settled(page) {
  await page.locator("#board[aria-busy=false]").waitFor();
}

/** The headline and the lines under it, once they are final. @param {Page} page */
export async function status(page) {
  await settled(page);
  return page.locator("#status").innerText();
}

/** The middle of a cell on the screen. @param {Page} page @param {string} cell as in "2,3" */
export async function pointOf(page, cell) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  return page.locator("#overlay").evaluate((/** @type {SVGSVGElement} */ overlay, name) => {
    const [y, x] = name.split(",").map((line) => 100 * Number(line) - 50);
    const point = new DOMPoint(x, y).matrixTransform(overlay.getScreenCTM() ?? undefined);
    return { x: point.x, y: point.y };
  }, cell);
}

/** @param {Page} page @param {string} cells as in "1,1 2,3" */
export async function choose(page, cells) {
  for (const cell of cells.split(" ")) {
    await settled(page);
    const { x, y } = await pointOf(page, cell);
    const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
    await (hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }
}

/** @param {Page} page @param {string} name */
export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).last().click();
}

/** The bytes that a button saves. @param {Page} page @param {string} name */
export async function saved(page, name) {
  await settled(page);
  if (await page.locator("#saves").isHidden()) await page.getByText("Save and share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path());
}

/** A part of the address. @param {Page} page @param {string} key */
export async function inAddress(page, key) {
  await settled(page);
  return new URLSearchParams(await page.evaluate(() => location.hash.slice(1))).get(key) ?? "";
}

/**
 * A page for one test, which fails if it throws or makes a request.
 * @param {import("playwright-core").Browser} browser
 * @param {import("node:test").TestContext} test
 * @param {string} hash
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function open(browser, test, hash = "", device = DESKTOP) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(PAGE.href)) troubles.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(`${PAGE.href}#${hash}`);
  return page;
}
