import { useState } from "preact/hooks";

import { tidyName } from "../words/names.js";
import { Button } from "./button.jsx";

/** A box with a name already in it, which is what counts if it is left empty.
 * @param {{label: string, suggestion: string, onName: (name: string) => void}} props */
export function NameField({ label, suggestion, onName }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [fallback] = useState(suggestion);
  /** @param {string} text */
  const nameIn = (text) => tidyName(text) || fallback;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={typed ?? suggestion}
        placeholder={fallback}
        dir="auto"
        translate={false}
        autocomplete="off"
        spellcheck={false}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget: { value } }) => (setTyped(value), onName(nameIn(value)))}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}

/** @param {{label: string, suggestion: string, action: string, submit: (name: string) => unknown}} props */
export function NameForm({ label, suggestion, action, submit }) {
  const [name, setName] = useState(suggestion);
  return (
    <form class="stack">
      <NameField label={label} suggestion={name} onName={setName} />
      <Button
        type="submit"
        label={action}
        icon="play"
        look="primary big"
        onPress={() => submit(name)}
      />
    </form>
  );
}
