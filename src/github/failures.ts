/** The parts of Octokit's `RequestError` that we read. */
interface RequestFailure extends Error {
  readonly status: number;
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

const FIRST_BACKOFF_MS = 500;
/** GitHub's advice for a secondary limit that names no time. */
const FIRST_RATE_LIMIT_WAIT_MS = 60_000;

function isRequestFailure(failure: unknown): failure is RequestFailure {
  return failure instanceof Error && 'status' in failure && typeof failure.status === 'number';
}

/** A secondary limit may come with neither header. Only GitHub's message then tells it from a missing permission. */
function isRateLimit({ status, message, response }: RequestFailure): boolean {
  const { 'retry-after': retryAfter, 'x-ratelimit-remaining': remaining } = response?.headers ?? {};
  return (
    status === 429 || (status === 403 && (retryAfter !== undefined || remaining === '0' || /rate limit/i.test(message)))
  );
}

/**
 * Which kind of token was refused for what it may not do. A token cannot be asked for its permissions, so a failed request
 * is how we learn of them. Undefined for any other failure, such as the 403 of an archived repository.
 */
export function refusedToken(failure: unknown): 'app' | 'personal' | undefined {
  if (!isRequestFailure(failure) || failure.status !== 403 || isRateLimit(failure)) return undefined;
  if (/not accessible by integration/i.test(failure.message)) return 'app';
  return /not accessible by personal access token|via a GitHub App/i.test(failure.message) ? 'personal' : undefined;
}

/** The answer was lost or says nothing, so GitHub may well have done what was asked. */
export function isInconclusive(failure: unknown): boolean {
  return isRequestFailure(failure) && failure.status >= 500;
}

/** How long to wait before the next try, or undefined when trying again cannot help. */
export function retryDelayMs(failure: unknown, earlierRetries: number): number | undefined {
  if (!isRequestFailure(failure) || !(isRateLimit(failure) || isInconclusive(failure))) return undefined;
  const headers = failure.response?.headers ?? {};
  const retryAfter = Number(headers['retry-after']);
  if (retryAfter >= 0) return retryAfter * 1000;
  if (isInconclusive(failure)) return FIRST_BACKOFF_MS * 2 ** earlierRetries;
  const reset = headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) : NaN;
  return reset >= 0 ? Math.max(0, (reset + 1) * 1000 - Date.now()) : FIRST_RATE_LIMIT_WAIT_MS * 2 ** earlierRetries;
}
