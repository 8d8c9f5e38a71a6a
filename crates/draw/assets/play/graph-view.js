// What the views of a chain and of a cover share: named vertices, chosen one after another.

import { Pieces, add, byId, readingOrder } from "./dom.js";
import { Router, polyline } from "./routing.js";
import { frame } from "./zoom.js";

export const CANCELLING = "To take a choice back, press Cancel or Escape, or click the last one again.";

export class GraphView {
  /** `choose(vertex)` is called for a click on a vertex. */
  constructor(board, choose) {
    const svg = byId("board");
    this.board = board;
    this.edgeLayer = add(svg, "g", { class: "decor" });
    this.pieces = new Pieces(svg, board.points, choose);
    this.pills = board.pills.map(([text, width], vertex) => {
      const element = this.pieces.elements[vertex];
      const box = (pad) => ({
        x: -width / 2 - pad,
        y: -12 - pad,
        width: width + 2 * pad,
        height: 24 + 2 * pad,
        rx: 12 + pad,
      });
      add(element, "title", {}, board.labels[vertex]);
      add(element, "rect", { class: "halo", ...box(5) });
      const pill = add(element, "rect", box(0));
      add(element, "text", /^\d?.$/.test(text) ? { class: "name short", y: 5.8 } : { class: "name", y: 4.2 }, text);
      return pill;
    });
  }

  /** Puts the vertices at these points, with no edges. */
  arrange(points, size) {
    this.edgeLayer.replaceChildren();
    if (this.router?.points === points) return;
    frame(size, 2);
    this.router = new Router(points, this.board.pills);
    Object.assign(this.pieces, { points, order: readingOrder(points) });
    this.pieces.elements.forEach((element, vertex) =>
      element.setAttribute("transform", `translate(${points[vertex]})`),
    );
  }

  /** Draws an edge, round the vertices in its way. */
  edge(name, [a, b]) {
    add(this.edgeLayer, "path", { class: name, d: polyline(this.router.route(a, b)) });
  }
}
