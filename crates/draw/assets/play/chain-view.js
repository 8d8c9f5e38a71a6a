// Draws the chain, and turns three or four clicks into a step.

import { adjacency, hasEdge, pathsOf } from "./edges.js";
import { CANCELLING, GraphView } from "./graph-view.js";
import { counted } from "./words.js";

export function chainView(board, rules, table) {
  const { labels, keepEnd } = board;
  const count = labels.length;

  /** The links that may be chosen next: those with which a step can be finished. It leaves the chain in one piece. */
  function offered(state, chosen) {
    const [[a, b, c], around] = [chosen, adjacency(count, state)];
    const isLeaf = (link) => around[link].length < 2;
    if (chosen.length === 1) return around[a].filter((link) => !isLeaf(link) || !(keepEnd || isLeaf(a)));
    const [far, near] = [rules.side(state, a, b), rules.side(state, b, a)];
    if (keepEnd) return far.slice(1);
    if (chosen.length === 2) return [...far.slice(Number(isLeaf(a))), ...near.slice(Number(isLeaf(b)))];
    return (far.includes(c) ? near : far).filter((link) => !hasEdge([[a, b]], c, link));
  }

  function question(chosen) {
    const [a, b, c] = chosen.map((link) => labels[link]);
    if (chosen.length === 1)
      return keepEnd ? `${a} is open. Which neighbour does it come off?` : `Part ${a} from which neighbour?`;
    if (keepEnd) return `${a} comes off ${b}. Hook it to a link on that side.`;
    return chosen.length === 2
      ? `${a} is parted from ${b}. Choose a link to join.`
      : `Join ${c} to a link of the other piece.`;
  }

  const graph = new GraphView(board, (link) => {
    const { state, choice } = table;
    if (choice.length && !offered(state, choice).includes(link)) {
      if (link === choice.at(-1)) return table.cancel();
      return table.choose(choice, `Not ${labels[link]}. ${question(choice)}`);
    }
    const next = [...choice, link];
    if (next.length === (keepEnd ? 3 : 4)) return table.play(keepEnd ? [next[0], next[1], next[0], link] : next);
    if (offered(state, next).length) return table.choose(next, question(next));
    table.choose([], `${labels[link]} has no neighbour with another link beyond it to hook to. Open another link.`);
  });

  /** The straight chain, wound into rows. */
  function rows(state) {
    const pitch = Math.max(...board.pills.map(([, width]) => width)) + 28;
    const [across, points] = [Math.min(count, Math.max(6, Math.ceil(Math.sqrt((90 * count) / pitch)))), []];
    pathsOf(count, state)[0].forEach((link, place) => {
      const [row, col] = [Math.floor(place / across), place % across];
      points[link] = [((row % 2 ? across - 1 - col : col) + 0.5) * pitch, (row + 0.5) * 50];
    });
    return [points, [across * pitch, Math.max(Math.ceil(count / across) * 50, 50)]];
  }

  function draw(state, hint, chosen) {
    const [straight, around] = [rules.solved(state), adjacency(count, state)];
    graph.arrange(...(straight ? rows(state) : [board.points, board.size]));
    const cut = (chosen.length > 1 ? chosen : (hint ?? [])).slice(0, 2);
    for (const edge of state) {
      const added = !hasEdge(board.edges, ...edge);
      graph.edge(hasEdge([cut], ...edge) ? "cut" : added ? "join" : "bond", edge);
    }
    if (hint) graph.edge("hint-mark", hint.slice(2));
    graph.pills.forEach((pill, link) => pill.setAttribute("class", around[link].length > 2 ? "crowded" : "link"));
    graph.pieces.mark("hinted", hint ?? []);
    graph.pieces.mark("chosen", chosen);
    graph.pieces.mark("offered", chosen.length ? offered(state, chosen) : []);
    graph.pieces.label((link) => `${labels[link]}, hooked to ${around[link].map((other) => labels[other]).join(", ")}`);
  }

  const how = keepEnd
    ? "Click the link to open, then the neighbour that it comes off, then the link to hook it to."
    : "Click two neighbours to part them, then two links to join.";
  return {
    aim: "make one straight chain, in as few steps as you can.",
    intro: how,
    help:
      `${how} Green dots ring the links that you can choose next. ${CANCELLING}\n` +
      "The chain stays in one piece. It is straight when no link has more than two neighbours; those that do have an orange ring.",
    piecesOf: (move) => move.map((link) => graph.pieces.elements[link]),
    measures(state) {
      const crowded = adjacency(count, state).filter((neighbours) => neighbours.length > 2);
      return `${counted(crowded.length, "link")} with more than two neighbours`;
    },
    draw,
  };
}
