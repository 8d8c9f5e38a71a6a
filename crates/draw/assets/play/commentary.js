// What the page says about a game.

import { capitalised, counted } from "./words.js";

/** What the counter is measured against. */
export function optimumText({ rules, best }) {
  if (best.status === "optimal") return `The proven optimum is ${counted(best.value, rules.noun)}`;
  if (best.status === "infeasible") return "It is proven that there is no solution";
  if (best.status === "feasible") {
    return `The best known is ${counted(best.value, rules.noun)}${best.bound === null ? "" : `; at least ${best.bound} are needed`}`;
  }
  return rules.open && !rules.moveNoun ? "Free play: there is no goal" : "The optimum is not known";
}

export function victoryText({ rules, best, score }) {
  const done = `Solved with ${counted(score, rules.noun)}`;
  if (score === best.bound) return `${done}, the fewest possible.`;
  if (best.value === null) return `${done}.`;
  if (score > best.value) return `${done}. It can be done with ${best.value}.`;
  return `${done}, ${score < best.value ? "better than" : "as good as"} the best known.`;
}

export function hintText({ rules, state, best }, { move, change, left, total, exact, reason }) {
  if (reason) return reason;
  const rest = counted(left, rules.moveNoun ?? rules.noun);
  const [effect, sum] = change > 0 ? ["", ""] : [`That ${change ? "takes back" : "amends"} your last move. `, `, ${total} in all`];
  const promise = exact
    ? `${best.status === "optimal" ? "This is optimal" : "No way from here is shorter"}: ${rest} to go${sum}.`
    : `This finishes in ${rest}${sum}, but is not known to be optimal.`;
  return `${capitalised(rules.describe(move, state))}. ${effect}${promise}`;
}
