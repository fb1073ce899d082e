// Import this first, and `t` speaks English as it does on the page.

import MessageFormat from "@messageformat/core";

import { setLanguage } from "../../client/page/words/t.js";
import { readMessages } from "../../scripts/page/messages.mjs";

const format = new MessageFormat("en");
const compiled = Object.entries(readMessages("en")).map(([id, text]) => [id, format.compile(text)]);
setLanguage("en", Object.fromEntries(compiled));
