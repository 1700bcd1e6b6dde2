// Prints each feature of the given scripts and style sheets that one of our oldest browsers lacks,
// according to MDN's browser-compat-data.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as css from "css-tree";
import ts from "typescript";

const OLDEST = { safari_ios: 16.0, safari: 16.0, chrome: 111, firefox: 121 };

/** @typedef {(place: string, ...feature: string[]) => void} Use */
/** @type {Record<string, any>} */
const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string[]} feature */
function find(feature) {
  return feature.reduce(
    (data, name) => (data && Object.hasOwn(data, name) ? data[name] : null),
    MDN,
  );
}

/** @param {string[]} feature */
function isLacking(feature) {
  const support = find(feature)?.__compat?.support;
  return Object.entries(support ? OLDEST : {}).some(
    ([browser, oldest]) =>
      ![support[browser]].flat().some((it) => {
        const since = Number.parseFloat(String(it.version_added).replace("≤", ""));
        const isGone = Number.parseFloat(it.version_removed) <= oldest;
        return since <= oldest && !isGone && !it.flags && !it.prefix && !it.alternative_name;
      }),
  );
}

/**
 * Returns the features of that name, at any depth under `parent`, the shallowest first.
 * @param {string[]} parent
 * @param {string} name
 * @returns {string[][]}
 */
function named(parent, name) {
  return Object.keys(find(parent))
    .filter((key) => key !== "__compat")
    .flatMap((key) => (key === name ? [[...parent, key]] : named([...parent, key], name)))
    .sort((a, b) => a.length - b.length);
}

/**
 * @param {string} file
 * @param {Use} use
 */
function readStyles(file, use) {
  const sheet = css.parse(readFileSync(file, "utf8"), {
    positions: true,
    parseCustomProperty: true,
  });
  css.walk(sheet, function (node) {
    const place = `${file}:${node.loc?.start.line}`;
    const property = this.declaration?.property ?? "";
    const isBlock = node.type === "Rule" || node.type === "Atrule";
    // A nested rule that css-tree cannot read stays raw.
    if ((isBlock && this.rule) || (node.type === "Raw" && node.value.includes("{"))) {
      use(place, "css", "selectors", "nesting");
    }
    if (node.type === "Declaration") use(place, "css", "properties", node.property);
    if (node.type === "Identifier") use(place, "css", "properties", property, node.name);
    if (node.type === "Function") use(place, ...(named(["css", "types"], node.name)[0] ?? []));
    if (node.type === "Dimension") use(place, "css", "types", "length", node.unit);
    if (node.type === "Atrule") use(place, "css", "at-rules", node.name);
    if (node.type === "Feature") use(place, "css", "at-rules", "media", node.name);
    if (node.type === "FeatureRange") use(place, "css", "at-rules", "media", "range_syntax");
    if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
      use(place, "css", "selectors", node.name);
    }
  });
}

/**
 * @param {string[]} files
 * @param {Use} use
 */
function readScripts(files, use) {
  const options = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();

  /** @type {(node: ts.Node, file: ts.SourceFile) => void} */
  const visit = (node, file) => {
    const place = `${file.fileName}:${file.getLineAndCharacterOfPosition(node.pos).line + 1}`;
    if (ts.isIdentifier(node)) {
      for (const feature of featuresOf(node, checker)) use(place, ...feature);
    } else if (ts.isClassStaticBlockDeclaration(node)) {
      use(place, "javascript", "classes", "static", "initialization_blocks");
    } else if (ts.isImportAttributes(node)) {
      use(place, "javascript", "statements", "import", "import_attributes");
    } else if (ts.isRegularExpressionLiteral(node)) {
      const expressions = ["javascript", "regular_expressions"];
      if (/\(\?<[=!]/.test(node.text)) use(place, ...expressions, "lookbehind_assertion");
      if (/v\w*$/.test(node.text)) use(place, "javascript", "builtins", "RegExp", "unicodeSets");
    }
    ts.forEachChild(node, (child) => visit(child, file));
  };
  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file, file);
}

/**
 * @param {ts.Identifier} node
 * @param {ts.TypeChecker} checker
 * @returns {string[][]}
 */
function featuresOf(node, checker) {
  const { parent, text } = node;
  const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
  const isBuiltIn = declarations.every((it) => /\/lib\.[\w.]+$/.test(it.getSourceFile().fileName));
  if (!isBuiltIn) return [];
  const under = (/** @type {string[]} */ ...names) => [
    ["api", ...names],
    ["javascript", "builtins", ...names],
  ];
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
    const isGlobal = declarations.length > 0;
    return isGlobal ? [...under(text), ["api", "Window", text]] : [];
  }
  const receiver = parent.expression.getText();
  // With no type to go by, it may be a method of any of these.
  const type = checker.getTypeAtLocation(parent.expression);
  const owners = declarations.length
    ? ancestry(type, checker)
    : ["Array", "Set", "String", "Element"];
  return [
    ...under(receiver, text),
    ...under(receiver, `${text}_static`),
    ...owners.flatMap((owner) => under(owner, text)),
  ];
}

/**
 * Returns the names of a type and of those that it extends.
 * @param {ts.Type} type
 * @param {ts.TypeChecker} checker
 * @returns {string[]}
 */
function ancestry(type, checker) {
  const own = checker.getApparentType(type.getNonNullableType());
  const others = own.isUnion() ? own.types : (own.getBaseTypes() ?? []);
  const name = own.symbol?.name.replace(/^Readonly|^\w+(?=Iterator$)/, "") ?? "";
  return [name, ...others.flatMap((other) => ancestry(other, checker))];
}

/** @type {Use} */
function report(place, ...feature) {
  if (isLacking(feature)) console.log(feature.join("."), place);
}

const given = process.argv.slice(2);
const isStyles = (/** @type {string} */ file) => file.endsWith(".css");
for (const file of given.filter(isStyles)) readStyles(file, report);
const scripts = given.filter((file) => !isStyles(file));
readScripts(scripts, report);
