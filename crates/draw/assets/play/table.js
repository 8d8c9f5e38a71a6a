// The page's state: the player's game, the solution being watched, and the layout being edited.
//
// A view is an object with:
//   help               how to play
//   measures(state)    a line about the position
//   draw(state, hint)  shows the state and the hinted move or null, and drops any choice half made
//   editable, fault(state)  whether states can be edited, and what is wrong with one

import { hintText, optimumText, victoryText } from "./commentary.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { capitalised, counted } from "./words.js";

const FRAME_MILLISECONDS = 650;
const UNKNOWN = { status: "unknown", value: null, bound: null, moves: null };

export class Table {
  constructor(data, rules, makeView) {
    this.data = data;
    this.original = this.own = new Game(rules, rules.start, data.best);
    /** The solution, played up to some move, while it is shown instead of the player's game. */
    this.watched = null;
    this.draft = null;
    this.timer = null;
    this.view = makeView(data.board, rules, this);
  }

  get game() {
    return this.watched ?? this.own;
  }

  get editing() {
    return this.draft !== null;
  }

  get state() {
    return this.draft ?? this.game.state;
  }

  /** Whether the puzzle in play is not the one in the player's file. */
  get derived() {
    return this.data.derived || this.own.start !== this.original.start;
  }

  /** Makes the position that is shown the player's own. */
  takeOver() {
    this.pause();
    [this.own, this.watched] = [this.game, null];
    return this.own;
  }

  play(move) {
    const game = this.takeOver();
    game.play(move);
    this.say(game.rules.solved(game.state) ? victoryText(game) : `${capitalised(game.rules.describe(move, game.states.at(-2)))}.`);
  }

  /** Replaces the last move, or with null takes it back. */
  amend(move) {
    const game = this.takeOver();
    game.rewind(game.moves.length - 1);
    if (move) this.play(move);
    else this.say("Taken back.");
  }

  restart() {
    this.takeOver().rewind(0);
    this.say("Back at the start.");
  }

  hint() {
    this.pause();
    const { game } = this;
    if (game.rules.solved(game.state)) return this.say(victoryText(game));
    const hint =
      game.best.status === "infeasible" ? { reason: this.data.reason ?? "There is no solution." } : game.hint();
    this.say(hintText(game, hint), hint.move ?? null);
    document.querySelector(".hinted")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The moves to watch: the solver's, or else those that the page finds, once they are asked for. */
  solution() {
    const game = this.own.fresh();
    if (!game.best.moves && !game.rules.solved(game.start)) {
      const { rest, exact } = game.hint();
      const moves = rest?.() ?? null;
      const found = { status: exact ? "optimal" : "feasible", value: moves?.length, moves };
      if (moves) Object.assign(game.best, found, exact && { bound: moves.length });
    }
    return game.best.moves ?? [];
  }

  /** Shows the solution after this many of its moves. */
  watch(count) {
    const moves = this.solution();
    const game = (this.watched ??= this.own.fresh());
    count = Math.max(0, Math.min(count, moves.length));
    while (game.moves.length < count) game.play(moves[game.moves.length]);
    game.rewind(count);
    if (count === moves.length) this.pause();
    const last = count ? `${count} of ${moves.length}: ${game.rules.describe(moves[count - 1], game.states.at(-2))}` : "the start";
    this.say(`Solution, ${last}.`);
  }

  step(by) {
    this.watch((this.watched?.moves.length ?? 0) + by);
  }

  animate() {
    const from = this.watched?.moves.length ?? 0;
    this.timer = setInterval(() => this.step(1), FRAME_MILLISECONDS);
    this.watch(from < this.solution().length ? from : 0);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
  }

  resume() {
    this.pause();
    this.watched = null;
    this.say("Back at your game.");
  }

  edit(state) {
    this.pause();
    this.draft = state;
    this.say("Editing: click any flower to turn it, blocked or not. Finish to play from this layout.");
  }

  finishEditing() {
    const [state, fault] = [this.draft, this.view.fault(this.draft)];
    if (fault) return this.say(`The layout has ${fault}. Mend it first.`);
    if (state === this.game.state) return this.begin(this.game, "Nothing was changed.");
    this.begin(new Game(this.own.rules, state, { ...UNKNOWN }), "The edited layout is the new start.");
  }

  begin(game, message) {
    this.pause();
    Object.assign(this, { own: game, watched: null, draft: null });
    this.say(message);
  }

  /** Shows a message, and brings the whole page up to date. */
  say(message, hint = null) {
    const { game, state, editing, watched } = this;
    const { rules, best } = game;
    this.view.draw(state, hint);
    const texts = {
      message,
      counter: editing ? "Editing" : counted(game.score, rules.noun),
      optimum: editing ? "" : optimumText(game),
      measures: this.view.measures(state),
      edit: editing ? "Finish editing" : "Edit layout",
      animate: this.timer ? "Pause" : "Play",
      "solution-title": best.status === "optimal" ? "Optimal solution" : "Solution, not known to be optimal",
    };
    for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
    const [shown, length] = [watched?.moves.length ?? 0, best.moves?.length];
    const enabled = {
      undo: game.moves.length,
      restart: game.moves.length,
      hint: true,
      back: shown,
      animate: length !== 0,
      next: shown !== length,
      resume: watched,
      slider: length,
      "save-answer": true,
      "save-puzzle": true,
    };
    for (const [id, on] of Object.entries(enabled)) byId(id).disabled = editing || !on;
    Object.assign(byId("slider"), { max: length ?? 0, value: shown });
    byId("edit").setAttribute("aria-pressed", editing);
    byId("animate").setAttribute("aria-pressed", this.timer !== null);
    byId("playback").hidden = !best.moves && (rules.open || best.status === "infeasible");
    byId("original").hidden = !editing && game.start === this.original.start;
    byId("save-puzzle").hidden = !this.derived;
    byId("table").classList.toggle("won", !editing && rules.solved(state));
  }
}
