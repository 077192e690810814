/** What the panels of "Try it" share: the latest answer, and the curl command for it. */

import { ApiError, urlOf } from "../api.js";
import { copyBox } from "../ui/controls.js";

import { redraw } from "../ui/shell.js";

/**
 * The outcome of the latest of a series of requests. Earlier ones that answer late are ignored.
 * @template Reply
 */
export class LatestCall {
  /** @type {Reply | undefined} */
  reply;
  /** @type {import("../ui/controls.js").Failure | undefined} */
  failure;
  #count = 0;

  /** @param {() => Promise<Reply>} send */
  async run(send) {
    const number = ++this.#count;
    try {
      const reply = await send();
      if (number !== this.#count) return;
      this.reply = reply;
      this.failure = undefined;
    } catch (error) {
      if (number !== this.#count) return;
      const isRefused = error instanceof ApiError && [400, 413, 422].includes(error.status);
      this.reply = undefined;
      this.failure = { error, retry: isRefused ? undefined : () => this.run(send) };
    }
    redraw();
  }
}

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {string} path
 * @param {string} flag how curl is to send the data
 * @param {string} data
 */
export function curlCommand(path, flag, data) {
  const command = `curl ${flag} ${shellQuoted(data)} ${shellQuoted(urlOf(path))}`;
  return copyBox("The same with curl", command);
}
