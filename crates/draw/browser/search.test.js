// The page's own Lotus searches, against a breadth-first search of a whole board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../assets/play/game.js";
import { lotusRules } from "../assets/play/lotus-rules.js";
import { pageData } from "./harness.js";

function rulesOf(lines) {
  const { board } = pageData(`puzzle = "lotus"\n${lines}\n`);
  return { board, rules: lotusRules(board) };
}

const legalMoves = (rules, state) =>
  [...state].flatMap((now, peg) =>
    rules.blockers(state, peg).length ? [] : [0, 1, 2].filter((dir) => dir !== Number(now)).map((dir) => [peg, dir]),
  );

/** The page's way from a layout, which must be legal and reach the goal. */
function checkedRoute(rules, state) {
  const route = rules.route(state, () => null);
  for (const [peg, dir] of route.moves) {
    assert.ok(!rules.blockers(state, peg).length && Number(state[peg]) !== dir, `an illegal move from ${state}`);
    state = rules.apply(state, [peg, dir]);
  }
  assert.ok(rules.solved(state));
  return route;
}

test("a route that claims to be shortest is, at every distance", () => {
  const { board, rules } = rulesOf('radius = 2\ngoal = "mirror"');
  const distances = new Map([[board.goal, 0]]);
  for (const [state, distance] of distances) {
    for (const move of legalMoves(rules, state)) {
      const next = rules.apply(state, move);
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  assert.equal(distances.size, 165_888);
  for (const [distance, state] of new Map([...distances].map(([state, distance]) => [distance, state]))) {
    const { moves, exact } = checkedRoute(rules, state);
    assert.deepEqual([moves.length, exact], [distance, true]);
  }
});

test("a scrambled board that is too large to search still gets a legal route", () => {
  const { rules } = rulesOf('radius = 8\ngoal = "reverse"');
  let [state, seed] = [rules.start, 1];
  for (let step = 0; step < 5_000; step++) {
    const moves = legalMoves(rules, state);
    seed = (seed * 48_271) % 2_147_483_647;
    state = rules.apply(state, moves[seed % moves.length]);
  }
  checkedRoute(rules, state);
});

test("following hints ends at their count, and no amendment of the last move ends sooner", () => {
  const { rules } = rulesOf('radius = 2\ngoal = "mirror"');
  const original = new Game(rules, rules.start, { status: "unknown", value: null, bound: null, moves: null });
  const distance = (state) => checkedRoute(rules, state).moves.length;
  for (const first of legalMoves(rules, rules.start)) {
    for (const second of legalMoves(rules, rules.apply(rules.start, first)).filter(([peg]) => peg !== first[0])) {
      const game = original.fresh();
      [first, second].forEach((move) => game.make(move));
      const { total, exact } = game.hint();
      const amended = [game.state, ...game.amendments.map((move) => rules.apply(game.state, move))];
      assert.ok(exact && amended.every((state) => total <= 2 + distance(state)));
      while (!rules.solved(game.state)) game.make(game.hint().move);
      assert.equal(game.moves.length, total);
    }
  }
});
