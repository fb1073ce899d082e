// What the storage module reads as it loads, which Node lacks.

globalThis.history = {};
