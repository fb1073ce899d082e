// The two things that the page asks over plain HTTP.

import { Refusal } from "./line.js";

/** @import { Info, Length, Values } from "./protocol.js" */

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/** Each answer is fetched once; a failure is not kept. @param {string} path */
function get(path) {
  const answer =
    answers.get(path) ??
    fetch(path)
      .then((response) => (response.ok ? response.json() : Promise.reject(response)))
      .catch(() => {
        answers.delete(path);
        throw new Refusal("offline");
      });
  answers.set(path, answer);
  return answer;
}

/** @returns {Promise<Info>} */
export const fetchInfo = () => get("api/info");

/** @param {Values} rules @param {number} players @returns {Promise<Length>} */
export const fetchLength = (rules, players) =>
  get(`api/length?players=${players}&rules=${encodeURIComponent(JSON.stringify(rules))}`);
