// What a page says is so, and is enough for a newcomer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BOARDS, H, chain } from "./boards.js";
import { flower, followHints, lotus, wander } from "./flowers.js";
import { play, solve } from "./harness.js";

test("the goal of a mirror puzzle follows an edit, and the optimum is stated with the first hint", async (t) => {
  const game = await play(t, BOARDS.mirror);
  const picture = () => game.page.locator("#goal-picture").innerHTML();
  const before = await picture();
  await game.press("Edit layout");
  await wander(game, 3);
  await game.press("Finish editing");
  assert.notEqual(await picture(), before);
  const puzzle = await game.save("Puzzle");
  assert.match(readFileSync(puzzle, "utf8"), /^goal = "mirror"$/m);
  const { value } = solve(puzzle);
  assert.match((await game.hint()).words, new RegExp(`This is optimal: ${value} moves to go`));
  assert.equal(await game.text("optimum"), `The proven optimum is ${value} moves`);
  await wander(game, 1);
  await game.assertExactHint();
  await followHints(game);
  await game.checkedAnswer(puzzle);
});

for (const [goal, effect, kept] of [["reverse", "amends", 1], ["mirror", "takes back", 0]]) {
  test(`a hint that ${effect} the last move says so, and the game ends at its count`, async (t) => {
    const game = await play(t, lotus(`radius = 2\ngoal = "${goal}"`));
    const said = new RegExp(`That ${effect} your last move\\. This is optimal: (\\d+) moves to go, (\\d+) in all`);
    for (const [piece, clickCount] of [0, 1, 2].flatMap((piece) => [[piece, 1], [piece, 2]])) {
      await game.page.getByRole("button", { name: /independent$/ }).nth(piece).click({ clickCount });
      if (said.test((await game.hint()).words)) break;
      await game.press("Restart");
    }
    const [left, total] = (await game.text("message")).match(said).slice(1).map(Number);
    await followHints(game);
    assert.deepEqual([await game.text("counter"), kept + left], [`${total} moves`, total]);
  });
}

test("an extremal page states the number that wins and each condition", async (t) => {
  const require = 'require = { dependents = [3, 8], pinned = [[1, 4, 0]], symmetry = "mirror" }';
  const game = await play(t, lotus(`task = "max-independent"\n${require}`));
  const aim = await game.text("aim");
  for (const words of [`independent flowers is ${solve(game.file).value};`, "dependents is 3 to 8", "B points off the board", "mirror symmetry"]) {
    assert.ok(aim.includes(words), aim);
  }
  const hopeless = await play(t, lotus('radius = 2\ntask = "min-dependents"\nrequire = { independent = 13 }'));
  assert.match(await hopeless.text("aim"), /independent flowers is 13, so the game cannot be won/);
});

test("a newcomer is told what blocks, what the measures mean, and what wraps", async (t) => {
  const flowers = await play(t, BOARDS.lotus);
  assert.match(await flowers.text("message"), /blocks the one that its petal points at/);
  assert.match(await flowers.text("help"), /none blocks is independent[^]*dependents: those that block it/);
  const told = async (name) => (await play(t, BOARDS[name])).text("message");
  assert.match(await told("torus"), /the top touches the bottom, and the left touches the right/);
  assert.match(await told("cylinder of columns"), /the eight round it\. The board wraps round: the left touches the right/);
  assert.match(await told("offsets"), /1 right; 2 up and 1 right/);
  assert.doesNotMatch(await told("grid"), /wraps/);
  assert.match(await (await play(t, BOARDS.switches)).text("help"), /Button 3: 3, 4/);
});

test("no mark of the goal lies on a petal's tip, and a petal turns its own flower", async (t) => {
  const game = await play(t, BOARDS.lotus);
  const tips = await game.page.evaluate(() => {
    const marks = [...document.querySelectorAll(".goal-mark:not([hidden])")];
    return [...document.querySelectorAll(".petals use")].map((petal) => {
      const along = [60, 66, 72, 78].map((length) => new DOMPoint(0, -length).matrixTransform(petal.getScreenCTM()));
      const covers = (mark) => along.some((point) => mark.isPointInStroke(point.matrixTransform(mark.getScreenCTM().inverse())));
      return { x: along[0].x, y: along[0].y, isHidden: marks.some(covers), marks: marks.length };
    });
  });
  assert.ok(tips.length === 25 && tips.every(({ isHidden, marks }) => marks === 25 && !isHidden));
  await game.page.mouse.click(tips[24].x, tips[24].y);
  assert.match(await game.text("message"), /^Turn Y clockwise/);
  assert.match(await flower(game, 5, 4).getAttribute("aria-label"), /at 240°/);
});

test("a chain's hint stays through its clicks, and Cancel takes a choice back", async (t) => {
  const game = await play(t, chain(H));
  const step = (await game.hint()).words.split(".")[0];
  const [link, from, to] = step.match(/\d+/g);
  for (const name of [link, from]) {
    await game.piece(name).click();
    assert.ok((await game.text("message")).toLowerCase().includes(step.toLowerCase()));
    assert.deepEqual([await game.page.locator(".hinted").count(), await game.page.locator(".hint-mark").count()], [3, 1]);
  }
  await game.press("Cancel");
  assert.equal(await game.page.locator(".chosen").count(), 0);
  assert.match(await game.text("help"), /press Cancel or Escape, or click the last one again/);
  for (const name of [link, from, to]) await game.piece(name).click();
  assert.deepEqual([await game.text("counter"), await game.page.locator(".hinted").count()], ["1 step", 0]);
});

test("no link is offered with which the step cannot be finished", async (t) => {
  const offered = async (game, ...links) => {
    for (const link of links) await game.piece(link).click();
    return game.page.locator(".offered .name").allTextContents();
  };
  assert.deepEqual(await offered(await play(t, chain(H)), "3"), ["4"]);
  assert.deepEqual(await offered(await play(t, chain(H, 'rule = "free"')), "3", "1"), ["1", "2", "4", "5", "6"]);
  const star = await play(t, chain([[1, 2], [1, 3], [1, 4]]));
  assert.deepEqual(await offered(star, "1"), []);
  assert.match(await star.text("message"), /Open another link/);
});
