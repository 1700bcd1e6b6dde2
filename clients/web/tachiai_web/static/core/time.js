// Waiting that ends when its screen does, and tasks that wait their turn.

/** With `Infinity`, only the signal ends it. */
export function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = seconds < Infinity && setTimeout(() => {
      signal.removeEventListener("abort", stop);
      resolve();
    }, seconds * 1000);
    signal.addEventListener("abort", stop, { once: true });
  });
}

/** Aborts when either does, as `AbortSignal.any` would from Safari 17.4. Until then, it listens. */
export function either(one, other) {
  const joined = new AbortController();
  for (const signal of [one, other]) {
    const abort = () => joined.abort(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { signal: joined.signal });
  }
  return joined.signal;
}

export function every(seconds, signal, task) {
  signal.throwIfAborted();
  const timer = setInterval(task, seconds * 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** As `every`, but never in a hidden tab, and at once when that is shown. */
export function everyWhileShown(seconds, signal, task) {
  const attempt = () => document.hidden || task();
  every(seconds, signal, attempt);
  document.addEventListener("visibilitychange", attempt, { signal });
}

/** Seconds on a clock that nobody can set. */
export function now() {
  return performance.now() / 1000;
}

/**
 * Gives a function that starts each task once the earlier ones have ended, well or badly. So the
 * outcome of the last one stands, however slow the line.
 * @returns {(task: () => Promise<unknown>) => Promise<unknown>}
 */
export function oneAtATime() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const outcome = last.then(task);
    last = outcome.catch(() => {});
    return outcome;
  };
}
