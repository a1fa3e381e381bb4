/** Keeping a game in the browser. Tabs of one poster share its marks and its undo, and so follow each other. */

/** @import { Game } from "./game.js" */

/** Part of the key, so that a page never writes over progress of a format that it cannot read. */
const FORMAT = 1;

export class Store {
  /** @param {Game} game @param {string} name Which puzzle of which poster it is. */
  constructor(game, name) {
    this.game = game;
    this.key = `etchlink play ${FORMAT} ${name}`;
    /** What this tab last read or wrote. @type {string | null} */
    this.known = null;
  }

  /** Take up what another tab has saved since, and return whether there was any. */
  load() {
    try {
      // Until this poster has progress of its own, it starts from what a page of 0.2.0 kept, and leaves that as it is.
      const text = localStorage.getItem(this.key) ?? localStorage.getItem(`etchlink ${this.game.puzzle.id}`);
      if (text === null || text === this.known) return false;
      this.known = text;
      this.game.resume(JSON.parse(text));
      return true;
    } catch {
      return false; // The browser refuses storage, or what it has cannot be read.
    }
  }

  save() {
    const text = JSON.stringify(this.game.progress());
    try {
      localStorage.setItem(this.key, text);
      this.known = text;
    } catch {
      // A browser may refuse storage to a local file. The game goes on without it.
    }
  }
}
