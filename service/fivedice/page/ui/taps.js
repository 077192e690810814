/**
 * Every tap and key passes here first. A tap changes the page at once, so the second half of a
 * double tap would land on whatever has moved under it, and is dropped. Controls that are meant to
 * be used in quick succession say so, by sharing a name in `data-repeats`.
 *
 * A key that a control names in `aria-keyshortcuts` counts as a tap on it.
 */

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 24;

/** @type {{ time: number, x: number, y: number, group?: string } | undefined} */
let last;
let lastKey = "";

/**
 * @param {Event} event
 * @param {Element} control
 * @param {number[]} [place] absent for a key, since the same key is the same place
 */
function isSecondTap({ timeStamp: time }, control, [x, y] = [-1000, -1000]) {
  const group = control.closest("[data-repeats]")?.getAttribute("data-repeats") ?? undefined;
  const isSecond =
    last &&
    time - last.time < DOUBLE_TAP_MS &&
    Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX &&
    !(group && group === last.group);
  if (!isSecond) last = { time, x, y, group };
  return isSecond;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted || !(event.target instanceof Element)) return;
  const place = event.detail ? [event.clientX, event.clientY] : undefined;
  if (!isSecondTap(event, event.target, place)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, target, repeat } = event;
  if (key !== lastKey) last = undefined;
  lastKey = key;
  const isTyping = target instanceof Element && target.matches("input, textarea, select");
  if (repeat && key === "Enter") event.preventDefault();
  if (repeat || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const area = document.querySelector("dialog[open]") ?? document;
  const named = area.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  const control = [...named].find((element) => element.getClientRects().length);
  if (control instanceof HTMLElement && !isSecondTap(event, control)) control.click();
}

addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });
