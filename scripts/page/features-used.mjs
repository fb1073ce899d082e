// Which of the browser's features a source uses, by MDN's names for them. It asks TypeScript what each
// value is, since only that tells an array's `.at` or an element's `.animate` from one of our own.

import ts from "typescript";

import { entryOf } from "./browser-support.mjs";

const BUILTINS = "javascript.builtins";
const REGEXP = "javascript.regular_expressions";
const IN_PATTERNS = {
  [`${REGEXP}.lookbehind_assertion`]: /\(\?<[=!]/,
  [`${REGEXP}.named_capturing_group`]: /\(\?<\w+>/,
  [`${REGEXP}.modifier`]: /\(\?[ims-]+:/,
  [`${REGEXP}.unicode_character_class_escape`]: /\\[pP]\{/,
};
const FLAGS = { s: "dotAll", d: "hasIndices", v: "unicodeSets" };
const TAKES_A_SELECTOR = /^(querySelector(All)?|matches|closest)$/;
// These pass their options on.
const FORMATTERS = {
  "Number.toLocaleString": "NumberFormat",
  "Date.toLocaleString": "DateTimeFormat",
  "Date.toLocaleDateString": "DateTimeFormat",
  "Date.toLocaleTimeString": "DateTimeFormat",
};
// A value whose type is unknown is taken for any of these.
const COMMON_TYPES = ["Array", "String", "Promise"];

/** @param {string[]} features */
const firstKnown = (features) => features.filter(entryOf).slice(0, 1);

/** Where MDN may keep one of TypeScript's interfaces. @param {string} name */
function homesOf(name) {
  const plain = name.replace(/^Readonly|Constructor$/g, "").replace(/^\w+\d+Array$/, "TypedArray");
  return [`${BUILTINS}.${plain}`, `api.${name}`, `${BUILTINS}.Intl.${plain}`];
}

/** @param {ts.Symbol | undefined} symbol */
const isTheBrowsers = (symbol) =>
  symbol?.declarations?.some((node) => node.getSourceFile().hasNoDefaultLib);

/** The interface's name, and those of all that it extends. @param {ts.Type} type @returns {string[]} */
function lineageOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineageOf);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name ?? "", ...bases.flatMap(lineageOf)];
}

/** @param {string} name */
const globalNamed = (name) =>
  firstKnown([`${BUILTINS}.${name}`, `api.${name}`, `api.Window.${name}`]);

/** @param {ts.TypeChecker} checker @param {ts.Node} owner @param {string} name */
function memberOf(checker, owner, name) {
  const type = checker.getApparentType(checker.getTypeAtLocation(owner).getNonNullableType());
  if (type.flags & ts.TypeFlags.Any)
    return firstKnown(COMMON_TYPES.map((common) => `${BUILTINS}.${common}.${name}`));
  const symbol = type.getProperty(name);
  if (!isTheBrowsers(symbol)) return [];
  const declarers = symbol.declarations.map(({ parent }) => parent.name?.text ?? "");
  // The last is for a static member, as of `Intl` or `AbortSignal`.
  const homes = [...declarers, ...lineageOf(type), owner.getText()].flatMap(homesOf);
  const spellings = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  const members = homes.flatMap((home) => spellings.map((spelling) => `${home}.${spelling}`));
  return firstKnown([...members, ...(homes.includes("api.Window") ? globalNamed(name) : [])]);
}

/** @param {string} type @param {string[]} targets */
const eventOf = (type, targets) =>
  firstKnown(
    [...targets, "Element", "HTMLElement", "HTMLDialogElement", "Document"].map(
      (target) => `api.${target}.${type}_event`,
    ),
  );

/** The parts of a feature that are about an option. @param {string} feature @param {string} option @returns {string[]} */
const optionOf = (feature, option) =>
  Object.keys(entryOf(feature) ?? {})
    .filter((key) => key !== "__compat")
    .flatMap((key) =>
      RegExp(`^(\\w+_)?${option}_(parameter|option)$`).test(key)
        ? `${feature}.${key}`
        : optionOf(`${feature}.${key}`, option),
    );

/** @param {string} text */
const inPattern = (text) => Object.keys(IN_PATTERNS).filter((key) => IN_PATTERNS[key].test(text));

/** @param {ts.TypeChecker} checker @param {ts.CallExpression | ts.NewExpression} call */
function ofCall(checker, call) {
  const { expression: callee, arguments: given = [] } = call;
  const name = (callee.name ?? callee).text ?? "";
  const text = given[0] && ts.isStringLiteralLike(given[0]) ? given[0].text : "";
  let [feature = ""] = featuresOf(checker, callee);
  const found = [];
  if (name === "addEventListener") {
    // MDN lists it only here, whereas TypeScript declares it again for each kind of target.
    feature = "api.EventTarget.addEventListener";
    const target = callee.expression && checker.getTypeAtLocation(callee.expression);
    const targets = target ? lineageOf(target.getNonNullableType()) : ["Window"];
    found.push(...eventOf(text, targets));
    if (targets.includes("MediaQueryList"))
      found.push("api.MediaQueryList.EventTarget_inheritance");
  }
  if (name === "RegExp") found.push(...inPattern(given[0]?.getText() ?? ""));
  if (TAKES_A_SELECTOR.test(name))
    found.push(...(text.match(/(?<=:)[a-z-]+/g) ?? []).map((pseudo) => `css.selectors.${pseudo}`));
  if (ts.isNewExpression(call)) found.push((feature = `${feature}.${name}`));
  const formatter = FORMATTERS[feature.slice(BUILTINS.length + 1)];
  if (formatter) feature = `${BUILTINS}.Intl.${formatter}.${formatter}`;
  const options = given.filter(ts.isObjectLiteralExpression).flatMap((one) => [...one.properties]);
  const keys = options.flatMap((option) => option.name?.text?.match(/^\w+$/) ?? []);
  return [...found, ...keys.flatMap((key) => optionOf(feature, key))];
}

/** @param {ts.TypeChecker} checker @param {ts.Node} node @returns {string[]} */
function featuresOf(checker, node) {
  if (ts.isPropertyAccessExpression(node))
    return memberOf(checker, node.expression, node.name.text);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
    return memberOf(checker, node.parent, (node.propertyName ?? node.name).text ?? "");
  if (ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node) {
    const isGlobal = node.text === "globalThis" || isTheBrowsers(checker.getSymbolAtLocation(node));
    return isGlobal ? globalNamed(node.text) : [];
  }
  if (ts.isCallOrNewExpression(node)) return ofCall(checker, node);
  if (ts.isJsxAttribute(node) && /^on[A-Z]/.test(node.name.getText()))
    return eventOf(node.name.getText().slice(2).toLowerCase(), []);
  if (ts.isBigIntLiteral(node)) return [`${BUILTINS}.BigInt`];
  if (!ts.isRegularExpressionLiteral(node)) return [];
  const flags = [...node.text.split("/").at(-1)].flatMap((flag) => FLAGS[flag] ?? []);
  return [...inPattern(node.text), ...flags.map((flag) => `${BUILTINS}.RegExp.${flag}`)];
}

/** @param {string[]} paths @returns {{path: string, line: number, feature: string}[]} */
export function featuresUsed(paths) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();
  return paths.flatMap((path) => {
    const source = program.getSourceFile(path);
    const uses = [];
    (function visit(/** @type {ts.Node} */ node) {
      for (const feature of featuresOf(checker, node)) {
        const { line } = source.getLineAndCharacterOfPosition(node.getStart());
        uses.push({ path, line: line + 1, feature });
      }
      ts.forEachChild(node, visit);
    })(source);
    return uses;
  });
}
