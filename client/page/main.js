import { start } from "./app/start.jsx";
import { loadFirstLanguage } from "./language/switch.js";

// boot.js has seen the styles fail, and the table is no use without them.
const startIfWhole = () => document.documentElement.dataset.load !== "failed" && start();
// It is no use without words either, and boot.js loads the page again when a script fails.
const giveUp = () => document.querySelector("script")?.dispatchEvent(new Event("error"));

loadFirstLanguage().then(startIfWhole, giveUp);
