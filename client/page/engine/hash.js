// `crypto.subtle` is missing on plain http, which is how a home network serves the page.

import { sha256 } from "js-sha256";

/** @param {string} text */
export const sha256Hex = (text) => sha256.hex(text);

/** @param {string | number[]} message */
export const sha256Bytes = (message) => sha256.array(message);
