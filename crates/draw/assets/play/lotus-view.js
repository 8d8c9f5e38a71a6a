// Draws the flowers, and turns clicks into moves or edits.

import { Pieces, add, byId, lines } from "./dom.js";
import { drawGoal, drawLabels, drawLattice, drawShapes } from "./lotus-goal.js";
import { counted } from "./words.js";
import { frame } from "./zoom.js";

/** An arrowhead that is open at its tip, where a neighbour's petal can lie. */
const GOAL_MARK = "M-23-25-13-40M23-25 13-40";

export function lotusView(board, rules, table) {
  const [svg, { pegs, noun, wanted }] = [byId("board"), board];
  const points = pegs.map(({ point }) => point);
  const at = (peg) => `translate(${points[peg]})`;
  frame(board.size, 1.3);

  const decor = add(svg, "g", { class: "decor" });
  const [shade, fault] = ["shade", "fault"].map((name) => add(decor, "path", { class: name }));
  drawLattice(decor, board);
  const round = (shape) => (board.hasHeads ? [[shape, 0]] : []);
  const [heads, tips, blossoms] = [round("head"), board.shapes, round("blossom")].map((shapes) =>
    pegs.map((_, peg) => drawShapes(add(add(decor, "g", { transform: at(peg) }), "g", { class: "swing" }), shapes)),
  );
  for (const tip of tips) tip.parentNode.classList.add("petals");
  drawLabels(decor, board);
  const tallies = points.map(([x, y]) => add(decor, "text", { class: "tally", x, y: y + 9 }));
  const marks = pegs.map(() => add(decor, "path", { class: "goal-mark", d: GOAL_MARK }));
  const ghost = drawShapes(decor, board.shapes, { class: "ghost" });
  const angles = pegs.map(({ degrees }, peg) => -degrees[board.start[peg]]);

  function turn(peg, shifted) {
    const { state, editing } = table;
    const { degrees } = pegs[peg];
    const clockwise = degrees.toSorted((a, b) => b - a);
    const dir = degrees.indexOf(clockwise.at((clockwise.indexOf(degrees[state[peg]]) + (shifted ? -1 : 1)) % degrees.length));
    if (pegs[peg].locked) return table.say(`${rules.pegName(peg)} is locked.`);
    // The number that wins was found with these as they stand.
    if (editing && wanted && pegs[peg].held) return table.say(`${rules.pegName(peg)} is kept still by a locked ${noun}.`);
    if (editing) return table.edit([peg, dir]);
    const blockers = rules.blockers(state, peg);
    if (blockers.length) showBlock(state, peg, blockers);
    else table.play([peg, dir]);
  }

  const pieces = new Pieces(svg, points, turn);
  // A petal lies over its neighbour, but belongs to its own flower.
  function clickPetal(event) {
    const under = event.detail ? document.elementsFromPoint(event.clientX, event.clientY) : [];
    const peg = under.map((element) => tips.indexOf(element.parentNode)).find((peg) => peg >= 0);
    if (peg === undefined) return;
    event.stopPropagation();
    turn(peg, event.shiftKey);
  }
  svg.addEventListener("click", clickPetal, { capture: true });
  pieces.elements.forEach((element, peg) => add(element, "circle", { class: "halo", r: 46, transform: at(peg) }));

  /** Bands along the pointers within a set of flowers. */
  function bands(state, among) {
    const within = (peg) => rules.targets(state, peg).filter((other) => among.includes(other));
    return lines(among.flatMap((peg) => within(peg).map((other) => [points[peg], points[other]])));
  }

  function showBlock(state, peg, blockers) {
    const tree = rules.subtree(state, peg);
    table.say(
      `${rules.pegName(peg)} is blocked by ${blockers.map(rules.pegName).join(" and by ")}. ` +
        (tree.some((other) => pegs[other].locked) ? "A lock keeps it still for good." : `Its ${counted(tree.length - 1, "dependent")} must turn first.`),
    );
    shade.setAttribute("d", "");
    fault.setAttribute("d", bands(state, tree));
    pieces.mark("blocker", blockers);
  }

  function aim() {
    const conditions = rules.conditions.map(({ text }) => text).join("; ");
    if (wanted && rules.goal) return `reach a layout in which ${conditions}.`;
    if (wanted) return `none was found${conditions && ` in which ${conditions}`}, so the game cannot be won.`;
    if (!board.hasGoal) return `none. Turn the ${noun}s as you like.`;
    if (!rules.goal) return "the mirror image, which does not fit on this lopsided board.";
    return `${board.mirror ? "the mirror image of the start" : "this layout"}, in as few moves as you can.`;
  }

  const pins = pegs.map((_, peg) => String(wanted?.pinned.find((pin) => pin[0] === peg)?.[1] ?? "?")).join("");
  const blocking = !board.hasHeads
    ? "A piece blocks the two that its round back lies against."
    : `A ${noun} blocks ${board.shapes.length > 1 ? "those that its petals point" : "the one that its petal points"} at.`;
  let pictured = null;
  return {
    editable: true,
    piecesOf: ([peg]) => [pieces.elements[peg]],
    aim: aim(),
    intro: `${blocking} Only an orange ${noun} is free: click it to turn it.`,
    help: [
      `${blocking} One that none blocks is independent, and orange. Click it to turn it clockwise; a second click turns it ` +
        "further in the same move, and Shift turns it the other way.",
      `A grey ${noun} is blocked, and shows its number of dependents: those that block it, those that block them, and so on. ` +
        "They must all turn before it can. The one with most is shaded with them." +
        (pegs.some(({ locked }) => locked) ? " One in a square is locked." : ""),
      (wanted ? wanted.pinned.length : rules.goal) && `Two green strokes show where a ${noun} has to point${wanted ? "" : ", until it does"}.`,
    ]
      .filter(Boolean)
      .join("\n"),

    /** What is wrong with a layout, if anything. */
    fault(state) {
      const { looped } = rules.measure(state);
      const overlap = looped.find((peg) => rules.blockers(state, peg).some((own) => rules.targets(state, peg).includes(own)));
      if (overlap !== undefined) return `an overlap at ${rules.pegName(overlap)}`;
      return looped.length ? `a loop through ${rules.pegName(looped[0])}` : null;
    },

    measures(state) {
      const { independent, dependents, looped } = rules.measure(state);
      if (looped.length) return `Not valid: ${this.fault(state)}`;
      return `${independent} independent, up to ${counted(dependents, "dependent")}`;
    },

    draw(state, hint) {
      const { each, dependents, looped } = rules.measure(state);
      const goal = wanted ? pins : table.rules.goal;
      if (!wanted && goal !== pictured) drawGoal(board, (pictured = goal));
      shade.setAttribute("d", looped.length ? "" : bands(state, rules.subtree(state, each.indexOf(dependents))));
      fault.setAttribute("d", bands(state, looped));
      const kinds = pegs.map((_, peg) => (looped.includes(peg) ? "looped" : each[peg] ? "blocked" : "free"));
      pegs.forEach(({ degrees }, peg) => {
        // The angle runs on past a full circle, so that the flower swings the short way.
        angles[peg] += ((((-degrees[state[peg]] - angles[peg]) % 360) + 540) % 360) - 180;
        for (const shape of [tips, blossoms]) shape[peg].parentNode.style.transform = `rotate(${angles[peg]}deg)`;
        for (const shape of [heads, tips]) shape[peg].setAttribute("class", kinds[peg]);
        blossoms[peg].setAttribute("class", "blossom");
        blossoms[peg].toggleAttribute("hidden", kinds[peg] !== "free");
        tallies[peg].textContent = kinds[peg] === "blocked" ? each[peg] : "";
        // On a scale, the label has the middle.
        const [back, radians] = [board.hasHeads ? 0 : 42, (angles[peg] * Math.PI) / 180];
        tallies[peg].setAttribute("transform", `translate(${-back * Math.sin(radians)} ${back * Math.cos(radians)})`);
        const isAimed = goal && goal[peg] !== "?";
        marks[peg].toggleAttribute("hidden", !isAimed || table.editing || (!wanted && state[peg] === goal[peg]));
        if (isAimed) marks[peg].setAttribute("transform", `${at(peg)}rotate(${-degrees[goal[peg]]})`);
      });
      ghost.toggleAttribute("hidden", !hint);
      if (hint) ghost.setAttribute("transform", `${at(hint[0])}rotate(${-pegs[hint[0]].degrees[hint[1]]})`);
      pieces.mark("hinted", [hint?.[0]]);
      pieces.mark("blocker", []);
      const status = { looped: "in a loop", blocked: "blocked", free: "independent" };
      pieces.label((peg) => {
        const { label, row, col, degrees } = pegs[peg];
        return `${label}, row ${row}, column ${col}, at ${degrees[state[peg]]}°, ${status[kinds[peg]]}`;
      });
    },
  };
}
