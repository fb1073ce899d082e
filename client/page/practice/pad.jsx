// A child's own cards as a sum, and the number pad on which they give its total.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { SIGNS } from "../protocol/sums.js";
import { Card, Icon } from "../ui/art.jsx";
import { shieldFinger, useSettling } from "../ui/tap-guard.jsx";
import { plainDigits } from "../words/digits.js";
import { numeral, t } from "../words/t.js";
import { PICTURES } from "./pictures.jsx";
import { compareOf, termsOf } from "./problem.js";

const MOST_DIGITS = 3;

/** By the key's place if need be, since a French keyboard's digits need Shift. @param {KeyboardEvent} event */
const digitTyped = ({ key, code }) =>
  (plainDigits(key).match(/^(\d)$/) ?? code.match(/^Digit(\d)$/))?.[1];

/** @param {{attempt: import("./attempt.js").Attempt}} props */
export function Pad({ attempt }) {
  const { rules, plays } = attempt.problem;
  const terms = termsOf(plays[0], rules);
  const Teaching = PICTURES[compareOf(rules)];
  const keys = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isSettling = useSettling(keys, true);
  // Keys can come faster than the pad is drawn.
  const entry = useRef("");
  const [shown, setShown] = useState("");
  const write = (/** @type {string} */ digits) => setShown((entry.current = digits));
  const type = (/** @type {number} */ digit) =>
    write(String(Number(entry.current + digit)).slice(0, MOST_DIGITS));
  const erase = () => write(entry.current.slice(0, -1));

  function submit() {
    const digits = entry.current;
    write("");
    if (digits) attempt.answer(Number(digits));
  }

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function pressKey(event) {
      const dialog = [...document.querySelectorAll("dialog[open]")].pop();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (dialog && !dialog.contains(keys.current)) return;
      const digit = digitTyped(event);
      const isOnButton = event.target instanceof HTMLButtonElement;
      let act;
      if (digit !== undefined) act = () => (type(Number(digit)), keys.current?.focus());
      else if (["Backspace", "Delete"].includes(event.key)) act = erase;
      else if (event.key === "Enter" && !isOnButton) act = submit;
      else return;
      // At the table a digit would also flip a card.
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) act();
    }
    keys.current?.focus({ preventScroll: true });
    document.addEventListener("keydown", pressKey);
    return () => document.removeEventListener("keydown", pressKey);
  }, []);

  /** Not a `Button`, whose shield would swallow the second 1 of 11.
   * @param {string} look @param {(click: MouseEvent) => void} act @param {import("preact").ComponentChild} face @param {string} [label] */
  const key = (look, act, face, label) => (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-disabled={isSettling || undefined}
      onClick={(click) => {
        if (click.detail) keys.current?.focus({ preventScroll: true });
        if (!click.detail || !isSettling) act(click);
      }}
    >
      {face}
    </button>
  );
  const digitKey = (/** @type {number} */ digit) => key("", () => type(digit), numeral(digit));
  const cards = terms.map(({ card }) => <Card card={card} />);

  return (
    <div class="pad">
      <div class="working">
        {attempt.misses.value > 0 && <Teaching numbers={terms.map(({ number }) => number)} />}
        <div class="equation" dir="ltr">
          {!SIGNS[compareOf(rules)] ? (
            <span class="digits">{cards}</span>
          ) : (
            [cards[0], <b>{SIGNS[compareOf(rules)]}</b>, cards[1]]
          )}
          <b>=</b>
          <output class={shown ? "" : "blank"} aria-label={t("practice.pad.answer")}>
            {shown || (attempt.pointsTo(attempt.solution) ? attempt.solution : "?")}
          </output>
        </div>
      </div>
      <div ref={keys} class="keys" dir="ltr" role="group" aria-label={attempt.prompt} tabIndex={-1}>
        {[1, 2, 3, 4, 5, 6, 7, 8, 9].map(digitKey)}
        {key("erase", erase, <Icon name="erase" />, t("practice.pad.erase"))}
        {digitKey(0)}
        {key(
          "primary",
          (click) => entry.current && (shieldFinger(click, true), submit()),
          <Icon name="check" />,
          t("practice.pad.check"),
        )}
      </div>
    </div>
  );
}
