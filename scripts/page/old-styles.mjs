// Rewrites the stylesheets for browsers that cannot read them as they are. Libraries do most of it.
// What only a script can work out is left to client/page/old-styles/.

import { createHash } from "node:crypto";
import { basename } from "node:path";

import isPseudoClass from "@csstools/postcss-is-pseudo-class";
import browserslist from "browserslist";
import hasPseudo from "css-has-pseudo";
import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import postcss from "postcss";
import logical from "postcss-logical";
import parseValue from "postcss-value-parser";

import { shareStyles } from "./parts.mjs";

const FOLDER = "client/page/old-styles";
const COMPARISONS = ["min", "max", "clamp"];
const TRANSFORMS = ["translate", "rotate", "scale"];
const ALIGNMENTS = /^(align|justify)-(items|self|content)$/;

/** @typedef {import("../../client/page/old-styles/comparisons.js").Comparison} Comparison */

/** The arguments of a function, or the words of a value. @param {import("postcss-value-parser").Node[]} nodes */
const listed = (nodes) => postcss.list.comma(parseValue.stringify(nodes));

/** Says the same in older words. @param {import("postcss").Declaration} declaration */
function reword(declaration) {
  const { prop, parent } = declaration;
  const value = declaration.value.replace(
    /([\d.]+)(dvh|cqw|cqh)\b/g,
    (_, count, unit) => `calc(${count} * var(--${unit}, 1v${unit.at(-1)}))`,
  );
  declaration.value = value;
  const widest = prop === "width" && value.match(/^min\(100%,\s*([^,]+)\)$/)?.[1];
  if (widest) {
    declaration.value = "100%";
    declaration.cloneAfter({ prop: "max-width", value: widest });
  } else if (ALIGNMENTS.test(prop) && prop !== "justify-self" && prop !== "justify-items") {
    declaration.value = value.replace(/^(start|end)$/, "flex-$1");
  } else if (prop === "overflow-wrap" && value !== "break-word") {
    declaration.cloneAfter({ prop: "word-break", value: value.replace("anywhere", "break-word") });
    declaration.value = value.replace("anywhere", "break-word");
  } else if (prop === "container-type") {
    declaration.remove();
  } else if (TRANSFORMS.includes(prop)) {
    const step = `${prop}(${postcss.list.space(value).join(",")})`;
    const earlier = parent.nodes.find((node) => node.prop === "transform");
    if (earlier) earlier.value += ` ${step}`;
    else declaration.cloneBefore({ prop: "transform", value: step });
    declaration.remove();
  }
}

/**
 * Puts a variable in the place of each min(), max() and clamp(), for a script to set.
 * @param {import("postcss").Declaration} declaration @param {Comparison[]} found
 */
function nameComparisons(declaration, found) {
  const isFont = /^font(-size)?$/.test(declaration.prop);
  const value = parseValue(declaration.value);
  const innerFirst = true;
  value.walk((node) => {
    if (node.type !== "function" || !COMPARISONS.includes(node.value)) return;
    const choices = listed(node.nodes);
    const isOwn = choices.some((choice) => /var\((?!--dvh)|[\d.]em\b/.test(choice));
    const owners = declaration.parent.selector.replace(/::?(before|after)/g, "");
    const comparison = { kind: node.value, choices, isFont, selector: isOwn ? owners : ":root" };
    const same = (one) => JSON.stringify(one) === JSON.stringify(comparison);
    if (!found.some(same)) found.push(comparison);
    // Until the script has looked, the choice that follows the cards' size is the best guess.
    const guess = choices.find((choice) => choice.includes("var(")) ?? choices[0];
    Object.assign(node, {
      type: "word",
      value: `var(--is${found.findIndex(same)},calc(${guess}))`,
    });
  }, innerFirst);
  declaration.value = value.toString();
}

/**
 * @param {string} css Every stylesheet, in the order of the cascade.
 * @param {"ltr" | "rtl"} direction Logical properties become physical ones, so each has its own.
 */
export async function forOldBrowsers(css, direction) {
  const run = async (text, plugin) =>
    (await postcss(plugin).process(text, { from: undefined })).css;
  const inlineDirection = direction === "ltr" ? "left-to-right" : "right-to-left";
  let text = css.replaceAll(":focus-visible", "[data-focus-visible-added]");
  text = await run(text, isPseudoClass());
  text = await run(text, hasPseudo({ preserve: false }));
  const root = postcss.parse(text);
  /** @type {Comparison[]} */
  const comparisons = [];
  const gapped = new Set();
  const containers = new Set();
  root.walkDecls(/^(row-|column-)?gap$/, ({ parent }) => void gapped.add(parent.selector));
  root.walkDecls("container-type", ({ parent }) => void containers.add(parent.selector));
  root.walkDecls((declaration) => reword(declaration));
  root.walkDecls((declaration) => nameComparisons(declaration, comparisons));
  const { code } = transform({
    filename: `old-${direction}.css`,
    code: Buffer.from(await run(root.toString(), logical({ inlineDirection }))),
    targets: browserslistToTargets(browserslist()),
    minify: true,
  });
  return {
    css: code.toString(),
    left: { comparisons, gapped: [...gapped].join(), containers: [...containers].join() },
  };
}

/** One sheet holds them all, with those of the parts last, as in any other browser.
 * @param {import("./parts.mjs").Parts} parts @param {import("esbuild").BuildOptions} options */
async function everyStyle(parts, options) {
  const [base, ...rest] = shareStyles(parts).find((group) => !group.parts.length).sheets;
  const later = parts.sheets.filter((sheet) => sheet !== base && !rest.includes(sheet));
  const sheets = [base, `${FOLDER}/patches.css`, ...rest, ...later];
  const contents = sheets.map((sheet) => `@import "./${sheet}";`).join("");
  const stdin = { contents, loader: "css", resolveDir: "." };
  const { outputFiles } = await build({ ...options, stdin, target: "esnext", minify: false });
  return outputFiles.find(({ path }) => path.endsWith(".css")).text;
}

/**
 * @param {import("./parts.mjs").Parts} parts @param {import("esbuild").BuildOptions} options
 * @returns The sheets by their paths, the built script, and the plugin that tells boot.js of them.
 */
export async function buildOldStyles(parts, options) {
  const source = await everyStyle(parts, options);
  const files = new Map();
  const sheets = {};
  let left;
  for (const direction of ["ltr", "rtl"]) {
    const rewritten = await forOldBrowsers(source, direction);
    const hash = createHash("sha256").update(rewritten.css).digest("hex").slice(0, 8).toUpperCase();
    sheets[direction] = `assets/old-styles-${direction}-${hash}.css`;
    files.set(sheets[direction], Buffer.from(rewritten.css));
    left = rewritten.left;
  }
  const script = await build({
    ...options,
    entryPoints: [{ in: `${FOLDER}/main.js`, out: "old-styles" }],
    plugins: [jsonModule("built:old-styles", { ...left, sheets })],
  });
  const paths = { ...sheets, script: `assets/${basename(script.outputFiles[0].path)}` };
  return { files, script, pathsPlugin: jsonModule("built:old-styles-paths", paths) };
}

/** @param {string} name @param {unknown} value @returns {import("esbuild").Plugin} */
const jsonModule = (name, value) => ({
  name,
  setup({ onResolve, onLoad }) {
    onResolve({ filter: RegExp(`^${name}$`) }, ({ path }) => ({ namespace: name, path }));
    onLoad({ filter: /./, namespace: name }, () => ({
      contents: JSON.stringify(value),
      loader: "json",
    }));
  },
});
