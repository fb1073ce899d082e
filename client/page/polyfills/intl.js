// A file of its own, because it is large and a TV of 2023 needs none of it.
// @provides javascript.builtins.Intl.Locale
// @provides javascript.builtins.Intl.ListFormat

import "./unicode-properties.js";
import "@formatjs/intl-locale/polyfill.js";
import "@formatjs/intl-listformat/polyfill.js";
import "built:list-patterns";
