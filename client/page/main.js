import english from "messages:en";

import { start } from "./app/start.jsx";
import { setLanguage } from "./words/t.js";

setLanguage("en", english);
// boot.js has seen the styles fail, and the table is no use without them.
if (document.documentElement.dataset.load !== "failed") start();
