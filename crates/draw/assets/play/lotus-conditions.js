// @ts-check
// What an extremal goal asks of a layout: each condition in words, and as a test.

/** @import { Images, LotusBoard, Measures } from "./types.js" */
/** @typedef {{ text: string, holds: (state: string, measures: Measures) => boolean }} Condition */

/** More pinned pieces than this are shown only by their marks. */
const MOST_PINS_NAMED = 4;

/**
 * @param {Images} images
 * @param {string} state
 * @returns {string}
 */
export function imageOf(images, state) {
  const layout = [...state];
  images.forEach(([image, positions], peg) => (layout[image] = String(positions[Number(state[peg])])));
  return layout.join("");
}

/**
 * @param {LotusBoard} board
 * @returns {Condition[]}
 */
export function conditionsOf({ wanted, noun, pegs }) {
  if (!wanted) return [];
  const { ranges, pinned, symmetry } = wanted;
  const measured = { independent: `the number of independent ${noun}s`, dependents: "the largest number of dependents" };
  /** @type {Condition[]} */
  const conditions = ranges.map(([name, low, high]) => ({
    text: `${measured[name]} is ${low === high ? low : `${low} to ${high}`}`,
    holds: (_, measures) => low <= measures[name] && measures[name] <= high,
  }));
  if (pinned.length) {
    const named = pinned.map(([peg, dir]) => `${pegs[peg].label} points ${pegs[peg].headings[dir]}`).join(", ");
    conditions.push({
      text: `${pinned.length > MOST_PINS_NAMED ? `${pinned.length} pinned ${noun}s point` : named}, as marked in green`,
      holds: (state) => pinned.every(([peg, dir]) => Number(state[peg]) === dir),
    });
  }
  if (symmetry) {
    const [name, images] = symmetry;
    conditions.push({
      text: `there is ${name} symmetry, apart from ${name === "mirror" ? "the axis" : "the centre"}`,
      holds: (state) => [...imageOf(images, state)].every((dir, peg) => images[peg][0] === peg || dir === state[peg]),
    });
  }
  return conditions;
}
