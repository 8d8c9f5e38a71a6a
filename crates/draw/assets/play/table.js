// The page's state: the player's work, the solution being watched, and a move that is half chosen.
//
// A view is an object with:
//   aim, intro, help   the goal, the first message, and the rules
//   measures(state)    a line about the position
//   draw(state, hint, choice)  shows the state, the hinted move or null, and the pieces chosen so far
//   piecesOf(move)     the elements that a move is made with
//   editable, fault(state)  whether states can be edited, and what is wrong with one

import { hintText, victoryText } from "./commentary.js";
import { updateControls } from "./controls.js";
import { instanceFile } from "./files.js";
import { Game } from "./game.js";
import { Store } from "./storage.js";
import { capitalised } from "./words.js";
import { Work } from "./work.js";
import { reveal } from "./zoom.js";

const FRAME_MILLISECONDS = 650;
const EDITING = "Editing: click any piece to turn it, blocked or not. Finish to play from this layout, or cancel.";

export class Table {
  constructor(data, rules, makeView) {
    this.data = data;
    this.work = new Work(new Game(rules, rules.start, rules.best ?? data.best));
    /** The solution, played up to some move, while it is shown instead of the player's game. */
    this.watched = null;
    this.timer = null;
    this.hinted = null;
    this.choice = [];
    this.view = makeView(data.board, rules, this);
    const changed = () => this.resume("Your game has gone on in another tab.");
    this.store = new Store(instanceFile(data, rules.position(rules.start)), this.work, changed);
  }

  get game() {
    return this.watched ?? this.work.game;
  }

  get editing() {
    return this.work.draft !== null;
  }

  get state() {
    return this.work.draft ?? this.game.state;
  }

  /** The rules of what is shown, whose goal can depend on the layout being edited. */
  get rules() {
    return this.editing ? this.game.rules.startingAt(this.state) : this.game.rules;
  }

  /** Whether the puzzle in play is not the one in the player's file. */
  get derived() {
    return this.data.derived || this.work.isEdited;
  }

  greet() {
    const { game, work } = this;
    if (this.editing) return this.say(`Your edit is back. ${EDITING}`);
    if (game.moves.length || work.isEdited) return this.say("Your game is back, as you left it.");
    this.say(this.data.reason ?? (game.rules.solved(game.start) ? "This puzzle is solved already." : this.view.intro));
  }

  /** Does something that Undo takes back. */
  record(...act) {
    this.pause();
    this.watched = null;
    this.work.record(act);
    this.store.save();
  }

  play(move) {
    const { watched, state, hinted } = this;
    if (watched) this.record("adopt", [...watched.moves, move]);
    else this.record("move", move);
    const { game } = this;
    const done = game.rules.solved(game.state) ? victoryText(game) : `${capitalised(game.rules.describe(move, state))}.`;
    // A hint stays while its piece is on the way there.
    this.say(watched ? `${done} You play on from the solution; Undo brings back your own game.` : done, game.isAmendedBy(hinted) ? hinted : null);
  }

  /** Chooses the first pieces of a move. A hint stays until the move is made. */
  choose(choice, message) {
    this.pause();
    const reminder = this.hinted === null ? "" : ` Hint: ${this.game.rules.describe(this.hinted, this.state)}.`;
    this.say(message + reminder, this.hinted, choice);
  }

  undo() {
    if (this.watched || this.choice.length) this.cancel();
    else this.travel(-1, "Taken back.");
  }

  travel(count, message) {
    this.work.travel(count);
    this.store.save();
    this.say(this.editing ? `${message} ${EDITING}` : message);
  }

  restart() {
    if (this.watched) return this.watch(0);
    this.record("restart");
    this.say("Back at the start. Undo brings your moves back.");
  }

  cancel() {
    if (this.choice.length) return this.say("The choice is cancelled.", this.hinted);
    if (this.watched) return this.resume();
    if (!this.editing) return this.say("Your move.");
    if (this.work.forgetEdit()) {
      this.store.save();
      return this.say("Nothing was changed.");
    }
    this.record("cancel");
    this.say("The edit is cancelled. Undo brings it back.");
  }

  hint() {
    this.pause();
    const [{ game }, lead] = [this.work, this.watched ? "In your game: " : ""];
    this.watched = null;
    if (game.rules.solved(game.state)) return this.say(lead + victoryText(game));
    const hint =
      game.best.status === "infeasible" ? { reason: this.data.reason ?? "There is no solution." } : game.hint();
    this.say(lead + hintText(game, hint), hint.move ?? null);
    if ("move" in hint) reveal(this.view.piecesOf(hint.move));
  }

  /** The moves to watch: the solver's, or else those that the page finds, once they are asked for. */
  solution() {
    if (!this.game.best.moves) this.game.search();
    return this.game.best.moves;
  }

  /** Shows the solution after this many of its moves. */
  watch(count) {
    const moves = this.solution();
    if (!moves) return this.resume("No solution is known.");
    const game = (this.watched ??= this.work.game.fresh());
    count = Math.max(0, Math.min(count, moves.length));
    while (game.moves.length < count) game.play(moves[game.moves.length]);
    game.rewind(count);
    if (count === moves.length) this.pause();
    const last = count ? `${count} of ${moves.length}: ${game.rules.describe(moves[count - 1], game.states.at(-2))}` : "the start";
    this.say(`Solution, ${last}.`);
    if (count) reveal(this.view.piecesOf(moves[count - 1]));
  }

  step(by) {
    this.watch((this.watched?.moves.length ?? 0) + by);
  }

  animate() {
    const from = this.watched?.moves.length ?? 0;
    this.timer = setInterval(() => this.step(1), FRAME_MILLISECONDS);
    this.watch(from < this.solution()?.length ? from : 0);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
  }

  resume(message = "Back at your game.") {
    this.pause();
    this.watched = null;
    this.say(message);
  }

  /** Begins to edit the player's own position, or turns a piece in it. */
  edit(move) {
    if (move) this.record("turn", move);
    else this.record("edit");
    this.say(EDITING);
  }

  finishEditing() {
    const fault = this.view.fault(this.state);
    if (fault) return this.say(`The layout has ${fault}. Mend it first, or cancel.`);
    if (this.state === this.game.state) return this.cancel();
    this.record("finish");
    this.say("The edited layout is the new start. Undo goes back to the edit, and to the game before it.");
  }

  restoreOriginal() {
    this.record("original");
    this.say("Back at the original puzzle. Undo brings your own back.");
  }

  /** Shows a message, and brings the whole page up to date. */
  say(message, hint = null, choice = []) {
    Object.assign(this, { hinted: hint, choice });
    this.view.draw(this.state, hint, choice);
    updateControls(this, message);
  }
}
