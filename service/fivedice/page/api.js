/**
 * Asks the service. A view asks for whatever it needs each time that it is drawn, and gets the
 * answer so far. A new question is sent, and is sent again until it is answered. One that is no
 * longer asked is dropped. So a reply can only ever be shown beside the state that it is about.
 */

/** @import { paths, ProblemDetails } from "contract" */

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
/**
 * Neither property is set while a reply may still come in good time.
 * @typedef {object} Trouble
 * @property {ProblemDetails} [refusal] the service's final no
 * @property {string} [delay] why the reply is late, as a sentence
 */
/**
 * @template T
 * @typedef {Trouble & { reply?: T }} Answer
 */

export const OFFLINE = "Waiting for the connection.";
const SLOW = "Waiting for the service to answer.";
const BUILDING = "The service is working out these rules.";

const PATIENCE_MS = 1500;
const FIRST_TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;

/** @type {Map<string, Question>} */
let questions = new Map();
/** @type {Map<string, Question>} */
let earlier = new Map();
let onAnswer = () => {};
let isOffline = false;

/**
 * Runs code that asks questions, and drops every question that it no longer asks.
 * @param {() => void} run
 * @param {() => void} again called whenever an answer changes
 */
export function asking(run, again) {
  [earlier, questions, onAnswer] = [questions, new Map(), again];
  run();
  for (const [key, question] of earlier) if (!questions.has(key)) question.drop();
}

/** Whether every question has its reply or its refusal. */
export const isAnswered = () =>
  [...questions.values()].every(({ answer }) => "reply" in answer || answer.refusal);

/**
 * Sends JSON to an operation. The contract gives the types of the body and the reply.
 * @template {keyof paths} Path
 * @param {Path} path
 * @param {Body<Path>} body
 * @returns {Answer<Reply<Path>>}
 */
export function ask(path, body) {
  const headers = { "Content-Type": "application/json" };
  return askFor(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * Like `ask`, for a request that needs a solved table. While that is built, the service holds the
 * request and says nothing. It shows in that the reply is late although other requests are answered.
 * @template {keyof paths} Path
 * @param {Path} path
 * @param {Body<Path>} body
 * @returns {Answer<Reply<Path>>}
 */
export function askSolver(path, body) {
  const answer = ask(path, body);
  return answer.delay === SLOW && askFor("/healthz").reply ? { delay: BUILDING } : answer;
}

/**
 * Like `ask`, for any request. A reply in plain text is given as a string.
 * @template T
 * @param {string} path
 * @param {RequestInit} [init]
 * @param {unknown} [version] tells one body from another, if they are not texts
 * @returns {Answer<T>}
 */
export function askFor(path, init = {}, version = init.body) {
  const key = `${path} ${version}`;
  const question = questions.get(key) ?? earlier.get(key) ?? new Question(path, init);
  questions.set(key, question);
  return /** @type {Answer<T>} */ (question.answer);
}

/** @param {string} path such as "/v1/hands", which is relative to the page's prefix */
export const urlOf = (path) => new URL(`.${path}`, document.baseURI).href;

/**
 * A problem's message, without the sentences that send a programmer to another route.
 * @param {ProblemDetails} problem
 */
export function reasonOf({ detail, title }) {
  const sentences = detail.split(/(?<=\.) /);
  return sentences.filter((text) => !/\/(v1|problems)\//.test(text)).join(" ") || `${title}.`;
}

class Question {
  /** @type {Answer<unknown>} */
  answer = { delay: isOffline ? OFFLINE : undefined };
  #attempt = new AbortController();
  #timer = 0;
  #timeoutMs = FIRST_TIMEOUT_MS;
  #pauseMs = 250;

  /**
   * @param {string} path
   * @param {RequestInit} init
   */
  constructor(path, init) {
    this.url = urlOf(path);
    this.init = init;
    this.send();
  }

  drop() {
    this.#attempt.abort();
    clearTimeout(this.#timer);
  }

  async send() {
    this.drop();
    this.#attempt = new AbortController();
    const dropped = this.#attempt.signal;
    const timeout = AbortSignal.timeout(this.#timeoutMs);
    this.#timer = setTimeout(() => {
      const { delay = OFFLINE } = this.answer;
      this.#tell({ delay: delay === OFFLINE ? SLOW : delay });
    }, PATIENCE_MS);
    const signal = AbortSignal.any([dropped, timeout]);
    const outcome = await fetchOnce(this.url, { ...this.init, signal }).catch(() => undefined);
    if (dropped.aborted) return;
    clearTimeout(this.#timer);
    // A lost request and a long computation look alike, so each attempt is given more time.
    if (timeout.aborted) this.#timeoutMs *= 2;
    else isOffline = !outcome;
    const { retryAfterMs, ...answer } = outcome ?? { delay: isOffline ? OFFLINE : SLOW };
    if (answer.delay) {
      this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
      this.#timer = setTimeout(() => this.send(), retryAfterMs || this.#pauseMs);
    }
    this.#tell(answer);
  }

  /** @param {Answer<unknown>} answer */
  #tell(answer) {
    this.answer = answer;
    onAnswer();
  }
}

/**
 * It throws if nothing answers, or something other than the service, such as a hotel's login page.
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<Answer<unknown> & { retryAfterMs?: number }>}
 */
async function fetchOnce(url, init) {
  const response = await fetch(url, init);
  const { ok, status, headers } = response;
  const type = headers.get("Content-Type") ?? "";
  if (ok)
    return { reply: await (type.startsWith("text/plain") ? response.text() : response.json()) };
  if (type !== "application/problem+json") {
    return { delay: `The service is not available (status ${status}).` };
  }
  const problem = await response.json();
  if (status < 500 && status !== 408 && status !== 429) return { refusal: problem };
  const retryAfterMs = 1000 * Number(headers.get("Retry-After"));
  return { delay: problem.building ? BUILDING : reasonOf(problem), retryAfterMs };
}

addEventListener("online", () => {
  isOffline = false;
  for (const question of questions.values()) if (question.answer.delay) question.send();
});
