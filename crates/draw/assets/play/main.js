// Sets up the puzzle that the page holds, and wires its buttons and keys.

import { chainRules } from "./chain-rules.js";
import { chainView } from "./chain-view.js";
import { coverRules } from "./cover-rules.js";
import { coverView } from "./cover-view.js";
import { byId } from "./dom.js";
import { saveAnswer, savePosition, savePuzzle } from "./files.js";
import { flipRules } from "./flip-rules.js";
import { flipView } from "./flip-view.js";
import { lotusRules } from "./lotus-rules.js";
import { lotusView } from "./lotus-view.js";
import { Table } from "./table.js";
import { zoom } from "./zoom.js";

const KINDS = {
  flip: [flipRules, flipView],
  lotus: [lotusRules, lotusView],
  chain: [chainRules, chainView],
  cover: [coverRules, coverView],
};
const SHORTCUTS = {
  ...{ u: "undo", y: "redo", r: "restart", h: "hint", b: "back", n: "next", p: "animate" },
  ...{ "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" },
};

function setUp(data) {
  const [makeRules, makeView] = KINDS[data.kind];
  const rules = makeRules(data.board, data.best);
  const table = new Table(data, rules, makeView);
  const paused = (act) => () => {
    table.pause();
    act();
  };

  const enlargeGoal = (on) => byId("goal-picture").setAttribute("aria-pressed", on);
  const isGoalEnlarged = () => byId("goal-picture").getAttribute("aria-pressed") === "true";
  const buttons = {
    undo: () => table.undo(),
    redo: () => table.travel(1, "Redone."),
    restart: paused(() => table.restart()),
    hint: () => table.hint(),
    cancel: () => table.cancel(),
    back: paused(() => table.step(-1)),
    next: paused(() => table.step(1)),
    animate: () => (table.timer ? paused(() => table.step(0))() : table.animate()),
    resume: () => table.resume(),
    edit: () => table.edit(),
    finish: () => table.finishEditing(),
    original: () => table.restoreOriginal(),
    "zoom-in": () => zoom(1),
    "zoom-out": () => zoom(-1),
    "goal-picture": () => enlargeGoal(!isGoalEnlarged()),
    "save-position": paused(() => {
      const saved = savePosition(data, table.rules, table.state, table.view.fault?.(table.state));
      table.say(table.watched ? `${saved} That is the solution's position, not your game's.` : saved);
    }),
    "save-answer": () => table.resume(saveAnswer(data, table.work.game, table.derived)),
    "save-puzzle": () => table.resume(savePuzzle(data, table.work.game)),
  };
  for (const [id, act] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => {
      act();
      // These lie further down the page than what they do.
      if (!byId(id).closest("#more")) return;
      for (const part of ["table", "message"]) byId(part).scrollIntoView({ block: "nearest" });
    });
  }
  byId("to-rules").addEventListener("click", (event) => {
    event.preventDefault();
    byId("rules").scrollIntoView();
  });
  byId("slider").addEventListener(
    "input",
    paused(() => table.watch(byId("slider").valueAsNumber)),
  );

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return isGoalEnlarged() ? enlargeGoal(false) : table.cancel();
    if (isGoalEnlarged()) return;
    const [key, command] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const commands = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
    const plain = { ...SHORTCUTS, e: table.editing ? "finish" : "edit" };
    const button = byId(command ? commands[key] : !event.altKey && plain[key]);
    if (button && !button.closest("[hidden]")) button.click();
  });

  byId("aim").textContent = table.view.aim;
  byId("help").textContent = table.view.help;
  table.greet();
}

setUp(JSON.parse(byId("data").textContent));
