import assert from "node:assert/strict";
import { test } from "node:test";
import { play, solve } from "./harness.js";

const WHEEL = 'puzzle = "wheel"\nspan = 3\nstart = "1000000"\n';
const lights = (rows, more = "") => `puzzle = "lights"\n${more}start = """\n${rows.join("\n")}\n"""\n`;

/** The middle of a slice's box need not be on the slice, but on these small wheels it is. */
const slice = (game, number) => game.piece(`slice ${number}`);

test("the wheel is played to the end by clicks, with undo and restart", async (t) => {
  const game = await play(t, WHEEL);
  assert.equal(await game.text("optimum"), "The proven optimum is 5 moves");
  await slice(game, 2).click();
  await slice(game, 3).click();
  await game.press("Undo");
  assert.equal(await game.text("counter"), "1 move");
  await game.assertExactHint();
  await game.press("Answer");
  assert.match(await game.text("message"), /must reach the goal/);
  await game.press("Restart");
  for (const move of solve(game.file).solution.moves) await slice(game, move).click();
  assert.equal(await game.text("message"), "Solved with 5 moves, the fewest possible.");
  assert.equal((await game.checkedAnswer()).status, "optimal");
  assert.equal(solve(await game.save("Position")).value, 0);
});

test("a longer game is saved as feasible, and touch works on a phone", async (t) => {
  const game = await play(t, WHEEL, { hasTouch: true, isMobile: true, viewport: { width: 375, height: 700 } });
  for (const move of [2, 2, ...solve(game.file).solution.moves]) await game.tap(slice(game, move));
  assert.equal(await game.text("message"), "Solved with 7 moves. It can be done with 5.");
  const { status, value, bound } = await game.checkedAnswer();
  assert.deepEqual([status, value, bound], ["feasible", 7, 5]);
  assert.equal(await game.page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("lights are played to the end by the keyboard alone", async (t) => {
  const game = await play(t, lights(Array(5).fill("11111")));
  const { keyboard } = game.page;
  await keyboard.press("Tab");
  let [row, col] = [1, 1];
  for (const [toRow, toCol] of solve(game.file).solution.moves) {
    for (; row !== toRow; row += Math.sign(toRow - row)) await keyboard.press(toRow > row ? "ArrowDown" : "ArrowUp");
    for (; col !== toCol; col += Math.sign(toCol - col)) await keyboard.press(toCol > col ? "ArrowRight" : "ArrowLeft");
    await keyboard.press(col % 2 ? "Enter" : "Space");
  }
  assert.equal((await game.checkedAnswer()).value, 15);
  await keyboard.press("Control+z");
  assert.equal(await game.text("counter"), "14 moves");
});

test("hints on a torus with a goal are exact away from the solution", async (t) => {
  const game = await play(
    t,
    lights(["11100", "01000", "00000", "00000", "01000"], 'wrap = true\ngoal = "00000 00100 01110 00100 00000"\n'),
  );
  for (const [row, col] of [
    [1, 1],
    [2, 4],
    [5, 5],
    [3, 1],
    [4, 4],
    [1, 3],
    [5, 2],
    [2, 2],
    [4, 1],
    [3, 5],
  ]) {
    await game.piece(`row ${row}, column ${col}`).click();
  }
  await game.assertExactHint();
  await game.followHints((words) => game.piece(words.match(/row \d+, column \d+/)[0]).click());
  await game.checkedAnswer();
});

test("a hint says so when the kernel is too large to search", async (t) => {
  const game = await play(t, `puzzle = "wheel"\nspan = 62\nstart = "${"1".repeat(62)}${"0".repeat(62)}"\n`);
  for (const number of [20, 45]) await slice(game, number).click();
  assert.equal((await game.hint()).exact, false);
  await game.followHints((words) => slice(game, words.match(/slices (\d+)/)[1]).click());
  await game.checkedAnswer();
});

test("a general puzzle has a button for each move", async (t) => {
  const game = await play(t, 'puzzle = "lights"\nflips = [[1, 2], [2, 3], [3, 4], [1]]\nstart = "1001"\n');
  await game.piece("button 4").click();
  await game.assertExactHint();
  await game.followHints((words) => game.piece(words.match(/button \d+/)[0]).click());
  await game.checkedAnswer();
});

test("an unsolvable wheel says why, and worst plays a hardest start", async (t) => {
  const stuck = await play(t, 'puzzle = "wheel"\nspan = 3\nstart = "100000000"\n');
  await stuck.press("Hint");
  assert.match(await stuck.text("optimum"), /no solution/);
  assert.match(await stuck.text("message"), /even|odd/);

  const worst = await play(t, 'puzzle = "wheel"\ntask = "worst"\nspan = 3\nslices = 7\n');
  await worst.followHints((words) => slice(worst, words.match(/slices (\d+)/)[1]).click());
  assert.equal((await worst.checkedAnswer(await worst.save("Puzzle"))).value, 7);
});

test("the solution is stepped through and animated without losing the player's game", async (t) => {
  const game = await play(t, WHEEL);
  await slice(game, 2).click();
  for (const key of "nnnb") await game.page.keyboard.press(key);
  assert.match(await game.text("message"), /^Solution, 2 of 5: turn slices/);
  await game.press("Play");
  await game.page.getByText("Solution, 5 of 5").waitFor();
  assert.equal(await game.text("measures"), "0 of 7 differ from the goal");
  await game.press("My game");
  assert.equal(await game.text("counter"), "1 move");
  await game.page.locator("#slider").fill("4");
  await slice(game, solve(game.file).solution.moves[4]).click();
  assert.equal((await game.checkedAnswer()).value, 5);
});

test("a board with holes and hexagonal neighbours is played and saved", async (t) => {
  const game = await play(t, 'puzzle = "lights"\nshape = "0110/1111/0110"\nneighbours = "hex"\nstart = "all"\n');
  await game.piece("row 2, column 4").click();
  assert.equal(solve(await game.save("Position")).status, "optimal");
  await game.followHints((words) => game.piece(words.match(/row \d+, column \d+/)[0]).click());
  await game.checkedAnswer();
});

test("lights on a graph are played by their names", async (t) => {
  const game = await play(t, 'puzzle = "lights"\nlinks = [["ann", "bob"], ["bob", "cyd"], ["cyd", "dan"]]\n');
  await game.piece("vertex ann").click();
  assert.equal(solve(await game.save("Position")).value, 1);
  await game.piece("vertex dan").click();
  assert.deepEqual((await game.checkedAnswer()).status, "optimal");
});
