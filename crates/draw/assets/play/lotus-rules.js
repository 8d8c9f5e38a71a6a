// Rotating pieces. A state is a string with a digit for each peg, its position. A move is [peg, digit].
// A goal has `?` where any position will do.

import { conditionsOf, imageOf } from "./lotus-conditions.js";
import { planRoute } from "./lotus-search.js";
import { tomlGrid } from "./words.js";

export function lotusRules(board) {
  const { pegs, goal, wanted } = board;
  const conditions = conditionsOf(board);
  const all = [...pegs.keys()];
  const targets = (state, peg) => pegs[peg].blocks[state[peg]];
  const blockers = (state, peg) => pegs[peg].next.filter((other) => targets(state, other).includes(peg));
  const pegName = (peg) => pegs[peg].label;

  /** Peels off independent flowers; those that stay are in an overlap or a loop, or beyond one. */
  function measure(state) {
    const waiting = all.map((peg) => blockers(state, peg).length);
    const [behind, free] = [all.map(() => new Set()), all.filter((peg) => !waiting[peg])];
    const independent = free.length;
    for (const peg of free) {
      for (const blocked of targets(state, peg)) {
        for (const dependent of [peg, ...behind[peg]]) behind[blocked].add(dependent);
        if (!--waiting[blocked]) free.push(blocked);
      }
    }
    const each = behind.map(({ size }) => size);
    const isLooped = (peg) => waiting[peg] && subtree(state, peg).some((own) => targets(state, peg).includes(own));
    return { independent, dependents: Math.max(...each), each, looped: all.filter(isLooped) };
  }

  /** Whether a layout is as extreme as the goal asks, and meets its side conditions. */
  function isWanted(state) {
    const measures = measure(state);
    return conditions.every(({ holds }) => holds(state, measures));
  }

  function grid(state) {
    const rows = Array.from({ length: board.rows }, () => Array(board.cols).fill("."));
    pegs.forEach(({ row, col, degrees }, peg) => (rows[row - 1][col - 1] = String(degrees[state[peg]])));
    return rows.map((row) => row.map((entry) => entry.padStart(3)).join(" "));
  }

  /** A flower and all its dependents. */
  function subtree(state, root) {
    const found = new Set([root]);
    for (const peg of found) blockers(state, peg).forEach((blocker) => found.add(blocker));
    return [...found];
  }

  /** A move from a state, in the words of the command line. */
  function describe([peg, dir], state) {
    const { degrees, headings, label } = pegs[peg];
    const clockwise = 180 - ((degrees[dir] - degrees[state[peg]] + 540) % 360);
    const way = clockwise > 0 ? "clockwise" : "counter-clockwise";
    const sweep = clockwise === 180 ? "half round" : board.noun === "flower" ? way : `${Math.abs(clockwise)}° ${way}`;
    return `turn ${label} ${sweep}, to point ${headings[dir]}`;
  }

  /** The mirror image of a later position is another goal, so this one is spelt out. */
  const mirrorLines = (state) => (goal && state !== board.start ? tomlGrid("goal", grid(goal)) : 'goal = "mirror"\n');

  const rules = {
    noun: "move",
    start: board.start,
    open: !board.hasGoal,
    ...{ goal, conditions, targets, blockers, measure, subtree, pegName, describe },
    key: (state) => state,
    legal: (state, [peg, dir], editing) =>
      dir in pegs[peg].degrees && dir !== Number(state[peg]) && !pegs[peg].locked && (editing || !blockers(state, peg).length),
    amendments: (state, [peg]) => [...pegs[peg].degrees.keys()].filter((dir) => dir !== Number(state[peg])).map((dir) => [peg, dir]),
    startingAt(start) {
      const image = board.mirror?.length ? imageOf(board.mirror, start) : null;
      return lotusRules({ ...board, start, goal: image ?? goal, end: image ?? board.end });
    },
    apply: (state, [peg, dir]) => state.slice(0, peg) + dir + state.slice(peg + 1),
    inverse: (state, [peg]) => [peg, Number(state[peg])],
    solved: (state) => !!goal && (wanted ? isWanted(state) : all.every((peg) => ["?", state[peg]].includes(goal[peg]))),
    score: (_, moves) => moves.length,
    route: (state, detour) =>
      goal
        ? planRoute(board, rules, state, detour())
        : { reason: board.hasGoal ? "No layout is known that meets the goal." : "This layout has no goal, so there is nothing to hint at." },
    position: (state) => tomlGrid("start", grid(state)) + (board.mirror ? mirrorLines(state) : ""),
    goalLines: (state) => tomlGrid("goal", grid(state)),
    solution: (state, moves) => ({
      moves: moves.map(([peg, dir]) => ({ row: pegs[peg].row, col: pegs[peg].col, to: pegs[peg].degrees[dir] })),
      layout: grid(state),
    }),
  };
  return rules;
}
