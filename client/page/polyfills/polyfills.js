// What the browsers of 2019 lack. Each of these leaves a browser's own version alone.
// `npm run lint` reads the imports of core-js, and every `@provides` in this folder.
// @provides javascript.builtins.String.at

import "core-js/modules/es.global-this.js";
import "core-js/modules/es.array.at.js";
import "core-js/modules/es.array.find-last.js";
import "core-js/modules/es.array.find-last-index.js";
import "core-js/modules/es.array.flat.js";
import "core-js/modules/es.array.flat-map.js";
// Before Chrome 70 it could reorder things that compare as equal.
import "core-js/modules/es.array.sort.js";
import "core-js/modules/es.object.from-entries.js";
import "core-js/modules/es.object.has-own.js";
import "core-js/modules/es.promise.all-settled.js";
import "core-js/modules/web.queue-microtask.js";
import "core-js/modules/es.string.at-alternative.js";
import "core-js/modules/es.string.match-all.js";
import "core-js/modules/es.string.replace-all.js";
import "./dialog.js";
import "./dom.js";
import "./pointer-events.js";
