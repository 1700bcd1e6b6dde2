// Waiting that ends when its screen does.

export function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", stop);
      resolve();
    }, seconds * 1000);
    signal.addEventListener("abort", stop, { once: true });
  });
}

export function every(seconds, signal, task) {
  signal.throwIfAborted();
  const timer = setInterval(task, seconds * 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Seconds on a clock that nobody can set. */
export function now() {
  return performance.now() / 1000;
}
