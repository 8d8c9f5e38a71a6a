// The wheel and lights. A state is a string of 0 and 1; a move is its number, from 0.

import { FlipSystem } from "./gf2.js";
import { tomlGrid } from "./words.js";

export function flipRules(board) {
  const { shape, start, goal, span, rows, cols, places, names } = board;
  const moveCount = board.flips?.length ?? start.length;
  const flips = (move) => board.flips?.[move] ?? Array.from({ length: span }, (_, at) => (move + at) % start.length);
  const place = (cell) => places[cell];
  const cellName = (cell) => {
    if (shape === "grid") return `row ${place(cell)[0]}, column ${place(cell)[1]}`;
    if (shape === "graph") return `vertex ${names[cell]}`;
    return `${shape === "wheel" ? "slice" : "light"} ${cell + 1}`;
  };
  let system;

  return {
    noun: "move",
    start,
    moveCount,
    flips,
    cellName,
    key: (state) => state,
    legal: (_, move) => Number.isInteger(move) && move >= 0 && move < moveCount,
    solved: (state) => state === goal,
    score: (_, moves) => moves.length,
    inverse: (_, move) => move,

    apply(state, move) {
      const cells = [...state];
      for (const cell of flips(move)) cells[cell] ^= 1;
      return cells.join("");
    },

    describe(move) {
      if (shape === "grid" || shape === "graph") return `press ${cellName(move)}`;
      if (shape === "general") return `press button ${move + 1}`;
      return span === 1 ? `turn slice ${move + 1}` : `turn slices ${move + 1} to ${flips(move).at(-1) + 1}`;
    },

    route(state, detour) {
      system ??= new FlipSystem(start.length, moveCount, flips);
      const wrong = [...Array(state.length).keys()].filter((cell) => state[cell] !== goal[cell]);
      return system.solve(wrong, detour()) ?? { reason: "No moves lead from here to the goal." };
    },

    position(state) {
      if (shape !== "grid") return `start = "${state}"\n`;
      const grid = Array.from({ length: rows }, () => Array(cols).fill(0));
      places.forEach(([row, col], cell) => (grid[row - 1][col - 1] = state[cell]));
      return tomlGrid(
        "start",
        grid.map((row) => row.join("")),
      );
    },

    solution: (_, moves) => ({ moves: moves.map((move) => places?.[move] ?? names?.[move] ?? move + 1) }),
  };
}
