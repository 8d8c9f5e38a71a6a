// The rules exist in Rust and in the page. Random games go through both.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { chainRules } from "../assets/play/chain-rules.js";
import { coverRules } from "../assets/play/cover-rules.js";
import { flipRules } from "../assets/play/flip-rules.js";
import { Game } from "../assets/play/game.js";
import { lotusRules } from "../assets/play/lotus-rules.js";
import { BOARDS, seeded } from "./boards.js";
import { instance, pageData, solve } from "./harness.js";

const [GAMES, LONGEST] = [6, 30];

/** For each kind: its rules, and any move, legal or not. */
const KINDS = {
  flip: [flipRules, ({ flips, start }, random) => random((flips ?? start).length)],
  lotus: [lotusRules, ({ pegs }, random) => [random(pegs.length), random(pegs[0].degrees.length)]],
  chain: [
    chainRules,
    ({ names, keepEnd }, random) => {
      const [a, b, c, d] = [0, 1, 2, 3].map(() => random(names.length));
      return [a, b, keepEnd ? a : c, d];
    },
  ],
  cover: [coverRules, ({ edges }, random) => [...edges[random(edges.length)], random(4) > 0]],
};

function load(text) {
  const data = pageData(text);
  const [makeRules, anyMove] = KINDS[data.kind];
  const rules = makeRules(data.board, data.best);
  const file = (lines) => instance(`puzzle = "${data.puzzle}"\n${lines}${data.rest.replace(/^(goal|require) = ("""[^]*?"""|.*)\n/gm, "")}`);
  return { data, rules, file, anyMove: (random) => anyMove(data.board, random) };
}

/** What `trefoil check` says against a solution, or null if it accepts it. */
function objection(puzzle, solution, value) {
  const answer = instance(JSON.stringify({ solution, value }));
  const { status, stdout, stderr } = spawnSync(process.env.TREFOIL, ["check", puzzle, answer], { encoding: "utf8" });
  assert.ok(status < 2, stderr);
  return status ? stdout + stderr : null;
}

/** The puzzle that a game's moves answer: for a chain or a cover its own, and else the way to where it stands. */
function answered({ data, rules, file }, { start, state }) {
  if (data.kind === "chain" || data.kind === "cover") return file(rules.position(start));
  const grid = (state) => rules.position(state).split(/^goal/m)[0];
  return file(grid(start) + grid(state).replace("start", "goal"));
}

for (const [name, text] of Object.entries(BOARDS)) {
  test(`${name}: the page and the program agree on random games`, () => {
    const [page, random] = [load(text), seeded(name.length)];
    const { data, rules, file, anyMove } = page;
    const draw = (state, isLegal) => {
      const moves = Array.from({ length: 2_000 }, () => anyMove(random));
      return moves.find((move) => rules.legal(state, move) === isLegal);
    };
    for (let round = 0; round < GAMES; round++) {
      const game = new Game(rules, rules.start, { moves: null });
      for (let left = 1 + random(LONGEST); left; left--) game.play(draw(game.state, true));
      const { state, moves } = game;

      if (data.kind === "lotus") {
        const { independent, dependents } = solve(file(rules.position(state).split(/^goal/m)[0])).solution;
        const measures = rules.measure(state);
        assert.deepEqual([measures.independent, measures.dependents], [independent, dependents]);
        const illegal = draw(state, false);
        const solution = rules.solution(rules.apply(state, illegal), [...moves, illegal]);
        assert.match(objection(answered(page, game), solution), new RegExp(`move ${moves.length + 1}`));
      } else if (data.kind === "chain") {
        const rest = rules.route(state).moves;
        assert.equal(rest.length, solve(file(rules.position(state))).value);
        assert.equal(rules.solved(state), !objection(answered(page, game), rules.solution(state, moves)));
        rest.forEach((move) => game.play(move));
      } else if (data.kind === "cover") {
        // An edge can be joined just where it links the ends of two paths.
        const paths = rules.solution(state).paths;
        for (const [a, b] of data.board.edges.filter(() => !random(4))) {
          const [p, q] = [a, b].map((end) => paths.find((path) => [path[0], path.at(-1)].includes(data.board.names[end])));
          assert.equal(rules.legal(state, [a, b, true]), Boolean(p && q && p !== q));
        }
        assert.equal(solve(file(rules.position(state))).value, data.best.value);
      }
      assert.equal(objection(answered(page, game), rules.solution(game.state, game.moves), game.score), null);
    }
  });
}

test("an extremal goal is won at just the layouts that the program takes", () => {
  const text = 'puzzle = "lotus"\nradius = 1\ngoal = "min-independent"\nrequire = { symmetry = "mirror", dependents = [0, 3] }\n';
  const [{ rules, anyMove }, puzzle, random] = [load(text), instance(text), seeded(1)];
  const [game, verdicts] = [new Game(rules, rules.start, { moves: null }), new Map()];
  for (let tries = 0; tries < 3_000; tries++) {
    const move = anyMove(random);
    if (rules.legal(game.state, move)) game.play(move);
    if (verdicts.has(game.state)) continue;
    verdicts.set(game.state, !objection(puzzle, rules.solution(game.state, game.moves)));
    assert.equal(rules.solved(game.state), verdicts.get(game.state), game.state);
  }
  assert.deepEqual(new Set(verdicts.values()), new Set([true, false]));
});
