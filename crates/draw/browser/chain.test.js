import assert from "node:assert/strict";
import { test } from "node:test";
import { H, chain } from "./boards.js";
import { play, solve } from "./harness.js";

/** Link k hangs from an earlier one, chosen by a fixed sequence. */
const BUSHY = Array.from({ length: 19 }, (_, k) => [k + 2, ((k * k * 5 + 3) % (k + 1)) + 1]);
const HOSTILE = [
  "</script><script>alert(1)</script>",
  "<!--<script>",
  'a&amp;"b\\',
  "<img src=x onerror=alert(2)>",
  "Zoë 木",
];

async function click(game, ...names) {
  for (const name of names) await game.piece(String(name)).click();
}

const hintedLinks = (words) => words.split(".")[0].match(/\d+/g);

test("the H takes two steps under keep-end, and illegal choices are refused", async (t) => {
  const game = await play(t, chain(H));
  await click(game, 3, 5);
  assert.match(await game.text("message"), /^Not 5\./);
  await click(game, 4, 1);
  assert.match(await game.text("message"), /^Not 1\./);
  await game.page.keyboard.press("Escape");
  for (const { link, from, to } of solve(game.file).solution.steps) await click(game, link, from, to);
  assert.equal(await game.text("message"), "Solved with 2 steps, the fewest possible.");
  await game.checkedAnswer();
  assert.equal(solve(await game.save("Position")).value, 0);
});

test("the H takes one step under free, played by keys", async (t) => {
  const game = await play(t, chain(H, 'rule = "free"'));
  for (const link of [3, 4, 2, 5]) await game.piece(String(link)).press("Enter");
  assert.equal((await game.checkedAnswer()).value, 1);
});

for (const rule of ["keep-end", "free"]) {
  test(`hints under ${rule} are exact after a poor step`, async (t) => {
    const game = await play(t, chain(BUSHY, `rule = "${rule}"`));
    const [leaf, from] = BUSHY.at(-1);
    await click(game, leaf, from, ...(rule === "free" ? [leaf] : []), from === 1 ? 2 : 1);
    assert.equal(await game.text("counter"), "1 step");
    await game.assertExactHint();
    await game.followHints((words) => click(game, ...hintedLinks(words)));
    await game.checkedAnswer();
  });
}

test("a cover is built from edges, without cycles or forks", async (t) => {
  const game = await play(t, chain([...H, [1, 2], [5, 7], [4, 8]], 'task = "cover"\nvertices = [9]'));
  await click(game, 1, 3, 3, 2, 1, 2);
  assert.equal(await game.text("message"), "That would close a path into a cycle.");
  await click(game, 3, 4);
  assert.equal(await game.text("message"), "3 is in the middle of a path.");
  assert.equal((await game.checkedAnswer()).value, 7);
  await game.followHints((words) => click(game, ...hintedLinks(words)));
  const { status, value } = await game.checkedAnswer();
  assert.deepEqual([status, value], ["optimal", solve(await game.save("Position")).value]);
});

test("names stay text in the page, and come back whole in the saved files", async (t) => {
  const [hub, ...leaves] = HOSTILE;
  const game = await play(t, chain(leaves.map((leaf) => [hub, leaf])));
  assert.equal(await game.page.locator("script").count(), 2);
  assert.equal(await game.page.locator("img").count(), 0);
  const [first, second] = solve(game.file).solution.steps;
  await click(game, first.link, first.from, first.to);
  assert.ok((await game.text("message")).includes(hub));
  await game.assertExactHint();
  await click(game, second.link, second.from, second.to);
  assert.deepEqual((await game.checkedAnswer()).solution.steps, [first, second]);
});
