// localStorage. What a browser refuses to save is kept in the tab's history entry, which survives
// a reload.

const PREFIX = "wartable.";

/** @type {Record<string, unknown>} */
const unstored = { ...history.state?.unstored };

/** The names that the browser has refused to save. Only this tab has their values. This is no
 * signal, because boot.js would then carry Preact. */
export const unsaved = {
  names: /** @type {string[]} */ (history.state?.unsaved ?? []),
  onChange() {},
};

/** @param {string[]} names */
function setUnsaved(names) {
  unsaved.names = names;
  unsaved.onChange();
}

/** @param {string} name @returns {any} Null if it is missing or unreadable. */
export function load(name) {
  if (name in unstored) return unstored[name];
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @returns {any[]} Empty if it is missing or no list. */
export function loadList(name) {
  const list = load(name);
  return Array.isArray(list) ? list.filter(Boolean) : [];
}

/** @param {string} name @param {unknown} value Null deletes it. @returns {boolean} Whether it is saved. */
export function store(name, value) {
  const { names } = unsaved;
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    if (!names.includes(name)) setUnsaved([...names, name]);
    else if (value === unstored[name]) return false;
    storeInTab(name, value);
    return false;
  }
  if (name in unstored) {
    delete unstored[name];
    setUnsaved(names.filter((other) => other !== name));
    keepInTab();
  }
  return true;
}

/** Keeps a value until this tab closes. @param {string} name @param {unknown} value */
export function storeInTab(name, value) {
  unstored[name] = value;
  keepInTab();
}

export function keepInTab() {
  try {
    history.replaceState({ ...history.state, unstored, unsaved: unsaved.names }, "");
  } catch {
    // Safari limits how often history may change. The next call carries this value too.
  }
}

/** The names of everything kept. @returns {string[]} */
export function storedNames() {
  const names = new Set(Object.keys(unstored));
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
    }
  } catch {
    // No storage, so `unstored` is everything.
  }
  return [...names];
}

/** Calls back when another tab changes what is kept under a name. @param {string} name @param {() => void} onChange */
export function watchStored(name, onChange) {
  addEventListener("storage", ({ key }) => (key === null || key === PREFIX + name) && onChange());
}
