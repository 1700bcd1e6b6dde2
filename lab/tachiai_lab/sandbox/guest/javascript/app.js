// The JavaScript runner. Each decision starts from the memory as this module leaves it.

import { compileFiles, loadMain } from "./modules.js";
import { ask, milliseconds, seeded, seedMathRandom, wellFormed } from "./stand-ins.js";

/** @typedef {import("./modules.js").Compiled} Compiled */

/** @param {string} files */
export function compile(files) {
  return JSON.stringify(compileFiles(JSON.parse(files)));
}

/** @param {string} compiled @param {string} question */
export function decide(compiled, question) {
  const program = JSON.parse(compiled);
  // Freed before an error is described, in case the bot has taken all the rest.
  const reserve = [new ArrayBuffer(1 << 16)];
  try {
    return JSON.stringify(answer(program, JSON.parse(question)));
  } catch (error) {
    reserve.pop();
    return JSON.stringify(raised(error, program));
  }
}

/** @param {Compiled} program @param {any} asked */
function answer(program, asked) {
  const { choose } = loadMain(program);
  if (typeof choose !== "function") {
    const wanted = "export function choose(view, legalActions, context)";
    return { fault: ["raised", `It exports no function choose. Define one: ${wanted}.`] };
  }
  if (asked === null) return {};
  seedMathRandom(`${asked.seed}:shared`);
  const actions = choose(asked.view, asked.legal_actions, contextOf(asked));
  if (actions instanceof Promise) {
    return { fault: ["illegal_action", "It returned a promise. choose cannot be async."] };
  }
  return { actions: actions ?? null };
}

/** @param {any} asked */
function contextOf(asked) {
  const random = seeded(asked.seed);
  /** @type {object[] | undefined} */
  let events;
  return {
    random,
    match: asked.match,
    secondsLeft: asked.seconds - milliseconds() / 1000,
    get events() {
      events ??= JSON.parse(ask("events"));
      return events;
    },
    /** @param {unknown[]} choices @param {number} deals */
    playouts(choices, deals) {
      const seed = `${random()}${random()}`;
      const reply = JSON.parse(ask("playouts", JSON.stringify({ choices, deals, seed })));
      if (reply.error) throw new Error(`playouts: ${reply.error}`);
      return reply.scores;
    },
  };
}

/** The stack has only the bot's own frames. @param {any} error @param {Compiled} program */
function raised(error, { files }) {
  const frames = [...String(error?.stack).matchAll(/at (.*) \(<input>:(\d+)/g)].flatMap((found) => {
    const file = files.findLast((it) => it.line <= Number(found[2]));
    const place = file && `${file.name}, line ${Number(found[2]) - file.line + 1}`;
    return place && found[1] !== "<eval>" ? [{ name: found[1], place }] : [];
  });
  // With no memory for an error, the engine throws null.
  const message = wellFormed(String(error ?? "InternalError: out of memory").slice(0, 300));
  const where = frames.length ? ` (${frames[0].place})` : "";
  const advice = message.endsWith("out of memory")
    ? ". It used all its memory. Keep less in it."
    : "";
  const stack = [message, ...frames.map(({ name, place }) => `    at ${name} (${place})`)];
  return { fault: ["raised", `It raised ${message}${where}${advice}`, stack.join("\n")] };
}
