// Ways from any layout of rotating pieces to the goal: the shortest where a small search finds it, else a short one.

/** Layouts times pegs that one search may look at. */
const LAYOUT_BUDGET = 2_500_000;

/** `{moves, exact}`, or `{reason}`. `known` is some way to the goal, or null. */
export function planRoute(board, rules, state, known) {
  const toGoal = (layout) => movesNeeded(board, layout);
  // An extremal goal has many layouts, and the distance to one of them says nothing of the others.
  const shortest = bestFirst(board, rules, state, board.wanted ? () => 0 : toGoal, 1);
  if (shortest.moves) return { moves: shortest.moves, exact: true };
  if (shortest.isExhausted) return { reason: "No moves lead from here to the goal." };
  const plans = [known, byUpright(board, rules, state), bestFirst(board, rules, state, toGoal, 2).moves].filter(Boolean);
  if (!plans.length) return { reason: "No way from here to the goal was found." };
  const [moves] = plans.map((plan) => shorten(board, state, plan)).sort((a, b) => a.length - b.length);
  return { moves, exact: moves.length <= shortest.bound };
}

/** A way through the upright layout, if the piece has one and the locks allow it. */
function byUpright(board, rules, state) {
  const { pegs, end } = board;
  const held = new Set([...pegs.keys()].filter((peg) => pegs[peg].locked));
  for (const peg of held) rules.targets(state, peg).forEach((other) => held.add(other));
  if (!end || !pegs[0].ways || [...held].some((peg) => state[peg] !== end[peg])) return null;
  const toUpright = fromUpright(board, rules, state, held).map(([peg, , from]) => [peg, from]);
  return [...toUpright.reverse(), ...fromUpright(board, rules, end, held)];
}

/**
 * A lower bound. A flower that is wrong must turn. So must one that points, now or in the goal, at a
 * flower that must turn; and if it is right already, it must turn twice.
 */
function movesNeeded({ pegs, goal }, state) {
  const [must, seen] = [[], new Uint8Array(pegs.length)];
  const note = (peg) => {
    seen[peg] = 1;
    must.push(peg);
  };
  for (let peg = 0; peg < pegs.length; peg++) if (goal[peg] !== "?" && state[peg] !== goal[peg]) note(peg);
  const wrong = must.length;
  for (const peg of must) {
    for (const other of pegs[peg].next) {
      if (!seen[other] && pegs[other].blocks[state[other]].includes(peg)) note(other);
    }
  }
  return 2 * must.length - wrong - must.filter((peg) => goal[peg] === "?").length;
}

/** A* with a weighted estimate. With weight 1, `moves` is shortest and `bound` is proven. */
function bestFirst({ pegs }, rules, start, estimate, weight) {
  const [reached, buckets] = [new Map(), []];
  let lowest = Infinity;
  const offer = (state, cost, parent, move) => {
    if (reached.get(state)?.cost <= cost) return;
    const [node, rank] = [{ state, cost, parent, move }, cost + weight * estimate(state)];
    reached.set(state, node);
    (buckets[rank] ??= []).push(node);
    lowest = Math.min(lowest, rank);
  };
  offer(start, 0);
  while (lowest < buckets.length && reached.size * pegs.length < LAYOUT_BUDGET) {
    const node = buckets[lowest]?.pop();
    if (!node) lowest++;
    if (!node || reached.get(node.state) !== node) continue;
    if (rules.solved(node.state)) {
      const moves = [];
      for (let at = node; at.parent; at = at.parent) moves.push(at.move);
      return { moves: moves.reverse() };
    }
    const blocked = new Set(pegs.flatMap(({ blocks, locked }, peg) => [...blocks[node.state[peg]], locked && peg]));
    for (let peg = 0; peg < pegs.length; peg++) {
      for (let dir = 0; dir < pegs[peg].degrees.length && !blocked.has(peg); dir++) {
        if (dir !== Number(node.state[peg]))
          offer(rules.apply(node.state, [peg, dir]), node.cost + 1, node, [peg, dir]);
      }
    }
  }
  return { bound: lowest, isExhausted: lowest >= buckets.length };
}

/**
 * Moves, as [peg, to, from], from the layout in which every flower that is not `held` points upwards to any other.
 * Flowers are set from the rim inwards. To free one, its dependents turn downwards, and then up again.
 */
function fromUpright({ pegs }, rules, layout, held) {
  const [up, down] = [(peg) => pegs[peg].ways[0], (peg) => pegs[peg].ways[1]];
  const [state, moves] = [pegs.map((_, peg) => (held.has(peg) ? Number(layout[peg]) : up(peg))), []];
  const turn = (peg, dir) => {
    moves.push([peg, dir, state[peg]]);
    state[peg] = dir;
  };
  const { each } = rules.measure(layout);
  for (const peg of [...pegs.keys()].sort((a, b) => each[b] - each[a])) {
    if (state[peg] === Number(layout[peg])) continue;
    const lowestFirst = rules
      .subtree(state, peg)
      .slice(1)
      .sort((a, b) => pegs[a].height - pegs[b].height);
    lowestFirst.forEach((other) => turn(other, down(other)));
    turn(peg, Number(layout[peg]));
    lowestFirst.reverse().forEach((other) => turn(other, up(other)));
  }
  return moves;
}

/** Merges two turns of a flower wherever the flower that it would point at meanwhile stays still. */
function shorten({ pegs }, start, plan) {
  const [turns, kept, state] = [pegs.map(() => []), [], [...start].map(Number)];
  for (const [peg, to] of plan) {
    let turn = { peg, to, from: state[peg], time: kept.length };
    state[peg] = to;
    for (let last; turn.from !== to && (last = turns[peg].at(-1));) {
      const between = ({ time }) => last.time < time && time < turn.time;
      const still = (dir) => !pegs[peg].blocks[dir].some((other) => turns[other].some(between));
      if (still(last.from)) turn = { ...turn, from: last.from };
      else if (still(to)) turn = { ...last, to };
      else break;
      kept[turns[peg].pop().time] = null;
    }
    if (turn.from !== to) turns[peg].push((kept[turn.time] = turn));
  }
  return kept.filter(Boolean).map(({ peg, to }) => [peg, to]);
}
