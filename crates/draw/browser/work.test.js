// Nothing that a player has done is lost.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { BOARDS, H, chain, crowd, seeded } from "./boards.js";
import { flower, lotus, turn, wander } from "./flowers.js";
import { play, scratch, solve, trefoil } from "./harness.js";

/** All that a player sees of the position. */
const seen = async (game) => [
  await game.text("counter"),
  await game.page.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => piece.ariaLabel)),
];

async function twelveMoves(t) {
  const game = await play(t, lotus('goal = "mirror"'));
  for (const move of solve(game.file).solution.moves.slice(0, 12)) await turn(game, move);
  assert.equal(await game.text("counter"), "12 moves");
  return game;
}

async function keys(game, ...pressed) {
  for (const key of pressed) await game.page.keyboard.press(key);
}

test("a game, what can be redone and an edit come back after a reload and after Back", async (t) => {
  const game = await twelveMoves(t);
  const twelve = await seen(game);
  await game.press("Undo");
  await game.page.reload();
  assert.deepEqual([await game.text("counter"), await game.text("message")], ["11 moves", "Your game is back, as you left it."]);
  await game.press("Redo");
  const elsewhere = scratch("elsewhere.html");
  writeFileSync(elsewhere, '<meta charset="utf-8">Elsewhere');
  await game.page.goto(pathToFileURL(elsewhere).href);
  // The page can be gone before it answers.
  await game.page.evaluate(() => history.back()).catch(() => null);
  // Firefox brings the page back with no load, which a locator would wait for.
  const counter = () => game.page.evaluate(() => document.getElementById("counter")?.textContent).catch(() => null);
  for (let waits = 0; waits < 200 && !(await counter()); waits++) await setTimeout(50);
  assert.equal(await counter(), "12 moves");
  await game.page.reload();
  assert.deepEqual(await seen(game), twelve);

  await game.press("Edit layout");
  await flower(game, 3, 4).click();
  const draft = await seen(game);
  await game.page.reload();
  assert.deepEqual(await seen(game), draft);
  assert.match(await game.text("message"), /^Your edit is back/);
  await game.press("Cancel");
  assert.deepEqual(await seen(game), twelve);
});

for (const name of ["wheel", "lights on a graph", "ginkgo", "keep-end", "free", "cover"]) {
  test(`${name}: random clicks survive a reload, and are undone and redone`, async (t) => {
    const [game, random] = [await play(t, BOARDS[name]), seeded(3)];
    const start = await seen(game);
    for (let clicks = 0; clicks < 14; clicks++) {
      const offered = game.page.locator('.offered, .piece[aria-label$="independent"]');
      const pieces = (await offered.count()) ? offered : game.page.locator(".piece");
      await pieces.nth(random(await pieces.count())).click();
    }
    await keys(game, "Escape");
    const end = await seen(game);
    assert.notDeepEqual(end, start);
    await game.page.reload();
    assert.deepEqual(await seen(game), end);
    await keys(game, ..."u".repeat(14));
    assert.deepEqual(await seen(game), start);
    await keys(game, ..."y".repeat(14));
    assert.deepEqual(await seen(game), end);
  });
}

test("two tabs of one puzzle share the game", async (t) => {
  const game = await play(t, BOARDS.wheel);
  const other = await game.page.context().newPage();
  await other.goto(game.page.url());
  await other.getByRole("button", { name: "Slice 2," }).click();
  await game.page.locator("#counter", { hasText: "1 move" }).waitFor();
  await game.page.bringToFront();
  await game.piece("slice 3").click();
  await other.locator("#counter", { hasText: "2 moves" }).waitFor();
  assert.match(await other.locator("#message").textContent(), /gone on in another tab/);
});

test("a game stored in format 1 opens, and of a damaged one as much as is legal", async (t) => {
  const stored = new URL("../../trefoil/tests/stored/v1-games/games.json", import.meta.url);
  for (const { puzzle, key, value, counter } of JSON.parse(readFileSync(stored, "utf8"))) {
    const game = await play(t, puzzle);
    const start = await seen(game);
    const counterWith = async (text) => {
      await game.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
      await game.page.reload();
      return game.text("counter");
    };
    assert.equal(await counterWith(value), counter);
    assert.equal(await counterWith(value.replace('],"done"', ',["move",[99,0,99,0]]],"done"')), counter);
    for (const damaged of [value.slice(0, -5), '{"acts":[["move",[99,0,99,0]]],"done":0}']) {
      await counterWith(damaged);
      assert.deepEqual(await seen(game), start);
    }
  }
});

test("a browser that keeps nothing says so, and the page warns before it is left", async (t) => {
  const game = await play(t, BOARDS.wheel);
  const warns = () => game.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await game.piece("slice 2").click();
  assert.equal(await warns(), false);
  await game.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await game.piece("slice 3").click();
  assert.match(await game.text("kept"), /cannot keep your game/);
  assert.deepEqual([await game.text("counter"), await warns()], ["2 moves", true]);
});

test("watching the solution never touches the game", async (t) => {
  const game = await twelveMoves(t);
  const twelve = await seen(game);
  for (const buttons of [["Undo"], ["Restart", "My game"], ["Edit layout", "Finish editing"], ["Hint"], ["Cancel"]]) {
    for (const name of ["Next", ...buttons]) await game.press(name);
    assert.deepEqual(await seen(game), twelve, String(buttons));
  }
  await game.press("Next");
  await game.page.reload();
  assert.deepEqual(await seen(game), twelve);
  await game.press("Next");
  await wander(game, 1);
  assert.match(await game.text("message"), /Undo brings back your own game/);
  await game.press("Undo");
  assert.deepEqual(await seen(game), twelve);
});

test("a restart, an edit and the original puzzle are each undone and redone", async (t) => {
  const game = await twelveMoves(t);
  const free = game.page.getByRole("button", { name: /independent$/ }).first();
  const acts = [
    () => game.press("Restart"),
    () => free.click(),
    () => keys(game, "r"),
    () => game.press("Edit layout"),
    () => free.click(),
    () => game.press("Cancel"),
    () => keys(game, "e"),
    () => free.click(),
    () => game.press("Finish editing"),
    () => free.click(),
    () => game.press("Original puzzle"),
  ];
  const positions = [await seen(game)];
  for (const act of acts) {
    await act();
    positions.push(await seen(game));
  }
  for (const position of positions.toReversed().slice(1)) {
    await keys(game, "Control+z");
    assert.deepEqual(await seen(game), position);
  }
  for (const position of positions.slice(1)) {
    await keys(game, "Control+Shift+z");
    assert.deepEqual(await seen(game), position);
  }
});

test("an edit that changes nothing leaves what can be redone", async (t) => {
  const game = await twelveMoves(t);
  await keys(game, "u", "u", "e", "Escape", "e", "e", "y", "y");
  assert.equal(await game.text("counter"), "12 moves");
});

test("a move of two clicks is undone at once", async (t) => {
  const game = await play(t, BOARDS.lotus);
  const start = await seen(game);
  await flower(game, 5, 4).click({ clickCount: 2 });
  assert.equal(await game.text("counter"), "1 move");
  await game.press("Undo");
  assert.deepEqual(await seen(game), start);
});

test("a cover's position holds its paths, and is played on from there", async (t) => {
  const game = await play(t, crowd(24, 40, 2));
  const click = async (game, words) => {
    for (const vertex of words.split(".")[0].match(/\d+/g)) await game.piece(vertex).click();
  };
  for (let edges = 0; edges < 10; edges++) await click(game, (await game.hint()).words);
  const later = await play(t, readFileSync(await game.save("Position"), "utf8"));
  assert.equal(await later.text("counter"), "14 paths");
  assert.deepEqual(await seen(later), await seen(game));
  await later.press("Next");
  await later.page.locator("#slider").press("End");
  assert.equal(await later.text("counter"), `${solve(game.file).value} paths`);
  await later.press("My game");
  await later.followHints((words) => click(later, words));
  await later.checkedAnswer(game.file);
});

test("a cover's hints and solution keep the paths of its start where they can", async (t) => {
  const links = [[1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 1], [1, 4], [2, 5], [3, 6]];
  const game = await play(t, chain(links, 'task = "cover"\nstart = [[1, 4, 3, 6, 5]]'));
  assert.match((await game.hint()).words, /^Join .* This is optimal: 1 change to go/);
  await game.press("Next");
  assert.match(await game.text("message"), /^Solution, 1 of 1: join/);
  await game.save("Position");
  assert.match(await game.text("message"), /the solution's position, not your game's/);
});

test("a layout that is not valid is saved with a warning", async (t) => {
  const game = await play(t, BOARDS.lotus);
  await game.press("Edit layout");
  while (!(await game.text("measures")).startsWith("Not valid")) await flower(game, 1, 4).click();
  trefoil("show", await game.save("Position"));
  assert.match(await game.text("message"), /^Saved .*, but it is not valid: it has an overlap at A\./);
});

test("a lopsided mirror keeps its goal, and is not free play", async (t) => {
  const game = await play(t, lotus('board = ["A B A B", "B A B ."]\ngoal = "mirror"'));
  assert.match(await game.text("optimum"), /no solution/);
  await wander(game, 1);
  const { task, status } = solve(await game.save("Position"));
  assert.deepEqual([task, status], ["transform", "infeasible"]);
});

test("an answer is the player's own, whatever is being watched", async (t) => {
  const game = await play(t, BOARDS.wheel);
  await keys(game, ..."nnnnn");
  await game.press("Answer");
  assert.match(await game.text("message"), /your own game has not/);
  for (const move of [2, 2, ...solve(game.file).solution.moves]) await game.piece(`slice ${move}`).click();
  await keys(game, ..."nnnnn");
  assert.equal((await game.checkedAnswer()).value, 7);
});

test("an answer names the rule that a flag chose", async (t) => {
  const game = await play(t, chain(H), {}, ["--rule", "free"]);
  for (const link of "3425") await game.piece(link).click();
  const { rule, status, value } = await game.checkedAnswer();
  assert.deepEqual([rule, status, value], ["free", "optimal", 1]);
});

test("free play on another lattice saves a puzzle with its pieces and locks", async (t) => {
  const game = await play(t, BOARDS.diamonds);
  await wander(game, 5);
  const puzzle = await game.save("Puzzle");
  assert.match(readFileSync(puzzle, "utf8"), /^locked = /m);
  await game.checkedAnswer(puzzle);
});
