// An edge touches only its own ends, and a click takes the nearest one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, chain, crowd, tree } from "./boards.js";
import { instance, isFirefox, open, play, scratch, trefoil } from "./harness.js";

/** Each edge as it is drawn: its ends, the vertices that it runs through, and its middle on the screen. */
const drawnEdges = (page) =>
  page.evaluate(() => {
    const pills = [...document.querySelectorAll("rect:is(.link, .crowded, .stop), :is(.link, .crowded, .stop) > rect")]
      .map((pill) => pill.getBoundingClientRect())
      .filter(({ width, height }) => width > 0 && height > 0);
    const at = ({ x, y }) => pills.findIndex((pill) => pill.left < x && x < pill.right && pill.top < y && y < pill.bottom);
    const isCentre = (point) => {
      const pill = pills[at(point)];
      return pill && Math.hypot(pill.left + pill.width / 2 - point.x, pill.top + pill.height / 2 - point.y) < 1;
    };
    const edges = [];
    for (const path of document.querySelectorAll("path:is(.spare, .trail, .bond, .join, .cut, .hint-mark)")) {
      let way = [];
      for (const [, pen, x, y] of path.getAttribute("d").matchAll(/([ML])(-?[\d.]+)[ ,](-?[\d.]+)/g)) {
        const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        way = pen === "M" ? [point] : [...way, point];
        if (pen === "M" || !isCentre(point)) continue;
        const between = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
        const samples = way.slice(1).flatMap((to, line) => Array.from({ length: 200 }, (_, step) => between(way[line], to, step / 200)));
        const ends = [at(way[0]), at(point)];
        const crossed = samples.map(at).filter((pill) => pill >= 0 && !ends.includes(pill));
        edges.push({ ends, crossed: [...new Set(crossed)], middle: samples[samples.length / 2], isBent: way.length > 2 });
        way = [point];
      }
    }
    return edges;
  });

async function assertClear(page, least) {
  const edges = await drawnEdges(page);
  assert.ok(edges.length >= least, `only ${edges.length} edges were found`);
  assert.deepEqual(edges.filter(({ crossed }) => crossed.length), []);
  return edges.filter(({ isBent }) => isBent).length;
}

for (const [vertices, edges] of [[34, 78], [80, 254]]) {
  test(`no edge of a cover of ${vertices} vertices runs through another, on the page or in SVG`, async (t) => {
    const [text, picture] = [crowd(vertices, edges, 1), scratch("cover.svg")];
    assert.ok(await assertClear((await play(t, text)).page, edges));
    trefoil("show", instance(text), "-o", picture);
    await assertClear(await open(t, picture), edges);
  });
}

test("no bond of a chain runs through a link, whether new or hinted", async (t) => {
  const game = await play(t, chain(tree(30, 2)));
  let bent = 0;
  await game.followHints(async (words) => {
    bent += await assertClear(game.page, 30);
    for (const link of words.split(".")[0].match(/\d+/g)) await game.piece(link).click();
  });
  assert.ok(bent > 0);
  const strip = scratch("strip.svg");
  trefoil("show", game.file, "--view", "strip", "-o", strip);
  await assertClear(await open(t, strip), 100);
});

for (const [how, options] of [["click", { viewport: { width: 1400, height: 1000 } }], ["touch", PHONE]]) {
  test(`a ${how} in the middle of an edge takes that edge`, { skip: how === "touch" && isFirefox }, async (t) => {
    const { page, text } = await play(t, crowd(34, 78, 1), options);
    const [edges, wrong] = [await drawnEdges(page), []];
    for (const { ends, middle } of edges) {
      await (how === "touch" ? page.touchscreen.tap(middle.x, middle.y) : page.mouse.click(middle.x, middle.y));
      if ((await text("message")) !== `Join ${ends[0] + 1} to ${ends[1] + 1}.`) wrong.push(ends);
      await page.keyboard.press("u");
    }
    // Where two edges cross, a pixel is on both.
    assert.ok(edges.length === 78 && wrong.length <= 4, JSON.stringify(wrong));
  });
}
