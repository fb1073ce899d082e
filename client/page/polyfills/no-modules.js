// index.html gives this to browsers that have no modules, and so cannot run the page at all.

import { sayTooOld } from "./too-old.js";

sayTooOld();
