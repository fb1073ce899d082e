// Form controls. Each shows the value that it is given, and only asks for another.

import { useId } from "preact/hooks";

/** @import { Value } from "../protocol/types.js" */
/**
 * @template T
 * @typedef {{label: string, description?: string, value: T, choose: (value: T) => unknown, disabled?: boolean}} FieldProps
 */

/** @param {FieldProps<Value> & {choices: [Value, string][], look?: string}} props */
export function Segments({ label, description, value, choose, disabled, choices, look = "" }) {
  const group = useId();
  return (
    <fieldset disabled={disabled} class={look}>
      <legend>{label}</legend>
      {description && <p class="aside">{description}</p>}
      <div class="segments">
        {choices.map(([choice, text]) => (
          <label key={String(choice)} data-choice={String(choice)}>
            <input
              type="radio"
              name={group}
              checked={choice === value}
              onChange={() => choose(choice)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** @param {{label: string, description?: string, children: import("preact").ComponentChildren}} props */
export const Labelled = ({ label, description, children }) => (
  <label class="option">
    <span>
      <b>{label}</b>
      {description && <span class="aside">{description}</span>}
    </span>
    {children}
  </label>
);

/** @param {FieldProps<boolean>} props */
export const Toggle = ({ label, description, value, choose, disabled }) => (
  <Labelled label={label} description={description}>
    <input
      type="checkbox"
      role="switch"
      checked={value}
      disabled={disabled}
      onChange={({ currentTarget }) => choose(currentTarget.checked)}
    />
  </Labelled>
);

/** @param {FieldProps<Value> & {choices: [Value, string][]}} props */
export const Menu = ({ label, description, value, choose, disabled, choices }) => (
  <Labelled label={label} description={description}>
    <select
      disabled={disabled}
      value={String(value)}
      onChange={({ currentTarget }) => choose(choices[currentTarget.selectedIndex][0])}
    >
      {choices.map(([choice, text]) => (
        <option key={String(choice)} value={String(choice)}>
          {text}
        </option>
      ))}
    </select>
  </Labelled>
);
