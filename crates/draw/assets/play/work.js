// @ts-check
// All that the player has done, as a list of acts. Undo, Redo and a reload each play the list again.

/** @import { Act, Game, History, Move, State } from "./types.js" */

export class Work {
  /** @param {Game} original */
  constructor(original) {
    this.original = original;
    /** Each start that has been played from, with what has been found out about it. */
    this.puzzles = new Map([[original.rules.key(original.start), original]]);
    /** @type {Act[]} */
    this.acts = [];
    this.done = 0;
    this.game = original.fresh();
    /** @type {State | null} The layout being edited. */
    this.draft = null;
    /** @type {History | null} The history before the last act, if that began an edit. */
    this.beforeEdit = null;
  }

  /** @returns {boolean} */
  get isEdited() {
    return this.game.start !== this.original.start;
  }

  /**
   * @param {State} start
   * @returns {Game} with no move made
   */
  gameFrom(start) {
    const key = this.original.rules.key(start);
    const puzzle = this.puzzles.get(key) ?? this.original.edited(start);
    this.puzzles.set(key, puzzle);
    return puzzle.fresh();
  }

  /** @param {Act} act */
  record(act) {
    this.beforeEdit = act[0] === "edit" ? { acts: [...this.acts], done: this.done } : null;
    const [last, { moves }] = [this.acts[this.done - 1], this.game];
    const [count, lastMove] = [moves.length, String(moves.at(-1))];
    this.perform(act);
    // A move and what amends it are undone together.
    const isAmended = act[0] === "move" && last?.[0] === "move" && String(last[1]) === lastMove && moves.length === count;
    if (isAmended) this.done--;
    this.acts.splice(this.done++, Infinity, act);
  }

  /**
   * Leaves an edit that has turned nothing, and brings back what could be redone before it.
   * @returns {boolean} whether the edit was such
   */
  forgetEdit() {
    if (this.acts[this.done - 1][0] !== "edit") return false;
    if (this.beforeEdit?.done === this.done - 1) this.replay(this.beforeEdit);
    else this.travel(-1);
    return true;
  }

  /** @param {History} history */
  replay({ acts, done }) {
    Object.assign(this, { acts, done, game: this.original.fresh(), draft: null });
    for (const act of acts.slice(0, done)) this.perform(act);
  }

  /**
   * Takes as much of a stored history as keeps to the rules.
   * @param {History} history
   */
  restore({ acts, done }) {
    const legal = [];
    try {
      this.replay({ acts: [], done: 0 });
      for (const act of acts) {
        this.perform(act);
        legal.push(act);
      }
    } finally {
      this.replay({ acts: legal, done: legal.slice(0, done).length });
    }
  }

  /** @param {number} count how many acts to redo, or if it is negative to undo */
  travel(count) {
    this.replay({ acts: this.acts, done: this.done + count });
  }

  /**
   * Throws if the act is against the rules, as only a damaged store's can be.
   * @param {Act} act
   */
  perform(act) {
    const { game, draft } = this;
    if (act[0] === "move") this.make(act[1]);
    else if (act[0] === "adopt") {
      this.game = game.fresh();
      act[1].forEach((move) => this.make(move));
    } else if (act[0] === "restart") this.game = game.fresh();
    else if (act[0] === "edit") this.draft = game.state;
    else if (act[0] === "turn" && draft && game.rules.legal(draft, act[1], true)) this.draft = game.rules.apply(draft, act[1]);
    else if (act[0] === "finish" && draft) [this.game, this.draft] = [this.gameFrom(draft), null];
    else if (act[0] === "cancel") this.draft = null;
    else if (act[0] === "original") [this.game, this.draft] = [this.original.fresh(), null];
    else throw new RangeError(`${act[0]} cannot be done here`);
  }

  /** @param {Move} move */
  make(move) {
    if (!this.game.rules.legal(this.game.state, move)) throw new RangeError(`${move} is no legal move`);
    this.game.make(move);
  }
}
