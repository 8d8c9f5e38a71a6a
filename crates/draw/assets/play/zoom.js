// @ts-check
// The size of the board. It begins whole within its table, and scrolls there once it is zoomed.

import { byId } from "./dom.js";

/** @import { Point } from "./types.js" */

const ZOOM_STEP = 1.5;
/** Room round the board for the rings of its outermost pieces. */
const BOARD_MARGIN = 8;
const REVEAL_MARGIN = 24;

/** @returns {HTMLElement[]} */
const boardAndTable = () => /** @type {HTMLElement[]} */ (["board", "table"].map(byId));

/**
 * @param {Point} size
 * @param {number} most the largest scale that is of use
 */
export function frame(size, most) {
  const [[board], [width, height]] = [boardAndTable(), size.map((side) => side + 2 * BOARD_MARGIN)];
  board.setAttribute("viewBox", `${-BOARD_MARGIN} ${-BOARD_MARGIN} ${width} ${height}`);
  board.style.setProperty("--aspect", String(width / height));
  board.style.setProperty("--widest", `${width * most}px`);
}

/**
 * Zooms round the middle of what is in view.
 * @param {1 | -1} way in or out
 */
export function zoom(way) {
  const [board, table] = boardAndTable();
  const setting = (/** @type {string} */ name) => parseFloat(board.style.getPropertyValue(name));
  const before = board.getBoundingClientRect();
  if (way > 0 && before.width > setting("--widest")) return;
  const { left, top } = table.getBoundingClientRect();
  const [x, y] = [left + table.clientWidth / 2, top + table.clientHeight / 2];
  board.style.setProperty("--zoom", String(Math.max(1, (setting("--zoom") || 1) * ZOOM_STEP ** way)));
  const after = board.getBoundingClientRect();
  const growth = after.width / before.width;
  table.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
}

/**
 * Scrolls the board, and not the page, until these are in view. If not all fit, the first is.
 * @param {Element[]} elements
 */
export function reveal(elements) {
  const [, table] = boardAndTable();
  for (const element of elements.toReversed()) {
    const [box, view] = [element.getBoundingClientRect(), table.getBoundingClientRect()];
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => Math.min(0, before - REVEAL_MARGIN) + Math.max(0, after + REVEAL_MARGIN);
    table.scrollBy(shift(box.left - view.left, box.right - view.right), shift(box.top - view.top, box.bottom - view.bottom));
  }
}
