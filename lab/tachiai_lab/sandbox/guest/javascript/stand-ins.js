// Stands in for the clock, chance and output, whose real functions would only trap.

/** @type {any} */
const global = globalThis;

/** The one way out of the sandbox. @param {string} service */
export const ask = (service, text = "") => /** @type {string} */ (global.ask(service, text));

export const milliseconds = () => Number(ask("clock")) / 1e6;

/** Returns a function like `Math.random`. It is Chris Doty-Humphrey's sfc32. @param {string} seed */
export function seeded(seed) {
  let [a, b, c, count] = [0, 0, 0, 1];
  const next = () => {
    const sum = (a + b + count++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (const letter of seed.padEnd(seed.length + 12)) {
    c ^= letter.charCodeAt(0);
    next();
  }
  return next;
}

let shared = seeded("0");

/** @param {string} seed */
export function seedMathRandom(seed) {
  shared = seeded(seed);
}

/** @param {unknown} value */
function shown(value) {
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, it) =>
      it instanceof Map || it instanceof Set ? [...it] : it,
    );
  } catch {
    return String(value);
  }
}

/** Replaces each lone surrogate, which could not leave the sandbox. @param {any} text */
export const wellFormed = (text) => /** @type {string} */ (text.toWellFormed());

/** @param {unknown[]} values */
const print = (...values) => void ask("print", wellFormed(`${values.map(shown).join(" ")}\n`));

function sleep() {
  throw new Error("A bot cannot wait in the sandbox, whose clock counts only work.");
}

const now = () => Math.floor(milliseconds());

Math.random = () => shared();
Date.now = now;
global.Date = new Proxy(Date, {
  construct: (real, values, target) =>
    Reflect.construct(real, values.length ? values : [now()], target),
  apply: (real) => String(new real(now())),
});
global.performance = { now: milliseconds };
global.console = { log: print, info: print, debug: print, warn: print, error: print };
global.structuredClone = (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value));
global.setTimeout = global.setInterval = sleep;
