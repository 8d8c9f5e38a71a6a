// Bob's chain. A state is a set of edges that form a tree. A move is [a, b, c, d]: part a from b, join c to d.

import { adjacency, hasEdge, reach, withEdge, withoutEdge } from "./edges.js";
import { tomlString } from "./words.js";

export function chainRules({ names, labels, edges, keepEnd }) {
  const count = names.length;
  const apply = (state, [a, b, c, d]) => withEdge(withoutEdge(state, a, b), c, d);

  /** The links on b's side when a is parted from b, nearest first. */
  const side = (state, a, b) => [...reach(adjacency(count, withoutEdge(state, a, b)), b).keys()];

  /** Moves a branch from a link with too many neighbours to an end. Each such step removes one of the excess. */
  function keepEndStep(state) {
    const around = adjacency(count, state);
    const from = around.findIndex((neighbours) => neighbours.length > 2);
    const [link] = around[from];
    return [link, from, link, side(state, link, from).find((other) => around[other].length === 1)];
  }

  /** Covers the tree with fewest paths, from the leaves up, and swaps an edge outside them for one between two ends. */
  function freeStep(state) {
    const used = names.map(() => 0);
    let spare;
    for (const [link, parent] of [...reach(adjacency(count, state), 0)].slice(1).reverse()) {
      if (used[link] < 2 && used[parent] < 2) [link, parent].forEach((end) => used[end]++);
      else spare = [link, parent];
    }
    const end = (a, b) => side(state, a, b).find((link) => used[link] < 2);
    return [...spare, end(spare[1], spare[0]), end(...spare)];
  }

  /** A step parts two neighbours, and joins the two pieces in another way. */
  function legal(state, [a, b, c, d]) {
    if (!hasEdge(state, a, b) || hasEdge(state, c, d) || (keepEnd && c !== a)) return false;
    const [near, far] = [side(state, b, a), side(state, a, b)];
    return (near.includes(c) && far.includes(d)) || (far.includes(c) && near.includes(d));
  }

  const solved = (state) => adjacency(count, state).every((neighbours) => neighbours.length <= 2);

  return {
    noun: "step",
    start: edges,
    ...{ apply, legal, side, solved },
    key: String,
    score: (_, moves) => moves.length,

    describe(move) {
      const [a, b, c, d] = move.map((link) => labels[link]);
      return keepEnd ? `take ${a} off ${b} and hook it to ${d}` : `part ${a} from ${b} and join ${c} to ${d}`;
    },

    route(state) {
      const moves = [];
      for (; !solved(state); state = apply(state, moves.at(-1))) moves.push((keepEnd ? keepEndStep : freeStep)(state));
      return { moves, exact: true };
    },

    position(state) {
      const links = state.map((edge) => `  [${edge.map((link) => tomlString(names[link])).join(", ")}],\n`);
      return `links = [\n${links.join("")}]\n`;
    },

    solution: (_, moves) => ({
      steps: moves.map((move) => {
        const [a, b, c, d] = move.map((link) => names[link]);
        return keepEnd ? { link: a, from: b, to: d } : { cut: [a, b], join: [c, d] };
      }),
    }),
  };
}
