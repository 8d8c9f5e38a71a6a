// @ts-check
// Brings the buttons and the lines of text beside the board up to date.

import { optimumText } from "./commentary.js";
import { byId } from "./dom.js";
import { counted } from "./words.js";

/** @import { Table } from "./types.js" */

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {Table} table
 * @param {string} message
 */
export function updateControls(table, message) {
  const { game, state, editing, watched, work, view } = table;
  const { rules, best } = game;
  const [shown, length] = [watched?.moves.length ?? 0, best.moves?.length];
  const texts = {
    message,
    counter: editing ? "Editing" : counted(game.score, rules.noun),
    optimum: editing ? "" : optimumText(game),
    measures: view.measures(state),
    animate: table.timer ? "Pause" : "Play",
    "solution-title": best.status === "optimal" ? "Optimal solution" : "Solution, not known to be optimal",
  };
  const enabled = {
    undo: work.done || watched || table.choice.length,
    redo: work.done < work.acts.length && !watched,
    restart: game.moves.length,
    cancel: editing || watched || table.choice.length,
    back: shown,
    animate: !editing && length !== 0,
    next: !editing && shown !== length,
    resume: watched,
    slider: !editing && length,
    edit: !editing,
    "save-answer": !editing,
    "save-puzzle": !editing,
  };
  const present = {
    restart: !editing,
    hint: !editing,
    finish: editing,
    playback: best.moves || !(rules.open || best.status === "infeasible"),
    editing: view.editable,
    "edit-key": view.editable,
    original: editing || work.isEdited,
    "save-puzzle": table.derived,
  };
  // A button that is switched off or taken away would swallow the keys.
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  for (const [id, text] of Object.entries(texts)) control(id).textContent = text;
  for (const [id, on] of Object.entries(enabled)) control(id).disabled = !on;
  for (const [id, on] of Object.entries(present)) control(id).hidden = !on;
  if (focused?.matches(":disabled, [hidden]")) focused.blur();
  Object.assign(control("slider"), { max: length ?? 0, value: shown });
  control("message").scrollTop = 0;
  control("table").classList.toggle("won", !editing && rules.solved(state));
  control("table").classList.toggle("watched", watched !== null);
}
