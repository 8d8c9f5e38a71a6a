// Runs the real binary, and opens its pages in a real browser that is kept offline.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "trefoil-browser-"));
const downloads = join(folder, "downloads");
export const isFirefox = process.env.ENGINE === "firefox";
const browsers = new Map();
let files = 0;

/** Firefox as Debian builds it takes its settings only as it starts, so each colour scheme has a browser of its own. */
function launch(colorScheme) {
  if (!isFirefox) {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    return chromium.launch({ executablePath: process.env.CHROMIUM, args });
  }
  mkdirSync(downloads, { recursive: true });
  const firefoxUserPrefs = {
    "ui.prefersReducedMotion": 1,
    "ui.useOverlayScrollbars": 1,
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
  };
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, downloadsPath: downloads, firefoxUserPrefs });
}

after(async () => {
  for (const browser of browsers.values()) await browser.close();
  rmSync(folder, { recursive: true });
});

export const scratch = (name) => join(folder, `${++files}-${name}`);

export function instance(text) {
  const path = scratch("instance.toml");
  writeFileSync(path, text);
  return path;
}

/** Runs trefoil, which must succeed, and returns what it prints. */
export function trefoil(...args) {
  const { status, stdout, stderr } = spawnSync(process.env.TREFOIL, args, { encoding: "utf8" });
  assert.equal(status, 0, `trefoil ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export const solve = (file) => JSON.parse(trefoil("solve", file, "--json"));

/** What the game for an instance tells its script. */
export function pageData(text) {
  return JSON.parse(trefoil("play", instance(text), "-o", "-").match(/application\/json">(.*?)<\/script>/)[1]);
}

/** Opens a file. The test fails if the page reports an error, opens a dialog or asks for anything else. */
export async function open(t, path, options = {}) {
  const scheme = isFirefox && options.colorScheme === "dark" ? "dark" : "light";
  if (!browsers.has(scheme)) browsers.set(scheme, await launch(scheme));
  const context = await browsers.get(scheme).newContext({ offline: true, reducedMotion: "reduce", ...options });
  const [page, url, trouble] = [await context.newPage(), pathToFileURL(path).href, []];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("dialog", (dialog) => (trouble.push("a dialog"), dialog.dismiss()));
  page.on("request", (request) => !request.url().startsWith(pathToFileURL(folder).href) && trouble.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

/** Does what makes a page save a file, and returns that file. Firefox does not announce it. */
async function saved(page, act) {
  if (!isFirefox) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    const path = scratch(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
  await act();
  for (let waits = 0; waits < 400; waits++) {
    const [name, other] = readdirSync(downloads);
    if (name && !other && !name.endsWith(".part") && statSync(join(downloads, name), { throwIfNoEntry: false })?.size) {
      const path = scratch(name);
      renameSync(join(downloads, name), path);
      return path;
    }
    await setTimeout(50);
  }
  assert.fail("nothing was saved");
}

const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Writes the game for an instance and opens it. */
export async function play(t, text, options, flags = []) {
  const [file, path] = [instance(text), scratch("game.html")];
  trefoil("play", file, "-o", path, ...flags);
  const page = await open(t, path, options);

  const game = {
    file,
    page,
    /** A piece, by the start of the name that a screen reader gets. */
    piece: (name) => page.locator("#board").getByRole("button", { name: new RegExp(`^${literal(name)}(,|$)`, "i") }),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    text: (id) => page.locator(`#${id}`).textContent(),

    /** Touches an element where it is, without scrolling to it. Firefox is driven with no touch screen. */
    async tap(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      await (isFirefox ? page.mouse.click(x + width / 2, y + height / 2) : page.touchscreen.tap(x + width / 2, y + height / 2));
    },
    save: (name) => saved(page, () => game.press(name)),

    /** Saves the answer, has `trefoil check` accept it for a puzzle, and returns it. */
    async checkedAnswer(puzzle = file) {
      const saved = await game.save("Answer");
      trefoil("check", puzzle, saved);
      return JSON.parse(readFileSync(saved, "utf8"));
    },

    /** Asks for a hint, and returns its words with the number of moves that it promises. */
    async hint() {
      await page.keyboard.press("h");
      const words = await game.text("message");
      const [, exact, loose] = words.match(/(?:This is optimal|is shorter): (\d+)|This finishes in (\d+).*not known to be optimal/);
      const amends = Number(words.includes("your last move"));
      return { words, exact: exact !== undefined, left: Number(exact ?? loose) + amends };
    },

    /** The hint must be exact, and promise what the solver proves for the saved position. */
    async assertExactHint() {
      const { exact, left } = await game.hint();
      assert.deepEqual({ exact, left }, { exact: true, left: solve(await game.save("Position")).value });
    },

    /** Plays hints to the end with `act(words)`. They must keep the first one's promise. */
    async followHints(act) {
      let { left: allowed } = await game.hint();
      for (; !(await game.text("message")).startsWith("Solved"); allowed--) {
        assert.ok(allowed > 0, "the hints take longer than they promised");
        await act((await game.hint()).words);
      }
    },
  };
  return game;
}
