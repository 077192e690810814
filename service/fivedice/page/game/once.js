/** Makes a quick double tap one move, even when the service answers between the two taps. */

import { redraw } from "../ui/shell.js";

const DOUBLE_TAP_MS = 400;

/** The controls that were used a moment ago. */
const resting = new Set();

/**
 * Disables a control for a moment.
 * @param {string} control
 */
export function rest(control) {
  resting.add(control);
  setTimeout(() => {
    resting.delete(control);
    redraw();
  }, DOUBLE_TAP_MS);
}

/**
 * The action of a control, or false while it is too soon to use that control again.
 * @param {string} control
 * @param {(() => unknown) | false | undefined} action
 */
export function once(control, action) {
  if (!action || resting.has(control)) return false;
  return () => {
    rest(control);
    action();
  };
}
