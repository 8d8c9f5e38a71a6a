// A game in progress, and the hints for it. Nothing here touches the page.
//
// The rules of a puzzle are an object with:
//   noun                    what its score counts
//   moveNoun                what a move is called, if the score counts something else
//   open                    whether any position is an answer, won or not
//   start                   the first state; states are never changed in place
//   key(state)              a string that equal states share
//   apply(state, move)      the state after a legal move
//   solved(state)           whether the game is won
//   score(state, moves)     the value of the game as an answer
//   describe(move, state)   the move from that state, in words
//   route(state, detour)    {moves, exact} that win from here, or {reason}; detour() gives a known, longer way
//   inverse(state, move)    the move that takes this one back, where `route` uses detours
//   position(state)         the lines of an instance file that hold this state
//   solution(state, moves)  the `solution` of an answer

export class Game {
  /** `best` has the solver's `status`, `value`, `bound` and `moves`, each null if it is not known. */
  constructor(rules, start, best) {
    Object.assign(this, { rules, start, best, states: [start], moves: [], routes: new Map() });
    if (best.moves) this.remember(start, best.moves, best.status === "optimal");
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

  /** `{move, left, exact, rest}` for the unsolved position, or `{reason}` if there is no way to win. */
  hint() {
    const key = this.rules.key(this.state);
    if (!this.routes.get(key)?.exact) {
      const route = this.rules.route(this.state, () => this.detour());
      if (route.reason) return route;
      this.remember(this.state, route.moves, route.exact);
    }
    const known = this.routes.get(key);
    // A way that makes the whole game as short as the proven bound cannot be beaten either.
    const tight = !this.rules.moveNoun && this.moves.length + known.left === this.best.bound;
    return { ...known, exact: known.exact || tight };
  }
}
