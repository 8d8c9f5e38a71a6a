// Draws a graph with its paths, and turns clicks into joins and partings.

import { add, boardPoint, byId } from "./dom.js";
import { hasEdge, pathsOf } from "./edges.js";
import { CANCELLING, GraphView } from "./graph-view.js";
import { polyline } from "./routing.js";

const PATH_COLOURS = 6;
/** How many pixels a click may miss an edge by, and how many if the browser has drawn a touch to a vertex near it. */
const [EDGE_REACH, EDGE_REACH_BY_VERTEX] = [14, 3];

export function coverView(board, rules, table) {
  const { labels, edges } = board;
  const pointed = add(byId("board"), "path", { class: "nearest" });

  function toggle(a, b) {
    const joining = !hasEdge(table.state, a, b);
    const obstacle = joining && rules.obstacle(table.state, a, b);
    if (obstacle) table.choose([], obstacle);
    else table.play([a, b, joining]);
  }

  const graph = new GraphView(board, (vertex) => {
    const [chosen] = table.choice;
    if (vertex === chosen) return table.cancel();
    if (hasEdge(edges, chosen, vertex)) return toggle(chosen, vertex);
    if (!edges.some((edge) => edge.includes(vertex))) return table.choose([], `${labels[vertex]} has no neighbours.`);
    table.choose([vertex], `Choose a neighbour of ${labels[vertex]} to join to it or part from it.`);
  });

  function edgeAt(pointer, reach = EDGE_REACH) {
    if (document.elementFromPoint(pointer.clientX, pointer.clientY)?.closest(".piece")) return null;
    const [point, pixel] = boardPoint(pointer);
    return graph.router.nearest(edges, point, reach * pixel);
  }

  function showPointed(edge) {
    if (edge) pointed.setAttribute("d", polyline(graph.router.route(...edge)));
    else pointed.removeAttribute("d");
  }

  byId("board").addEventListener("pointermove", (event) => event.pointerType === "mouse" && showPointed(edgeAt(event)));
  byId("board").addEventListener("pointerleave", () => showPointed(null));
  // Only the press says just where a finger is.
  let press = null;
  function clickEdge(event) {
    const edge = event.detail && press && edgeAt(press, event.target.closest(".piece") ? EDGE_REACH_BY_VERTEX : EDGE_REACH);
    if (!edge) return;
    event.stopPropagation();
    toggle(...edge);
  }
  byId("board").addEventListener("pointerdown", (event) => (press = event));
  byId("board").addEventListener("click", clickEdge, { capture: true });

  function draw(state, hint, [chosen]) {
    graph.arrange(board.points, board.size);
    edges.forEach((edge) => graph.edge("spare", edge));
    const places = [];
    pathsOf(labels.length, state).forEach((path) => {
      // A path keeps the colour of its lowest vertex while others come and go.
      const colour = `s${Math.min(...path) % PATH_COLOURS}`;
      path.forEach((vertex, at) => {
        if (at) graph.edge(`trail ${colour}`, [path[at - 1], vertex]);
        places[vertex] = path.length === 1 ? "alone" : at && at < path.length - 1 ? "inside a path" : "end of a path";
        graph.pills[vertex].setAttribute("class", path.length > 1 ? `stop ${colour}` : "link");
        graph.pills[vertex].setAttribute("rx", places[vertex] === "end of a path" ? 3 : 12);
      });
    });
    if (hint) graph.edge(hint[2] ? "hint-mark" : "cut", hint);
    graph.pieces.mark("hinted", hint?.slice(0, 2) ?? []);
    graph.pieces.mark("chosen", [chosen]);
    graph.pieces.mark(
      "offered",
      edges
        .filter((edge) => edge.includes(chosen))
        .flat()
        .filter((vertex) => vertex !== chosen),
    );
    graph.pieces.label((vertex) => `${labels[vertex]}, ${places[vertex]}`);
  }

  return {
    aim: "join the vertices into as few paths as you can.",
    intro: "Click an edge, or its two ends, to join two paths or to part one. A lone vertex counts as a path.",
    help:
      "A path runs along edges, with no fork and no ring. Its ends are square, and a lone vertex counts as a path too.\n" +
      `Click an edge, or its two ends, to join two paths or to part one. ${CANCELLING}`,
    piecesOf: ([a, b]) => [a, b].map((vertex) => graph.pieces.elements[vertex]),
    measures: (state) => `${state.length} of ${edges.length} edges used`,
    draw,
  };
}
