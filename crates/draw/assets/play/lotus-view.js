// Draws the flowers, and turns clicks into moves or edits.

import { Pieces, add, byId, frame, lines } from "./dom.js";
import { counted } from "./words.js";

export function lotusView(board, rules, table) {
  const [svg, { pegs, goal, wanted }] = [byId("board"), board];
  const points = pegs.map(({ point }) => point);
  const at = (peg) => `translate(${points[peg]})`;
  frame(board.size, 0.3, 1.3);

  const decor = add(svg, "g", { class: "decor" });
  const [shade, fault] = ["shade", "fault"].map((name) => add(decor, "path", { class: name }));
  const edges = pegs.flatMap(({ next }, peg) =>
    next.filter((other) => other > peg).map((other) => [points[peg], points[other]]),
  );
  add(decor, "path", { class: "lattice", d: lines(edges) });
  const drawn = (parent, shapes) => {
    const group = add(parent, "g");
    for (const [shape, angle] of shapes) add(group, "use", { href: `#${shape}`, transform: `rotate(${angle})` });
    return group;
  };
  const round = (shape) => (board.hasHeads ? [[shape, 0]] : []);
  const [heads, tips, blossoms] = [round("head"), board.shapes, round("blossom")].map((shapes) =>
    pegs.map((_, peg) => drawn(add(add(decor, "g", { transform: at(peg) }), "g", { class: "swing" }), shapes)),
  );
  for (const { label, labelPoint, point, locked } of pegs) {
    add(decor, "text", { class: "peg", x: labelPoint[0], y: labelPoint[1] }, label);
    if (locked) add(decor, "rect", { class: "lock", x: point[0] - 34, y: point[1] - 34, width: 68, height: 68 });
  }
  const tallies = points.map(([x, y]) => add(decor, "text", { class: "tally", x, y: y + 9 }));
  const marks = pegs.map(() => add(decor, "circle", { class: "goal-mark", cy: -33, r: 7.5 }));
  const ghost = drawn(decor, board.shapes);
  ghost.setAttribute("class", "ghost");
  const angles = pegs.map(({ degrees }, peg) => -degrees[board.start[peg]]);

  const pieces = new Pieces(svg, points, (peg, shifted) => {
    const { state, game, editing } = table;
    const { degrees } = pegs[peg];
    const clockwise = degrees.toSorted((a, b) => b - a);
    const dir = degrees.indexOf(clockwise.at((clockwise.indexOf(degrees[state[peg]]) + (shifted ? -1 : 1)) % degrees.length));
    if (pegs[peg].locked) return table.say(`${rules.pegName(peg)} is locked.`);
    if (editing) return table.edit(rules.apply(state, [peg, dir]));
    const blockers = rules.blockers(state, peg);
    if (blockers.length) return showBlock(state, peg, blockers);
    // A flower may go to any of its other positions in one move, so turning it again amends the move.
    if (game.moves.at(-1)?.[0] !== peg) return table.play([peg, dir]);
    const back = Number(game.states.at(-2)[peg]) === dir;
    table.amend(back ? null : [peg, dir]);
  });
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
        `Its ${counted(tree.length - 1, "dependent")} must turn first.`,
    );
    shade.setAttribute("d", "");
    fault.setAttribute("d", bands(state, tree));
    pieces.mark("blocker", blockers);
  }

  const aim = wanted || !goal ? "" : ` A green dot on a ${board.noun} shows where it points in the goal, until it does.`;
  return {
    editable: true,
    help:
      `Click an orange ${board.noun} to turn it clockwise; a second click turns it further in the same move. ` +
      `A grey ${board.noun} is blocked, and shows its number of dependents. The one with most is shaded with them.${aim}` +
      (pegs.some(({ locked }) => locked) ? " One in a square is locked." : ""),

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
        const isAimed = aim && goal[peg] !== "?";
        marks[peg].toggleAttribute("hidden", !isAimed || table.editing || state[peg] === goal[peg]);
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
