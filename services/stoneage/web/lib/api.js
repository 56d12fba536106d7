const TIMEOUT_MS = 30_000;
const LONGEST_RETRY_MS = 4000;

/** A problem document, or `offline` with status 0 when no answer came. */
export class Problem extends Error {
  /** @param {{status: number, code?: string, detail?: string}} problem */
  constructor({ status, code, detail }) {
    super(detail ?? code);
    this.status = status;
    this.code = code ?? "unknown";
  }

  /** Whether the same request may yet succeed. */
  get passing() {
    return [0, 202, 429, 502, 503, 504].includes(this.status);
  }
}

/** @typedef {{token?: string | null, body?: unknown, method?: string}} Options */

/** @param {string} path below /v1/ @param {Options} options @returns {Promise<any>} */
export async function call(path, { token, body, method = body ? "POST" : "GET" } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const request = { method, headers, body: body ? JSON.stringify(body) : null };
  let response;
  try {
    response = await fetch(`v1/${path}`, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
  } catch {
    throw new Problem({ status: 0, code: "offline" });
  }
  const answer = await response.json().catch(() => null);
  if (!answer) throw new Problem({ status: response.ok ? 0 : response.status, code: "offline" });
  if (response.ok && response.status !== 202) return answer;
  throw new Problem({ ...answer, status: response.status });
}

/**
 * Repeats a request until it has an outcome. Only for requests that are safe to repeat.
 * @param {string} path @param {Options} options @param {AbortSignal} [signal]
 */
export async function insist(path, options = {}, signal = undefined) {
  for (let failures = 0; ; failures++) {
    try {
      return await call(path, options);
    } catch (error) {
      if (!(error instanceof Problem && error.passing) || signal?.aborted) throw error;
    }
    await new Promise((resume) => setTimeout(resume, backoff(failures)));
  }
}

/** Spread out, so that a restarted server does not meet every page at once. @param {number} failures */
export function backoff(failures) {
  return Math.min(LONGEST_RETRY_MS, 300 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Anything but a problem is a fault of the page, and stays loud. @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}
