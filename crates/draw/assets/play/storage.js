// @ts-check
// Keeps the player's work in the browser, under the text of its puzzle.

import { byId } from "./dom.js";

/** @import { Work } from "./work.js" */

/** Begins every key. Its number is the version of what is stored. */
const STORE_PREFIX = "trefoil game 1\n";

export class Store {
  /**
   * @param {string} puzzle the text of its instance file
   * @param {Work} work
   * @param {() => void} changed is called when another tab has changed the work
   */
  constructor(puzzle, work, changed) {
    this.key = STORE_PREFIX + puzzle;
    this.work = work;
    /** @type {string | null} What the store held when it was last read or written. */
    this.text = null;
    this.isFailing = false;
    this.load();
    for (const name of ["storage", "pageshow"]) addEventListener(name, () => this.load() && changed());
    addEventListener("beforeunload", (event) => this.isFailing && work.acts.length && event.preventDefault());
  }

  /** @returns {boolean} whether the work has changed */
  load() {
    const text = this.attempt(() => localStorage.getItem(this.key));
    if (!text || text === this.text) return false;
    this.text = text;
    try {
      this.work.restore(JSON.parse(text));
      return true;
    } catch {
      return false;
    }
  }

  save() {
    const text = JSON.stringify({ acts: this.work.acts, done: this.work.done });
    this.isFailing = false;
    this.attempt(() => {
      localStorage.setItem(this.key, text);
      this.text = text;
    });
  }

  /**
   * A browser's store can be turned off, or full. The page says whether it works.
   * @template T
   * @param {() => T} access
   * @returns {T | null}
   */
  attempt(access) {
    try {
      return access();
    } catch {
      this.isFailing = true;
      return null;
    } finally {
      /** @type {HTMLElement} */ (byId("kept")).textContent = this.isFailing
        ? "This browser cannot keep your game, so save the position before you leave."
        : "This browser keeps your game when you leave.";
    }
  }
}
