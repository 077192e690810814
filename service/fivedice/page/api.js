/** Calls the service. Paths are relative to the page, so they work under any prefix. */

/** @import { paths, ProblemDetails, Ruleset } from "contract" */

/**
 * @template {keyof paths} Path
 * @typedef {paths[Path] extends { post: { requestBody: { content: Json<infer T> } } }
 *   ? T : never} Body
 */
/**
 * @template {keyof paths} Path
 * @typedef {paths[Path] extends { post: { responses: { 200: { content: Json<infer T> } } } }
 *   ? T : never} Reply
 */
/**
 * @template T
 * @typedef {{ "application/json": T }} Json
 */

const TIMEOUT_MS = 15_000;
// The service holds a request for up to two minutes while it builds a table.
const TABLE_TIMEOUT_MS = 130_000;
// The service asks for a longer pause than this only after a build has failed.
const LONGEST_PAUSE_MS = 10_000;

/** A request that failed. Its message is written for people. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {Response} [response] absent if the service did not answer
   * @param {ProblemDetails} [problem]
   */
  constructor(message, response, problem) {
    super(message);
    this.status = response?.status ?? 0;
    this.type = problem?.type ?? "";
    this.retryAfterMs = 1000 * Number(response?.headers.get("Retry-After") ?? 0);
  }
}

/** @param {string} path such as "/v1/hands" */
export const urlOf = (path) => new URL(`.${path}`, document.baseURI).href;

/**
 * The text of a successful reply. Anything else throws an ApiError.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  let response;
  let text;
  try {
    response = await fetch(urlOf(path), { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
    text = await response.text();
  } catch {
    throw new ApiError("The service did not answer. Check your connection.");
  }
  if (response.ok) return text;
  if (response.headers.get("Content-Type") !== "application/problem+json") {
    throw new ApiError(`The service is not available (status ${response.status}).`, response);
  }
  const problem = JSON.parse(text);
  throw new ApiError(problem.detail, response, problem);
}

/**
 * Like `request`, for a reply in JSON.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function requestJson(path, init) {
  const text = await request(path, init);
  try {
    return JSON.parse(text);
  } catch {
    throw new ApiError("Something answered, but not the service. Check your connection.");
  }
}

/**
 * Sends JSON to an operation. The contract gives the types of the body and the reply.
 * @template {keyof paths} Path
 * @param {Path} path
 * @param {Body<Path>} body
 * @param {RequestInit} [init]
 * @returns {Promise<Reply<Path>>}
 */
export async function post(path, body, init) {
  const headers = { "Content-Type": "application/json" };
  return requestJson(path, { method: "POST", headers, body: JSON.stringify(body), ...init });
}

/**
 * Like `post`, for an operation that needs a solved table. While the table is being built, it
 * asks again as often as `Retry-After` says.
 * @template {keyof paths} Path
 * @param {Path} path
 * @param {Body<Path>} body
 * @param {AbortSignal} cancelled
 * @returns {Promise<Reply<Path>>}
 */
export async function postWhenSolved(path, body, cancelled) {
  for (;;) {
    const signal = AbortSignal.any([cancelled, AbortSignal.timeout(TABLE_TIMEOUT_MS)]);
    try {
      return await post(path, body, { signal });
    } catch (error) {
      const pause = error instanceof ApiError && error.status === 503 ? error.retryAfterMs : 0;
      if (!pause || pause > LONGEST_PAUSE_MS) throw error;
      await sleep(pause);
    }
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Whether a request is still unanswered after as long as people wait without wondering why.
 * @param {Promise<unknown>} reply
 */
export function isSlow(reply) {
  const settled = Promise.allSettled([reply]).then(() => false);
  return Promise.race([settled, sleep(1500).then(() => true)]);
}

/** @type {Ruleset[] | undefined} */
let rulesets;

/** The rulesets of the service, which are fetched once. */
export async function listRulesets() {
  rulesets ??= /** @type {Ruleset[]} */ ((await requestJson("/v1/rulesets")).rulesets);
  return rulesets;
}
