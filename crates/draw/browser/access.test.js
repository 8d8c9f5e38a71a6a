// The pages by keyboard, on a phone, and to an automatic check of accessibility.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { BOARDS, PHONE, chain, crowd } from "./boards.js";
import { open, play, scratch, trefoil } from "./harness.js";

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** The pieces that arrow keys never lead to from the first, or from which they never lead back. */
const unreached = (page) =>
  page.evaluate((keys) => {
    const pieces = [...document.querySelectorAll(".piece")];
    const next = pieces.map((piece) =>
      keys.map((key) => {
        piece.focus();
        piece.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        return pieces.indexOf(document.activeElement);
      }),
    );
    const [forwards, backwards] = [new Set([0]), new Set([0])];
    for (const from of forwards) next[from].forEach((to) => forwards.add(to));
    for (const to of backwards) next.forEach((own, from) => own.includes(to) && backwards.add(from));
    return [...pieces.keys()].filter((piece) => !forwards.has(piece) || !backwards.has(piece));
  }, ARROWS);

/** Those of these elements that are not wholly on the screen. */
const offScreen = (page, ...ids) =>
  page.evaluate(
    (ids) =>
      ids.filter((id) => {
        const { left, top, right, bottom, height } = document.getElementById(id).getBoundingClientRect();
        return !height || left < 0 || top < -1 || right > innerWidth || bottom > innerHeight + 1;
      }),
    ids,
  );

async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

for (const [name, text] of Object.entries(BOARDS)) {
  test(`${name}: a phone shows all that a move needs, keys reach every piece, and axe finds nothing`, async (t) => {
    const { page } = await play(t, text, { ...PHONE, colorScheme: name.length % 2 ? "dark" : "light" });
    const playback = (await page.locator("#playback").isVisible()) ? ["animate", "next"] : [];
    assert.deepEqual(await offScreen(page, "aim", "to-rules", "board", "message", "undo", "hint", ...playback), []);
    const overflow = (id) => page.locator(id).evaluate((box) => box.scrollWidth - box.clientWidth + box.scrollHeight - box.clientHeight);
    assert.deepEqual([await overflow("#table"), await overflow("#message")], [0, 0]);
    assert.ok((await page.locator("#table").boundingBox()).height > 300);
    assert.deepEqual(await violations(page), []);
    assert.deepEqual(await unreached(page), []);
  });
}

test("axe finds nothing in the editor, beside a solution or in the report", async (t) => {
  const game = await play(t, BOARDS.mirror);
  for (const button of ["Next", "Edit layout"]) {
    await game.press(button);
    assert.deepEqual(await violations(game.page), []);
  }
  const report = scratch("report.html");
  trefoil("questions", "--radius", "2", "-o", report);
  assert.deepEqual(await violations(await open(t, report)), []);
});

test("arrow keys reach every vertex of a crowd, and every link of generated chains", async (t) => {
  const chains = trefoil("generate", "chain", "--links", "12", "--count", "12", "--seed", "1", "-o", "-");
  const texts = chains.split(/^(?=puzzle = )/m).filter((text) => text.startsWith("puzzle"));
  assert.equal(texts.length, 12);
  for (const text of [crowd(80, 254, 1), ...texts]) assert.deepEqual(await unreached((await play(t, text)).page), []);
});

test("arrow keys work at once, and the focus shows on a lit cell in both schemes", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const game = await play(t, BOARDS.grid, { colorScheme });
    for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await game.page.keyboard.press(key);
    const focused = game.page.locator(".piece:focus-visible");
    assert.equal(await focused.getAttribute("aria-label"), "Row 2, column 2, lit");
    const contrasts = await focused.evaluate((piece) => {
      const luminance = (colour) => {
        const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const cell = luminance(getComputedStyle(document.querySelector(".lit")).fill);
      const rings = [...piece.querySelectorAll(".ring")].map((ring) => getComputedStyle(ring)).filter(({ display }) => display !== "none");
      return rings.map(({ stroke }) => Math.max(cell / luminance(stroke), luminance(stroke) / cell));
    });
    assert.ok(Math.max(...contrasts) > 4.5, String(contrasts));
  }
});

test("keys go on working when the button that had the focus is switched off", async (t) => {
  const game = await play(t, BOARDS.wheel);
  await game.piece("slice 2").click();
  await game.page.locator("#undo").press("Enter");
  await game.page.keyboard.press("y");
  assert.equal(await game.text("counter"), "1 move");
});

test("a cover is whole on a phone, and zooms round its middle to legible names", async (t) => {
  const game = await play(t, crowd(80, 254, 1), PHONE);
  const [table, board] = ["#table", "#board"].map((id) => game.page.locator(id));
  const middle = async (part) => {
    const { x, width } = await part.boundingBox();
    return x + width / 2;
  };
  const whole = await board.boundingBox();
  assert.deepEqual(await offScreen(game.page, "board"), []);
  for (let steps = 0; steps < 3; steps++) await game.tap(game.page.locator("#zoom-in"));
  assert.ok((await game.piece("1").locator(".name").boundingBox()).height >= 14);
  assert.ok(Math.abs((await middle(board)) - (await middle(table))) < 20);
  const [vertex] = (await game.hint()).words.match(/\d+/);
  assert.deepEqual(await offScreen(game.page, "table", "message", "undo"), []);
  await game.tap(game.piece(vertex));
  assert.match(await game.text("message"), /^Choose a neighbour/);
  for (let steps = 0; steps < 12; steps++) {
    await game.page.keyboard.press("n");
    const { x, y } = await game.piece((await game.text("message")).match(/join (\d+)/)[1]).boundingBox();
    const view = await table.boundingBox();
    assert.ok(x > view.x && x < view.x + view.width && y > view.y && y < view.y + view.height);
  }
  for (let steps = 0; steps < 4; steps++) await game.page.keyboard.press("-");
  assert.deepEqual(await board.boundingBox(), whole);
});

test("on a phone, a button far down the page brings its message and the board into view", async (t) => {
  const game = await play(t, BOARDS.lotus, PHONE);
  await game.save("Position");
  assert.deepEqual(await offScreen(game.page, "message"), []);
  await game.press("Edit layout");
  assert.deepEqual(await offScreen(game.page, "board", "message", "finish", "cancel"), []);
  await game.page.getByRole("link", { name: "Rules" }).click();
  assert.deepEqual(await offScreen(game.page, "help"), []);
});

test("a phone on its side shows the board beside the buttons", async (t) => {
  const { page } = await play(t, chain([[1, 2], [1, 3], [1, 4]]), { ...PHONE, viewport: { width: 720, height: 390 } });
  assert.deepEqual(await offScreen(page, "aim", "board", "message", "undo", "hint", "next"), []);
});
