// What the browsers of 2019 lack. Each of these leaves a browser's own version alone.
// `npm run lint` reads the imports of core-js, and every `@provides` in this folder.

import "core-js/actual/global-this";
import "core-js/actual/array/at";
import "core-js/actual/array/find-last";
import "core-js/actual/array/find-last-index";
import "core-js/actual/array/flat";
import "core-js/actual/array/flat-map";
// Before Chrome 70 it could reorder things that compare as equal.
import "core-js/actual/array/sort";
import "core-js/actual/object/from-entries";
import "core-js/actual/object/has-own";
import "core-js/actual/promise/all-settled";
import "core-js/actual/queue-microtask";
import "core-js/actual/string/at";
import "core-js/actual/string/match-all";
import "core-js/actual/string/replace-all";
import "./animate.js";
import "./dialog.js";
import "./dom.js";
import "./pointer-events.js";
