// The form control for a number that is typed.

import { useId, useState } from "preact/hooks";

import { readWholeNumber } from "../words/digits.js";
import { language, t } from "../words/t.js";
import { Labelled } from "./fields.jsx";

/** @import { Value } from "../protocol/types.js" */
/** @import { FieldProps } from "./fields.jsx" */

/** The page's language, and the reader's own kinds of it: Mexico and Spain mark thousands differently. */
function readersLocales() {
  const [spoken] = language().split("-");
  return [language(), ...navigator.languages.filter((tag) => tag.startsWith(`${spoken}-`))];
}

/** A whole number, or null if it may be left empty.
 * @param {FieldProps<Value> & {minimum: number, maximum: number, optional: boolean}} props */
export function NumberBox({ minimum, maximum, optional, ...field }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const text = (typed ?? String(field.value ?? "")).trim();
  const number = readWholeNumber(text, readersLocales());
  const isValid = text ? number >= minimum && number <= maximum : optional;
  const problem = useId();

  async function commit() {
    if (typed === null || !isValid) return;
    await field.choose(text ? number : null);
    setTyped(null);
  }

  return (
    <div>
      <Labelled label={field.label} description={field.description}>
        <input
          class="number"
          inputmode="numeric"
          value={typed ?? text}
          disabled={field.disabled}
          placeholder={t("common.none")}
          aria-invalid={!isValid}
          aria-describedby={problem}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onChange={commit}
        />
      </Labelled>
      <p id={problem} class="problem" role="alert">
        {!isValid && t("common.numberRange", { minimum, maximum, optional })}
      </p>
    </div>
  );
}
