// A game in progress, and the hints for it. Nothing here touches the page.
//
// The rules of a puzzle are an object with:
//   noun                    what its score counts
//   moveNoun                what a move is called, if the score counts something else
//   open                    whether any position is an answer, won or not
//   start                   the first state; states are never changed in place
//   best                    the solver's answer, where its moves had to be rewritten to lead from `start`
//   key(state)              a string that equal states share
//   legal(state, move, editing)  whether the move can be made, in play or in the editor
//   apply(state, move)      the state after a legal move
//   amendments(state, last) the moves that change the last one instead of counting, if there can be any
//   solved(state)           whether the game is won
//   score(state, moves)     the value of the game as an answer
//   describe(move, state)   the move from that state, in words
//   route(state, detour)    {moves, exact} that win from here, or {reason}; detour() gives a known, longer way
//   inverse(state, move)    the move that takes this one back, where `route` uses detours
//   position(state)         the lines of an instance file that hold this state
//   solution(state, moves)  the `solution` of an answer
//   startingAt(state)       the rules for another start, if states can be edited

export class Game {
  /** `best` has the solver's `status`, `value`, `bound` and `moves`, each null if it is not known. */
  constructor(rules, start, best) {
    Object.assign(this, { rules, start, best, states: [start], moves: [], routes: new Map() });
    if (best.moves) this.remember(start, best.moves, best.status === "optimal" && !rules.moveNoun);
  }

  get state() {
    return this.states.at(-1);
  }

  get score() {
    return this.rules.score(this.state, this.moves);
  }

  play(move) {
    this.states.push(this.rules.apply(this.state, move));
    this.moves.push(move);
  }

  get amendments() {
    return (this.moves.length && this.rules.amendments?.(this.state, this.moves.at(-1))) || [];
  }

  isAmendedBy(move) {
    return this.amendments.some((amendment) => String(amendment) === String(move));
  }

  /** Plays as a player does: a move that amends the last one replaces it, or takes it back. */
  make(move) {
    if (!this.isAmendedBy(move)) return this.play(move);
    const after = this.rules.key(this.rules.apply(this.state, move));
    this.rewind(this.moves.length - 1);
    if (after !== this.rules.key(this.state)) this.play(move);
  }

  /** Goes back to the position after this many moves. */
  rewind(count) {
    this.moves.length = count;
    this.states.length = count + 1;
  }

  /** The same puzzle with no move made, sharing what is known about it. */
  fresh() {
    const game = new Game(this.rules, this.start, { moves: null });
    return Object.assign(game, { best: this.best, routes: this.routes });
  }

  /** The puzzle with another start, about which nothing is known. */
  edited(start) {
    return new Game(this.rules.startingAt(start), start, { status: "unknown", value: null, bound: null, moves: null });
  }

  /** Notes a way to win for every state on it, so that hints lead along it to the end. */
  remember(state, moves, exact) {
    moves.forEach((move, taken) => {
      const [key, left] = [this.rules.key(state), moves.length - taken];
      const known = this.routes.get(key);
      if (!known || (!known.exact && (exact || left < known.left))) {
        this.routes.set(key, { move, left, exact, rest: () => moves.slice(taken) });
      }
      state = this.rules.apply(state, move);
    });
  }

  /** Takes moves back until the way on is known. */
  detour() {
    const back = [];
    for (let taken = this.moves.length - 1; taken >= 0; taken--) {
      back.push(this.rules.inverse(this.states[taken], this.moves[taken]));
      const known = this.routes.get(this.rules.key(this.states[taken]));
      if (known) return [...back, ...known.rest()];
    }
    return null;
  }

  /** `{moves, exact}` that win from a state, or `{reason}` if there are none. */
  wayFrom(state, detour) {
    const key = this.rules.key(state);
    if (this.rules.solved(state)) return { moves: [], exact: !this.rules.moveNoun };
    if (!this.routes.get(key)?.exact) {
      const route = this.rules.route(state, detour);
      if (route.moves) this.remember(state, route.moves, route.exact);
      else if (!this.routes.has(key)) return route;
    }
    return { moves: this.routes.get(key).rest(), exact: this.routes.get(key).exact };
  }

  /** The same from the position. Among the shortest ways, one that begins by amending the last move counts one less. */
  way() {
    const { rules, state } = this;
    const way = this.wayFrom(state, () => this.detour());
    if (!way.exact || !this.amendments.length) return way;
    const before = this.routes.get(rules.key(this.states.at(-2)));
    if (before?.exact && before.left > way.moves.length) return way;
    // Taking the move back counts two less.
    const isBack = (move) => rules.key(rules.apply(state, move)) === rules.key(this.states.at(-2));
    for (const move of this.amendments.sort((a, b) => isBack(b) - isBack(a))) {
      const rest = this.wayFrom(rules.apply(state, move), () => [rules.inverse(state, move), ...way.moves]);
      if (rest.moves.length < way.moves.length) return { moves: [move, ...rest.moves], exact: true };
      way.exact &&= rest.exact;
    }
    return way;
  }

  /** Searches once from the start, where the solver proved nothing, and adds what it finds to `best`. */
  search() {
    const [{ best }, game] = [this, this.fresh()];
    if (best.isSearched || ["optimal", "infeasible"].includes(best.status)) return;
    best.isSearched = true;
    const { moves, exact } = game.way();
    if (!moves) return;
    for (const move of moves) game.make(move);
    if (exact) best.bound = game.score;
    if (best.value === null || game.score < best.value) Object.assign(best, { value: game.score, moves: game.moves });
    best.status = best.value === best.bound ? "optimal" : "feasible";
  }

  /** The next `move`, the moves that it takes to win beyond those that amend, and the `total` then; or `{reason}`. */
  hint() {
    this.search();
    const { moves, exact, reason } = this.way();
    if (reason) return { reason };
    const end = Object.assign(this.fresh(), { states: [...this.states], moves: [...this.moves] });
    const counts = [];
    for (let rest = [...moves]; rest.length;) {
      const count = end.moves.length;
      end.make(rest.shift());
      counts.push(end.moves.length);
      // Once a move is taken back, the one before it can be amended.
      if (end.moves.length < count) rest = end.way().moves;
    }
    const [total, kept] = [end.moves.length, Math.min(this.moves.length, ...counts)];
    // A way that makes the whole game as short as the proven bound cannot be beaten either.
    const tight = !this.rules.moveNoun && total === this.best.bound;
    return { move: moves[0], change: counts[0] - this.moves.length, left: total - kept, total, exact: exact || tight };
  }
}
