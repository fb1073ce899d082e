// Fails if the page's files, or its folders, import each other in a circle.

import { readFileSync } from "node:fs";

import { filesIn, SOURCE } from "./bundle.mjs";
import { importCircles } from "./circles.mjs";

const paths = filesIn(SOURCE).filter((path) => /\.(jsx?|ts)$/.test(path));
const circles = importCircles(
  Object.fromEntries(paths.map((path) => [path, readFileSync(`${SOURCE}/${path}`, "utf8")])),
);
for (const circle of circles) console.error(`Import circle in ${SOURCE}: ${circle.join(" → ")}`);
process.exitCode = circles.length ? 1 : 0;
