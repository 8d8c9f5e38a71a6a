import assert from "node:assert/strict";
import { test } from "node:test";
import { flower, followHints, lotus, turn, wander } from "./flowers.js";
import { play, solve, trefoil } from "./harness.js";

test("the classic board is mirrored by clicks in the proven 32 moves", async (t) => {
  const game = await play(t, lotus('goal = "mirror"'));
  assert.equal(await game.text("optimum"), "The proven optimum is 32 moves");
  const { moves } = solve(game.file).solution;
  for (const move of moves.slice(0, 20)) await turn(game, move);
  assert.equal(solve(await game.save("Position")).value, 12);
  for (const move of moves.slice(20)) await turn(game, move);
  assert.equal(await game.text("message"), "Solved with 32 moves, the fewest possible.");
  assert.equal((await game.checkedAnswer()).status, "optimal");
});

test("a blocked flower shows what blocks it, and keys turn a free one either way", async (t) => {
  const game = await play(t, lotus('goal = "reverse"'));
  await flower(game, 1, 4).click();
  assert.match(await game.text("message"), /^B is blocked by A\. Its 6 dependents/);
  assert.match(await game.page.locator(".blocker").getAttribute("aria-label"), /^A, row 1, column 3/);
  assert.equal(await game.text("counter"), "0 moves");
  await flower(game, 5, 4).focus();
  await game.page.keyboard.press("Shift+Enter");
  assert.equal(await game.text("message"), "Turn Y counter-clockwise, to point off the board.");
  await game.page.keyboard.press("Enter");
  assert.equal(await game.text("counter"), "0 moves");
});

test("hints away from the solution are exact on a small board", async (t) => {
  const game = await play(t, lotus('radius = 2\ngoal = "mirror"'));
  for (let round = 0; round < 3; round++) {
    await wander(game, 4 + round);
    await game.assertExactHint();
  }
  await followHints(game);
  await game.checkedAnswer();
});

test("an edited layout shows its measures and faults, and hints lead from it to the goal", async (t) => {
  const game = await play(t, lotus('radius = 4\ngoal = "reverse"'));
  await game.press("Edit layout");
  const pieces = game.page.locator(".piece");
  const faults = new Set();
  for (let step = 0; step < 40; step++) {
    const piece = pieces.nth((step * 17) % 40);
    await piece.click();
    if (!(await game.text("measures")).startsWith("Not valid")) continue;
    if (!faults.size) {
      await game.press("Finish editing");
      assert.match(await game.text("message"), /Mend it first/);
      assert.ok((await game.page.locator("#board .looped").count()) >= 2);
    }
    faults.add(await game.text("measures"));
    await piece.click({ modifiers: ["Shift"] });
  }
  assert.ok([...faults].some((fault) => fault.includes("overlap")));
  await game.press("Finish editing");
  assert.equal(await game.text("optimum"), "The optimum is not known");
  await followHints(game);
  await game.checkedAnswer(await game.save("Puzzle"));
  await game.press("Original puzzle");
  assert.match(await game.text("optimum"), /proven optimum/);
});

test("free play measures as the solver does, and its moves answer the saved puzzle", async (t) => {
  const game = await play(t, lotus("radius = 3"));
  await wander(game, 12);
  const { independent, dependents } = solve(await game.save("Position")).solution;
  assert.equal(await game.text("measures"), `${independent} independent, up to ${dependents} dependents`);
  await game.checkedAnswer(await game.save("Puzzle"));
});

test("an extremal task is played to any layout that is as extreme", async (t) => {
  const game = await play(t, lotus('radius = 2\ntask = "max-independent"\nrequire = { dependents = [0, 6] }'));
  await wander(game, 3);
  await followHints(game);
  assert.match(await game.text("measures"), new RegExp(`^${solve(game.file).value} independent`));
  await game.checkedAnswer(await game.save("Puzzle"));
});

test("other pieces are played by the same rules, in the words of the command line", async (t) => {
  const files = [
    'puzzle = "ginkgo"\nradius = 2\ngoal = "west"',
    lotus('lattice = "triangular"\npiece = { blocks = [0, 60] }\ngoal = ["? ?", "? 210 ?", "? ?"]'),
  ];
  for (const file of files) {
    const game = await play(t, file);
    const step = trefoil("solve", game.file).match(/ 1\. t(urn .*)/)[1];
    await game.press("Hint");
    assert.ok((await game.text("message")).startsWith(`T${step}.`));
    await wander(game, 3);
    await followHints(game);
    await game.checkedAnswer();
  }
});

test("a locked piece never turns, and a title heads the page", async (t) => {
  const game = await play(t, lotus('title = "<Card 1>"\nlocked = [[1, 1]]\ngoal = ["? ? ? ?", "? ? 240 ?"]'));
  assert.equal(await game.page.locator("h1").textContent(), "<Card 1>");
  await flower(game, 1, 1).click();
  assert.deepEqual([await game.text("message"), await game.text("counter")], ["A is locked.", "0 moves"]);
  await wander(game, 4);
  await followHints(game);
  await game.checkedAnswer();
});
