// Saving positions and answers, in the forms that `trefoil solve` and `trefoil check` read.

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return name;
}

export const instanceFile = (data, lines) => `puzzle = "${data.puzzle}"\n${lines}${data.rest}`;

/** Saves the puzzle that starts at this state. Each function returns what to tell the player. */
export function savePosition(data, rules, state, fault) {
  const name = download(`${data.stem}-position.toml`, instanceFile(data, rules.position(state)));
  return fault ? `Saved ${name}, but it is not valid: it has ${fault}. Only trefoil show opens it.` : `Saved ${name}.`;
}

/** Saves the puzzle that the game's moves answer. In free play, its goal is the position now. */
export function savePuzzle(data, { rules, start, state }) {
  const goal = rules.open ? rules.goalLines(state) : "";
  return `Saved ${download(`${data.stem}-puzzle.toml`, instanceFile(data, rules.position(start) + goal))}.`;
}

/** `own` says that the game is not the file's own puzzle, but one made from it. */
export function saveAnswer(data, { rules, best, state, moves, score }, own) {
  if (!rules.open && !rules.solved(state)) return "An answer must reach the goal, and your own game has not. Until then, save the position.";
  const answer = {
    puzzle: data.puzzle,
    task: data.task,
    rule: data.rule ?? undefined,
    status: score === best.bound ? "optimal" : "feasible",
    value: score,
    bound: best.bound,
    backend: "player",
    seconds: 0,
    solution: rules.solution(state, moves),
  };
  const name = download(`${data.stem}-answer.json`, `${JSON.stringify(answer)}\n`);
  if (!own) return `Saved ${name}, for trefoil check.`;
  return `Saved ${name}. It answers this page's own puzzle, so save that too for trefoil check.`;
}
