// `crypto.subtle` is missing on plain http, which is how a home network serves the page.

import { sha256 } from "../vendor/js-sha256/index.js";

/** @param {string} text */
export const sha256Hex = (text) => sha256.hex(text);

/** @param {string | number[]} message */
export const sha256Bytes = (message) => sha256.array(message);
