// Draws the wheel or the lights, and turns clicks into moves.

import { Pieces, add, byId, readingOrder } from "./dom.js";
import { Router, arrowhead, polyline } from "./routing.js";
import { capitalised } from "./words.js";
import { frame } from "./zoom.js";

const NEIGHBOURS = {
  plus: "the cells above, below and beside it",
  king: "the eight round it",
  knight: "those a knight's move away",
  hex: "the six round it",
  "row-column": "its whole row and column",
};

/** What a press on a grid does. */
function pressText({ neighbours, wrap }) {
  const step = (count, [less, more]) => (count ? [`${Math.abs(count)} ${count < 0 ? less : more}`] : []);
  const offset = ([down, right]) => [...step(down, ["up", "down"]), ...step(right, ["left", "right"])].join(" and ");
  const reach = NEIGHBOURS[neighbours] ?? `those at: ${neighbours.map(offset).filter(Boolean).join("; ") || "none"}`;
  const seams = ["the top touches the bottom", "the left touches the right"].filter((_, axis) => wrap[axis]);
  return `Click a cell to flip it and ${reach}.${seams.length ? ` The board wraps round: ${seams.join(", and ")}.` : ""}`;
}

export function flipView(board, rules, table) {
  const [svg, { pitch, cols, slices, shape, points, pills }] = [byId("board"), board];
  const cells = [...Array(board.start.length).keys()];
  const rows = Math.ceil(cells.length / cols);
  const tile = (index, top) => [((index % cols) + 0.5) * pitch, (Math.floor(index / cols) + 0.5 + top) * pitch];
  const box = ([x, y], width, height) => ({ x: x - width / 2, y: y - height / 2, width, height, rx: 5 });
  const outline = (parent, name, point, index) =>
    slices
      ? add(parent, "path", { class: name, d: slices[index].wedge })
      : add(parent, "rect", { class: name, ...box(point, pills?.[index][1] ?? pitch - 3, pitch - 3) });

  // The general puzzle has a button for each move, below its lights. Elsewhere a cell is its own button.
  const cellPoints = cells.map((cell) => slices?.[cell].middle ?? points?.[cell] ?? tile(cell, 0));
  const general = shape === "general";
  const movePoints = general ? board.flips.map((_, move) => tile(move, rows + 0.5)) : cellPoints;
  const height = general ? rows + 0.5 + Math.ceil(rules.moveCount / cols) : rows;
  frame(board.size ?? [cols * pitch, height * pitch], slices ? 3 : 2.6);

  const decor = add(svg, "g", { class: "decor" });
  if (pills) {
    const router = new Router(points, pills);
    const drawn = (from, to) =>
      board.flips[to].includes(from)
        ? (from < to ? polyline(router.route(from, to)) : "")
        : polyline(router.route(from, to)) + arrowhead(router.route(from, to));
    add(decor, "path", { class: "bond", d: board.flips.flatMap((flipped, from) => flipped.map((to) => drawn(from, to))).join("") });
  }
  const faces = cells.map((cell) => outline(decor, "", cellPoints[cell], cell));
  const pointers = slices?.map(() => add(decor, "path"));
  slices?.forEach(({ number: [x, y] }, slice) =>
    add(decor, "text", { class: "note", "text-anchor": "middle", x, y }, slice + 1),
  );
  pills?.forEach(([text], cell) => add(decor, "text", { class: "name", x: points[cell][0], y: points[cell][1] + 4 }, text));
  const numbers = general ? cellPoints.map(([x, y], cell) => add(decor, "text", { class: "name", x, y: y + 4 }, cell + 1)) : [];
  const outlines = cells.map((cell) => outline(decor, "outline", cellPoints[cell], cell));
  const run = add(decor, "path", { class: "run" });
  const dot = add(decor, "circle", { class: "press", r: 7 });

  // A hint stays in view, wherever the pointer is.
  let hinted = null;
  const preview = (pointed) => {
    const move = hinted ?? pointed;
    const reached = new Set(move === null || slices ? [] : rules.flips(move));
    outlines.forEach((element, cell) => element.classList.toggle("reached", reached.has(cell)));
    run.setAttribute("d", slices?.[move]?.run ?? "");
  };
  const pieces = new Pieces(svg, movePoints, (move) => table.play(move));
  if (pills) pieces.order = readingOrder(points);
  pieces.elements.forEach((element, move) => {
    const [x, y] = movePoints[move];
    if (general) {
      add(element, "circle", { class: "link", cx: x, cy: y, r: pitch / 2 - 4 });
      add(element, "text", { class: "name", x, y: y + 4 }, move + 1);
    }
    outline(element, "halo", [x, y], move);
    element.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && preview(move));
    element.addEventListener("focus", () => element.matches(":focus-visible") && preview(move));
    for (const name of ["pointerleave", "blur"]) element.addEventListener(name, () => preview(null));
  });

  const [off, on] = shape === "wheel" ? ["upright", "upside down"] : ["off", "lit"];
  const looks = (slices && ["upright", "upturned"]) || (pills ? ["link", "crowded"] : ["unlit", "lit"]);
  const how = {
    wheel: `Click a slice to turn over the run of ${board.span} that begins with it${slices ? ", clockwise" : ". The first slice follows the last"}.`,
    grid: board.wrap && pressText(board),
    graph: "Click a vertex to flip it and those that its edges lead to.",
    general: "Click a round button to flip its lights. The rules list which those are.",
  };
  const aim = board.goal.includes("1") ? "match this picture" : `leave every ${shape === "wheel" ? "slice" : "light"} ${off}`;
  const wiring = () => board.flips.map((cells, move) => `\nButton ${move + 1}: ${cells.map((cell) => cell + 1).join(", ") || "none"}`).join("");
  const colours = slices ? "A blue slice is upside down." : `One that is ${on} ${pills ? "has an orange ring" : "is orange"}.`;

  return {
    aim: `${aim}, in as few moves as you can.`,
    intro: how[shape],
    help: `${how[shape]} ${colours} The order of the moves does not matter, and making one twice undoes it.${general ? wiring() : ""}`,
    piecesOf: (move) => [pieces.elements[move]],
    measures(state) {
      return `${cells.filter((cell) => state[cell] !== board.goal[cell]).length} of ${cells.length} differ from the goal`;
    },
    draw(state, hint) {
      for (const cell of cells) {
        const lit = Number(state[cell]);
        faces[cell].setAttribute("class", looks[lit]);
        numbers[cell]?.classList.toggle("on-lit", lit === 1);
        pointers?.[cell].setAttribute("class", ["point-out", "point-in"][lit]);
        pointers?.[cell].setAttribute("d", slices[cell].pointers[lit]);
      }
      pieces.mark("hinted", [hint]);
      dot.toggleAttribute("hidden", hint === null || general || Boolean(slices));
      if (hint !== null) dot.setAttribute("transform", `translate(${movePoints[hint]})`);
      hinted = hint;
      preview(null);
      pieces.label((move) =>
        general ? `Button ${move + 1}` : `${capitalised(rules.cellName(move))}, ${state[move] === "1" ? on : off}`,
      );
    },
  };
}
