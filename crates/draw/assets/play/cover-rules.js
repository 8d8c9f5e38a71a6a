// Path covers. A state is the set of edges in the paths. A move is [a, b, joining]: it adds or removes an edge.

import { adjacency, hasEdge, pathsOf, reach, withEdge, withoutEdge } from "./edges.js";
import { tomlString } from "./words.js";

export function coverRules({ names, labels, edges, start }, best) {
  const count = names.length;
  const apply = (state, [a, b, joining]) => (joining ? withEdge : withoutEdge)(state, a, b);
  const fewest = best.value ?? best.bound ?? 1;
  const first = start.flatMap((path) => path.slice(1).map((vertex, at) => [path[at], vertex, true])).reduce(apply, []);
  const solver = best.moves;

  /** Why an edge of the graph cannot be added to the paths, if it cannot. */
  function obstacle(state, a, b) {
    const around = adjacency(count, state);
    const inner = [a, b].find((vertex) => around[vertex].length > 1);
    if (inner !== undefined) return `${labels[inner]} is in the middle of a path.`;
    return reach(around, a).has(b) ? "That would close a path into a cycle." : null;
  }

  const rules = {
    noun: "path",
    moveNoun: "change",
    start: first,
    open: true,
    ...{ apply, obstacle },
    key: String,
    legal: (state, [a, b, joining]) => (joining ? hasEdge(edges, a, b) && !obstacle(state, a, b) : hasEdge(state, a, b)),
    solved: (state) => count - state.length <= fewest,
    score: (state) => count - state.length,
    describe: ([a, b, joining]) =>
      joining ? `join ${labels[a]} to ${labels[b]}` : `part ${labels[a]} from ${labels[b]}`,

    /** Keeps the player's edges if they extend to a best cover. Otherwise it goes over to the solver's. */
    route(state) {
      let extended = state;
      const additions = [...(solver ?? []), ...edges].flatMap(([a, b]) => {
        if (count - extended.length <= fewest || obstacle(extended, a, b)) return [];
        extended = withEdge(extended, a, b);
        return [[a, b, true]];
      });
      if (count - extended.length <= fewest) return { moves: additions, exact: best.status === "optimal" };
      if (!solver) return { reason: "No cover was found in time, so there is none to lead to." };
      const removals = state.filter(([a, b]) => !hasEdge(solver, a, b)).map(([a, b]) => [a, b, false]);
      return { moves: [...removals, ...solver.filter(([a, b]) => !hasEdge(state, a, b))], exact: false };
    },

    position(state) {
      const paths = pathsOf(count, state).filter((path) => path.length > 1);
      const listed = paths.map((path) => `  [${path.map((vertex) => tomlString(names[vertex])).join(", ")}],\n`);
      return paths.length ? `start = [\n${listed.join("")}]\n` : "";
    },

    solution: (state) => ({ paths: pathsOf(count, state).map((path) => path.map((vertex) => names[vertex])) }),
  };
  return { ...rules, best: { ...best, moves: solver && rules.route(first).moves } };
}
