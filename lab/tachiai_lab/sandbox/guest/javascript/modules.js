// Turns a program's modules into one script, since the engine can load none once it is built.
// Every line stays where it was, so that a stack trace can name the bot's own file and line.

import { parse } from "acorn";

/**
 * @typedef {object} Compiled
 * @property {string} script Evaluates to a function for each file.
 * @property {{name: string, line: number}[]} files Each with its first line in the script.
 * @typedef {Record<string, unknown>} Exports
 * @typedef {Record<string, () => unknown>} Getters
 */

const quoted = JSON.stringify;

/** @param {Record<string, string>} texts @returns {Compiled} */
export function compileFiles(texts) {
  let line = 1;
  const files = [];
  const functions = [];
  for (const [name, text] of Object.entries(texts)) {
    const source = `function ($$module) { ${bodyOf(name, text)}\n},\n`;
    files.push({ name, line });
    functions.push(source);
    line += source.split(/[\n\u2028\u2029]/).length - 1;
  }
  return { script: `[${functions.join("")}]`, files };
}

/** Runs the main file, and returns what it exports. @param {Compiled} compiled */
export function loadMain({ script, files }) {
  // biome-ignore lint/security/noGlobalEval: Running the bot is this runner's purpose.
  const functions = globalThis.eval(script);
  /** @type {Map<string, Exports>} */
  const loaded = new Map();

  /** @param {string} name @returns {Exports} */
  function load(name) {
    const known = loaded.get(name);
    if (known) return known;
    const place = files.findIndex((file) => file.name === name);
    if (place < 0) throw new Error(`Cannot import ${name}: the bot has no such file.`);
    const exports = Object.create(null);
    const scope = Object.create(null);
    loaded.set(name, exports);
    /** @param {string} path */
    const from = (path) => load(resolve(path, name));
    functions[place]({
      scope,
      /** @param {Getters} getters */
      give: (getters) => define(exports, getters),
      /** @param {string} path @param {Record<string, string | null>} names */
      take: (path, names) => define(scope, linked(from(path), names)),
      /** @param {string} path @param {Record<string, string | null> | null} names */
      pass: (path, names) => define(exports, linked(from(path), names ?? allOf(from(path)))),
    });
    return exports;
  }
  return load("main.js");
}

/** A file that cannot be parsed throws when it is imported. @param {string} name @param {string} text */
function bodyOf(name, text) {
  const giving = (/** @type {string} */ value) =>
    `const value = ${value}; $$module.give({default: () => value});`;
  if (name.endsWith(".json")) return giving(`JSON.parse(${quoted(text)})`);
  if (!/\.m?js$/.test(name)) return giving(quoted(text));
  try {
    return withoutImports(text.replace(/^#!/, "//"));
  } catch (error) {
    const { message, loc } = /** @type {SyntaxError & {loc?: {line: number}}} */ (error);
    const problem = quoted(message.replace(/ \(\d+:\d+\)$/, ""));
    return `${"\n".repeat((loc?.line ?? 1) - 1)}throw new SyntaxError(${problem});`;
  }
}

/** @param {string} text */
function withoutImports(text) {
  /** @type {string[]} */
  const getters = [];
  const links = [];
  const parts = [];
  let done = 0;
  const give = (/** @type {string} */ name, /** @type {string} */ local) =>
    getters.push(`${quoted(name)}: () => ${local}`);
  for (const node of parse(text, { ecmaVersion: "latest", sourceType: "module" }).body) {
    let [end, replacement] = [node.end, ";"];
    if (node.type === "ImportDeclaration") {
      const names = node.specifiers.map((it) => [it.local.name, importedBy(it)]);
      links.push(link("take", node.source, names));
    } else if (node.type === "ExportAllDeclaration") {
      links.push(link("pass", node.source, node.exported && [[nameOf(node.exported), null]]));
    } else if (node.type === "ExportNamedDeclaration") {
      const names = node.specifiers.map((it) => [nameOf(it.exported), nameOf(it.local)]);
      if (node.source) links.push(link("pass", node.source, names));
      else for (const [name, local] of names) give(name, local);
      for (const name of declaredBy(node.declaration)) give(name, name);
      end = node.declaration?.start ?? end;
    } else if (node.type === "ExportDefaultDeclaration") {
      const [name] = declaredBy(node.declaration);
      give("default", name ?? "$$default");
      end = text.indexOf("default", node.start) + "default".length;
      if (!name) replacement = ";const $$default =";
    } else continue;
    const blanked = text.slice(node.start, end).replace(/.+/g, "");
    parts.push(text.slice(done, node.start), replacement, blanked, text.slice(end, node.end), ";");
    done = node.end;
  }
  const head = `"use strict"; $$module.give({${getters}}); ${links.join("")}`;
  const run = `(function () { ${head} ${parts.join("")}${text.slice(done)}\n})();`;
  // Imports stay live through `with`, which would slow down a file that has none.
  return links.length ? `with ($$module.scope) ${run}` : run;
}

/**
 * @param {string} method
 * @param {import("acorn").Literal} source
 * @param {(string | null)[][] | null | undefined} names
 */
function link(method, source, names) {
  const listed = names ? Object.fromEntries(names) : null;
  return `$$module.${method}(${quoted(source.value)}, ${quoted(listed)});`;
}

/** Returns null for the whole module. @param {import("acorn").ImportDeclaration["specifiers"][0]} it */
function importedBy(it) {
  if (it.type === "ImportSpecifier") return nameOf(it.imported);
  return it.type === "ImportDefaultSpecifier" ? "default" : null;
}

/** @param {import("acorn").Identifier | import("acorn").Literal} node */
function nameOf(node) {
  return node.type === "Identifier" ? node.name : String(node.value);
}

/** Lists the names that a declaration or its pattern binds. @param {any} node @returns {string[]} */
function declaredBy(node) {
  if (!node?.type.endsWith("Declaration")) return [];
  /** @param {any} it @returns {string[]} */
  const bound = (it) => {
    if (it?.type === "Identifier") return [it.name];
    const inner = it?.declarations ?? it?.properties ?? it?.elements;
    if (inner) return inner.flatMap(bound);
    return it ? bound(it.id ?? it.value ?? it.left ?? it.argument) : [];
  };
  return bound(node);
}

/** @param {string} path @param {string} importer */
function resolve(path, importer) {
  if (!path.startsWith(".")) {
    throw new Error(`Cannot import ${path}: the sandbox has no packages, files or network.`);
  }
  const parts = importer.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** @param {Exports} module @param {Record<string, string | null>} names @returns {Getters} */
function linked(module, names) {
  const getters = Object.entries(names).map(([local, name]) => {
    if (name !== null && !(name in module)) throw new SyntaxError(`Nothing exports ${name}.`);
    return [local, () => (name === null ? module : module[name])];
  });
  return Object.fromEntries(getters);
}

/** @param {Exports} module */
function allOf(module) {
  const names = Object.keys(module).filter((name) => name !== "default");
  return Object.fromEntries(names.map((name) => [name, name]));
}

/** The first definition of a name stands. @param {Exports} target @param {Getters} getters */
function define(target, getters) {
  for (const [name, get] of Object.entries(getters)) {
    if (!(name in target)) Object.defineProperty(target, name, { get, enumerable: true });
  }
}
