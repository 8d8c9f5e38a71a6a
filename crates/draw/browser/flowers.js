// Playing rotating pieces by clicks.

import assert from "node:assert/strict";

export const lotus = (lines) => `puzzle = "lotus"\n${lines}\n`;
export const flower = (game, row, col) => game.page.getByRole("button", { name: `, row ${row}, column ${col},` });

/** Clicks a flower until it stands at an angle. */
export async function turn(game, { row, col, to }) {
  for (let clicks = 0; !(await flower(game, row, col).getAttribute("aria-label")).includes(`at ${to}°`); clicks++) {
    assert.ok(clicks < 5, `the flower at row ${row}, column ${col} does not turn`);
    await flower(game, row, col).click();
  }
}

export const followHints = (game) =>
  game.followHints(async (words) => {
    const [, label, degrees = 120, way] = words.match(/^Turn (\w+) (?:(\d+)° )?(clockwise|counter|half)/);
    const piece = game.page.getByRole("button", { name: new RegExp(`^${label}, row`) });
    const [row, col, from] = (await piece.getAttribute("aria-label")).match(/\d+/g).map(Number);
    const sweep = { clockwise: 360 - degrees, counter: Number(degrees), half: 180 }[way];
    return turn(game, { row, col, to: (from + sweep) % 360 });
  });

/** Turns independent flowers, chosen by a fixed sequence. */
export async function wander(game, count) {
  const free = game.page.getByRole("button", { name: /independent$/ });
  for (let step = 0; step < count; step++) await free.nth((step * step * 7 + 3) % (await free.count())).click();
}
