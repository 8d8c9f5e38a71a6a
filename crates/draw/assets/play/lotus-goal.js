// @ts-check
// What the board of rotating pieces shares with the picture of its goal, and that picture. An edit can change the goal.

import { add, byId, lines } from "./dom.js";

/** @import { LotusBoard } from "./types.js" */

/**
 * @param {Element} parent
 * @param {LotusBoard["shapes"]} shapes
 * @param {Record<string, string>} attributes
 * @returns {Element} a group of the shapes
 */
export function drawShapes(parent, shapes, attributes = {}) {
  const group = add(parent, "g", attributes);
  for (const [shape, angle] of shapes) add(group, "use", { href: `#${shape}`, transform: `rotate(${angle})` });
  return group;
}

/**
 * @param {Element} parent
 * @param {LotusBoard} board
 */
export function drawLattice(parent, { pegs }) {
  const edges = pegs.flatMap(({ next, point }, peg) =>
    next.filter((other) => other > peg).map((other) => [point, pegs[other].point]),
  );
  add(parent, "path", { class: "lattice", d: lines(edges) });
}

/**
 * Writes the labels, and draws a square round each locked piece.
 * @param {Element} parent
 * @param {LotusBoard} board
 */
export function drawLabels(parent, { pegs }) {
  for (const { label, labelPoint, point, locked } of pegs) {
    add(parent, "text", { class: "peg", x: labelPoint[0], y: labelPoint[1] }, label);
    if (locked) add(parent, "rect", { class: "lock", x: point[0] - 34, y: point[1] - 34, width: 68, height: 68 });
  }
}

/**
 * @param {LotusBoard} board
 * @param {string} goal a digit for each peg, or `?` where any position will do
 */
export function drawGoal(board, goal) {
  const holder = /** @type {HTMLElement} */ (byId("goal-picture"));
  holder.replaceChildren();
  const svg = add(holder, "svg", { class: "art", viewBox: `0 0 ${board.size.join(" ")}`, role: "img", "aria-label": "The goal" });
  drawLattice(svg, board);
  const [heads, tips] = [add(svg, "g"), add(svg, "g")];
  board.pegs.forEach(({ point, degrees }, peg) => {
    const isOpen = goal[peg] === "?";
    const transform = `translate(${point})rotate(${isOpen ? 0 : -degrees[Number(goal[peg])]})`;
    if (isOpen || board.hasHeads) drawShapes(heads, [["head", 0]], { class: isOpen ? "any" : "blocked", transform });
    if (!isOpen) drawShapes(tips, board.shapes, { class: "blocked", transform });
  });
  drawLabels(svg, board);
}
