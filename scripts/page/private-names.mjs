// The browsers of 2019 have no `#private` members, and esbuild would give each a WeakMap, which costs
// the first load 1.6 KB. The type check keeps them private already, so short plain names do.

import { relative } from "node:path";

// After a dot, or where a class declares one.
const PRIVATE_NAME = /(?<=\.|^ +(?:(?:static|async|get|set) )*\*?)#([a-zA-Z]\w*)/gm;

/** For esbuild's `mangleProps`. */
export const ONCE_PRIVATE = /^private\$/;

/** The file is part of each name, so that no subclass shares one. @param {string} source @param {string} path */
export const withPlainNames = (source, path) =>
  source.replace(
    PRIVATE_NAME,
    (_, name) => `private$${relative(".", path).replace(/\W/g, "_")}$${name}`,
  );
