/** What this browser's user chose last, which is how the next game starts. */

import { read, write } from "./storage.js";

const DEFAULTS = { hints: true, winBar: true, eachThrow: false };

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...Object(read("preferences")) });

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} value
 */
export function setPreference(name, value) {
  write("preferences", { ...preferences(), [name]: value });
}
