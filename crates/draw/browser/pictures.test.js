import assert from "node:assert/strict";
import { test } from "node:test";
import { instance, open, scratch, solve, trefoil } from "./harness.js";

const MIRROR = 'puzzle = "lotus"\nradius = 2\ngoal = "mirror"\n';

test("the animation turns each flower from the start to the layout reached", async (t) => {
  const [file, path] = [instance(MIRROR), scratch("moves.svg")];
  trefoil("show", file, "--view", "animation", "-o", path);
  const page = await open(t, path);
  const { angles, captions } = await page.evaluate(() => {
    const svg = document.documentElement;
    svg.pauseAnimations();
    svg.setCurrentTime(parseFloat(svg.querySelector("animate").getAttribute("dur")) - 0.1);
    const tips = [...svg.querySelectorAll('g > g > use.blocked[href="#tip"]')];
    const seen = (text) => getComputedStyle(text.parentNode).opacity === "1";
    return {
      angles: tips.map((tip) => ((-Math.round(tip.parentNode.transform.animVal[0].angle) % 360) + 360) % 360),
      captions: [...svg.querySelectorAll("text.label")].filter(seen).map((text) => text.textContent),
    };
  });
  assert.deepEqual(angles, solve(file).solution.layout.join(" ").match(/\d+/g).map(Number));
  assert.match(captions.join("|"), /^Move 16 of 16: [^|]*$/);
});

test("a picture follows the reader's colour scheme, and its text stays on its card", async (t) => {
  const path = scratch("picture.svg");
  trefoil("show", instance(MIRROR), "-o", path);
  const papers = [];
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, path, { colorScheme });
    papers.push(await page.locator(".card").evaluate((card) => getComputedStyle(card).fill));
    const [card, art] = await Promise.all([".card", ".art"].map((part) => page.locator(part).boundingBox()));
    assert.ok(art.x + art.width <= card.width && art.y + art.height <= card.height);
  }
  assert.notEqual(papers[0], papers[1]);
});

test("the report has ten illustrated answers, and fits a phone", async (t) => {
  const path = scratch("report.html");
  trefoil("questions", "--radius", "2", "-o", path);
  const page = await open(t, path, { viewport: { width: 375, height: 700 } });
  assert.equal(await page.locator("section").count(), 10);
  assert.match(await page.locator("#question-1").textContent(), /165,888/);
  for (const number of [3, 4, 5, 8])
    assert.ok(await page.locator(`#question-${number} figure svg`).first().isVisible());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("the report draws every answer, has its tables, and keeps its captions legible on a phone", async (t) => {
  const path = scratch("report.html");
  const answers = trefoil("questions", "--radius", "2", "--json", "-o", path).trim().split("\n").map(JSON.parse);
  const page = await open(t, path, { viewport: { width: 390, height: 720 } });
  for (let number = 1; number <= 10; number++) {
    assert.ok(await page.locator(`#question-${number} figure svg`).first().isVisible(), `question ${number}`);
  }
  const counts = (number) => page.locator(`#question-${number} table td`).allTextContents();
  assert.deepEqual([await counts(6), await counts(7)], [["12", "18"], ["4", "6", "5", "12", "6", "6"]]);
  assert.equal(await page.locator("#summary tr").nth(7).locator("svg").count(), 2);

  await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  const sizes = await page.locator("figcaption, svg text:not(.peg *, .tally *)").evaluateAll((texts) =>
    texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1)),
  );
  assert.ok(sizes.length > 50 && Math.min(...sizes) >= 12);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);

  const [pair, distance] = answers.slice(7);
  assert.ok(pair.earlier_seconds > 0 && distance.earlier_seconds > pair.earlier_seconds);
  assert.match(await page.locator("#question-9").textContent(), /shared with earlier answers/);
});
