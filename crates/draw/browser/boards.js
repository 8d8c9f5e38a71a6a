// An instance of every kind of board that can be played, and seeded random ones.

import { lotus } from "./flowers.js";

/** A function that gives whole numbers below its argument. */
export function seeded(seed) {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

export const chain = (links, more = "") => `puzzle = "chain"\n${more}\nlinks = ${JSON.stringify(links)}\n`;

export function tree(count, seed) {
  const random = seeded(seed);
  return Array.from({ length: count - 1 }, (_, link) => [link + 2, random(link + 1) + 1]);
}

/** Like a social network: a few vertices have most of the edges, and some have none. */
export function crowd(vertices, edges, seed) {
  const [random, links] = [seeded(seed), new Map()];
  while (links.size < edges) {
    const [a, b] = [random(random(vertices - 3) + 1) + 1, random(vertices - 3) + 1].sort((p, q) => p - q);
    if (a < b) links.set(`${a} ${b}`, [a, b]);
  }
  return chain([...links.values()], `task = "cover"\nvertices = ${vertices}`);
}

export const H = [[1, 3], [3, 2], [3, 4], [4, 5], [4, 6]];
export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } };

const lights = (keys) => `puzzle = "lights"\n${keys}\n`;
const grid = (keys) => lights(`rows = 4\ncols = 5\ntask = "worst"\n${keys}`);

export const BOARDS = {
  wheel: 'puzzle = "wheel"\nspan = 3\nstart = "1000000"\n',
  "unrolled wheel": `puzzle = "wheel"\nspan = 7\nstart = "${"1".repeat(7)}${"0".repeat(123)}"\n`,
  grid: lights('size = 5\nstart = "all"'),
  torus: lights('wrap = true\nstart = "11100 01000 00000 00000 01000"\ngoal = "00000 00100 01110 00100 00000"'),
  "cylinder of rows": grid('wrap = "rows"'),
  "cylinder of columns": grid('wrap = "cols"\nneighbours = "king"'),
  knight: grid('neighbours = "knight"'),
  "row and column": grid('neighbours = "row-column"'),
  offsets: grid("neighbours = [[0, 1], [-2, 1]]\nwrap = true"),
  "hexagons with holes": lights('shape = "0110/1111/0110"\nneighbours = "hex"\nstart = "all"'),
  switches: lights('flips = [[1, 2], [2, 3], [3, 4], [1]]\nstart = "1001"'),
  "lights on a graph": lights(`links = ${JSON.stringify(tree(14, 3))}`),
  "lights on arcs": lights('directed = true\nlinks = [["a", "b"], ["b", "c"], ["c", "b"], ["c", "d"]]\nstart = "none"'),
  lotus: lotus('goal = "reverse"'),
  mirror: lotus('radius = 2\ngoal = "mirror"'),
  locks: lotus('locked = [[1, 1]]\ngoal = ["? ? ? ?", "? ? 240 ?"]'),
  extremal: lotus('radius = 2\ntask = "max-independent"\nrequire = { dependents = [0, 6], symmetry = "mirror" }'),
  ginkgo: 'puzzle = "ginkgo"\nradius = 2\ngoal = "west"\n',
  "two petals": lotus('lattice = "triangular"\npiece = { positions = [0, 120, 240], blocks = [30, 330] }\nradius = 1'),
  corners: lotus('lattice = "square"\npiece = { positions = [0, 90], blocks = [0, 90] }\nradius = 1'),
  diamonds: lotus('lattice = "diamond"\nradius = 2\nlocked = ["A"]'),
  "keep-end": chain(tree(12, 5)),
  free: chain(tree(12, 7), 'rule = "free"'),
  cover: crowd(16, 24, 1),
};
