/** What this browser's user has switched on and off, for every game. */

import { read, write } from "./storage.js";

const DEFAULTS = { hints: true, winBar: true, eachThrow: false };

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...Object(read("preferences")) };

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} value
 */
export function setPreference(name, value) {
  preferences[name] = value;
  write("preferences", preferences);
}
