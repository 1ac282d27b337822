/**
 * Saved games in the browser's storage. Every save goes under a new key and is never changed, so
 * no tab can write over another's. hosts/browser_saves.py merges them.
 */

/** @typedef {{key: string, text: string}} Save */
/**
 * With the record, if that has changed, and the keys of the saves that the two make needless.
 * @typedef {Save & {record: Save | null, replaces: string[]}} NewSave
 */

const PREFIX = "klondike-save:";
const THIS_TAB = "klondike-tab";
const FULL = "Not saved: this browser's storage is full.";
const FORBIDDEN = "Not saved: this browser does not allow the page to store anything.";

export class Storage {
  /** @type {string[]} */
  #needless = [];
  /** @type {Save | null} The latest record, until it is written. */
  #record = null;
  #hasAskedToKeep = false;

  /** @returns {Save[]} What this tab held before a reload, then every tab's save, newest first. */
  read() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      const stored = keys.sort().reverse();
      return [
        { key: "this tab", text: sessionStorage.getItem(THIS_TAB) ?? "" },
        ...stored.map((key) => ({ key: key.slice(PREFIX.length), text: localStorage[key] })),
      ].filter(({ text }) => text);
    } catch {
      return []; // the first write will say why
    }
  }

  /**
   * @param {NewSave} save
   * @returns {string | null} What to tell the player, if it could not be saved.
   */
  write({ key, text, record, replaces }) {
    this.#record = record ?? this.#record;
    this.#needless.push(...replaces);
    try {
      sessionStorage.setItem(THIS_TAB, text);
      if (this.#record) localStorage.setItem(PREFIX + this.#record.key, this.#record.text);
      this.#record = null;
      localStorage.setItem(PREFIX + key, text);
      for (const old of this.#needless.splice(0)) localStorage.removeItem(PREFIX + old);
      return null;
    } catch (error) {
      return error instanceof Error && error.name === "QuotaExceededError" ? FULL : FORBIDDEN;
    }
  }

  /** A browser may clear storage that is not persistent. Firefox asks the player, so ask it once. */
  askToKeep() {
    if (this.#hasAskedToKeep) return;
    this.#hasAskedToKeep = true;
    navigator.storage.persist().catch(console.warn);
  }

  /** @param {(save: Save) => void} listener */
  onOtherTab(listener) {
    window.addEventListener("storage", ({ key, newValue: text }) => {
      if (key?.startsWith(PREFIX) && text) listener({ key: key.slice(PREFIX.length), text });
    });
  }
}
