/** JSON values that outlive the tab, if the browser allows it, and otherwise last as long. */

const PREFIX = "fivedice.";

/**
 * What the browser refused to store, because its storage is full or switched off.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

/**
 * @param {string} key
 * @returns {unknown} null if there is no such value, or it is not JSON
 */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  if (keys().includes(key)) localStorage.removeItem(PREFIX + key);
}

export function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
