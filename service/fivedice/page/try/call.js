/** The curl command that does what a panel of "Try it" does. */

import { urlOf } from "../api.js";
import { copyBox } from "../ui/controls.js";

/** A phone must not capitalise or correct text in which every letter counts. */
export const VERBATIM = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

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
