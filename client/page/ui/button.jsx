import { useRef, useState } from "preact/hooks";

import { report } from "../state/notices.js";
import { asPressOf, nameOf } from "../state/renewal.js";
import { Icon } from "./art.jsx";
import { shieldFinger, useSettling } from "./tap-guard.jsx";

/**
 * @typedef {object} ButtonProps
 * @property {string} [label] Left out only if the children say it.
 * @property {() => unknown} onPress If it returns a promise, the button waits for it and reports a refusal.
 * @property {import("../art/icons.js").IconName} [icon]
 * @property {string} [look] Classes: "primary", "second", "big", or "round" for an icon alone.
 * @property {boolean} [guarded] It matters, and others can make it appear or move. Give it a `key` that says what it acts on.
 * @property {boolean} [repeatable] People mean to tap it several times.
 * @property {boolean} [expanded]
 * @property {boolean} [pressed]
 * @property {boolean} [disabled]
 * @property {"button" | "submit"} [type]
 * @property {import("preact").ComponentChildren} [children]
 */

/** @param {ButtonProps} props */
export function Button(props) {
  const { label, onPress, icon, look = "", guarded = false, type = "button" } = props;
  const node = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const [isBusy, setBusy] = useState(false);
  const isInert = useSettling(node, guarded) || isBusy;
  const isRound = look.includes("round");

  /** @param {MouseEvent} click */
  function press(click) {
    click.preventDefault();
    // A key acts on the button that has the focus, wherever that has moved to.
    if (click.detail ? isInert : isBusy) return;
    shieldFinger(click, props.repeatable);
    // After a tap, Space is for flipping a card and must not press this again.
    if (click.detail) node.current?.blur();
    const doing = asPressOf(nameOf(/** @type {Element} */ (click.currentTarget)), onPress);
    if (!(doing instanceof Promise)) return;
    setBusy(true);
    doing.catch(report).finally(() => setBusy(false));
  }

  return (
    <button
      ref={node}
      type={type}
      class={`button ${look}`}
      aria-label={isRound ? label : undefined}
      title={isRound ? label : undefined}
      aria-disabled={isInert || undefined}
      aria-expanded={props.expanded}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {label && !isRound && <span key={label}>{label}</span>}
      {props.children}
    </button>
  );
}
