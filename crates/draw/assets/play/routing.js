// @ts-check
// Edges that go round the vertices in their way, as in the pictures' routing.rs. A chain gains edges as it is played.

/** @import { Point } from "./types.js" */
/** @typedef {{ point: Point, length: number, before: Waypoint | null }} Waypoint */

/** How far an edge stays from a vertex that it passes. */
const CLEARANCE = 7;
/** Edges turn this much further out, in one of three lanes, so that few lie on top of each other. */
const LANES = [1, 3, 5];
const HALF_PILL = 12;
const GOAL_STOP = -1;

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

export class Router {
  /**
   * @param {Point[]} points the centres of the vertices
   * @param {[text: string, width: number][]} pills
   */
  constructor(points, pills) {
    this.points = points;
    /** Half the width and height of each vertex, with its clearance. */
    this.reaches = pills.map(([, width]) => [width / 2 + CLEARANCE, HALF_PILL + CLEARANCE]);
    /** @type {Map<string, Point[]>} */
    this.routes = new Map();
  }

  /**
   * @param {number} a
   * @param {number} b
   * @returns {Point[]} from `a` to `b`
   */
  route(a, b) {
    if (a > b) return [...this.route(b, a)].reverse();
    const route = this.routes.get(`${a} ${b}`) ?? this.search(a, b);
    this.routes.set(`${a} ${b}`, route);
    return route;
  }

  /**
   * A* on the visibility graph, in which a box gains its corners once a line has run into it.
   * @param {number} a
   * @param {number} b
   * @returns {Point[]}
   */
  search(a, b) {
    const [start, goal, lane] = [this.points[a], this.points[b], LANES[(a + b) % LANES.length]];
    /** @type {{ from: Waypoint, stop: number, point: Point, rank: number, tried: Set<number> }[]} */
    const open = [];
    /** @type {(from: Waypoint, stop: number, point: Point, tried: Set<number>) => void} */
    const offer = (from, stop, point, tried) => {
      const rank = from.length + distance(from.point, point) + distance(point, goal);
      const place = open.findLastIndex((other) => other.rank >= rank) + 1;
      open.splice(place, 0, { from, stop, point, rank, tried });
    };
    offer({ point: start, length: 0, before: null }, GOAL_STOP, goal, new Set());
    for (let settled = new Set(), next; (next = open.pop()); ) {
      const { from, stop, point, tried } = next;
      if (settled.has(stop)) continue;
      const hit = this.firstHit(from.point, point, a, b);
      if (hit === null) {
        const reached = { point, length: from.length + distance(from.point, point), before: from };
        if (stop === GOAL_STOP) return wayTo(reached);
        settled.add(stop);
        offer(reached, GOAL_STOP, goal, new Set());
      } else if (!tried.has(hit)) {
        tried.add(hit);
        const [[x, y], [across, down]] = [this.points[hit], this.reaches[hit].map((reach) => reach + lane)];
        for (const corner of [0, 1, 2, 3]) {
          offer(from, 4 * hit + corner, [corner & 1 ? x + across : x - across, corner & 2 ? y + down : y - down], tried);
        }
      }
    }
    return [start, goal];
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {number} a
   * @param {number} b
   * @returns {number | null} the first vertex other than `a` and `b` that the line runs into
   */
  firstHit(from, to, a, b) {
    let [hit, soonest] = [/** @type {number | null} */ (null), Infinity];
    for (let vertex = 0; vertex < this.points.length; vertex++) {
      let enters = 0;
      let leaves = vertex === a || vertex === b ? 0 : 1;
      for (let axis = 0; axis < 2 && enters < leaves; axis++) {
        const offset = this.points[vertex][axis] - from[axis];
        const near = (offset - this.reaches[vertex][axis]) / (to[axis] - from[axis]);
        const far = (offset + this.reaches[vertex][axis]) / (to[axis] - from[axis]);
        enters = Math.max(enters, Math.min(near, far));
        leaves = Math.min(leaves, Math.max(near, far));
      }
      if (enters < leaves && enters < soonest) [hit, soonest] = [vertex, enters];
    }
    return hit;
  }

  /**
   * @template {number[]} Edge
   * @param {Edge[]} edges
   * @param {Point} point
   * @param {number} within
   * @returns {Edge | null} the one that passes nearest, if any is within reach
   */
  nearest(edges, point, within) {
    let nearest = null;
    for (const edge of edges) {
      const route = this.route(edge[0], edge[1]);
      const away = Math.min(...route.slice(1).map((to, at) => distanceToLine(point, route[at], to)));
      if (away < within) [nearest, within] = [edge, away];
    }
    return nearest;
  }
}

/**
 * @param {Waypoint} last
 * @returns {Point[]}
 */
function wayTo(last) {
  const way = [];
  for (let at = /** @type {Waypoint | null} */ (last); at; at = at.before) way.unshift(at.point);
  return way;
}

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 * @returns {number}
 */
function distanceToLine(point, [x, y], to) {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const along = Math.max(0, Math.min(1, ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy)));
  return distance(point, [x + along * dx, y + along * dy]);
}

/**
 * @param {Point[]} route
 * @returns {string} path data for the route
 */
export const polyline = (route) => `M${route.join("L")}`;

/**
 * @param {Point[]} route
 * @returns {string} path data for an arrowhead, a little past the middle of the route's longest line
 */
export function arrowhead(route) {
  const lines = route.slice(1).map((to, at) => [route[at], to]);
  const [from, to] = lines.sort((p, q) => distance(q[0], q[1]) - distance(p[0], p[1]))[0];
  const [dx, dy] = [0, 1].map((axis) => (8 * (to[axis] - from[axis])) / distance(from, to));
  const [x, y] = [0, 1].map((axis) => (from[axis] + to[axis]) / 2 + 1.5 * [dx, dy][axis]);
  return `M${x - dx - dy / 2} ${y - dy + dx / 2}L${x} ${y}L${x - dx + dy / 2} ${y - dy - dx / 2}`;
}
