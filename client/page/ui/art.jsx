// The drawings of art/, and people's names, as components.

import { faceArt } from "../art/avatars.js";
import { cardArt } from "../art/cards.js";
import { iconArt } from "../art/icons.js";
import { cardName } from "../words/phrases.js";
import { shownName } from "../words/t.js";

/** @param {{art: import("../art/svg.js").Art}} props */
export const Drawing = ({ art: { viewBox, markup, look } }) => (
  <svg
    viewBox={viewBox}
    class={look}
    aria-hidden="true"
    dangerouslySetInnerHTML={{ __html: markup }}
  />
);

/** @param {{name: import("../art/icons.js").IconName}} props */
export const Icon = ({ name }) => <Drawing art={iconArt(name)} />;

/** @param {{face: import("../protocol/views.js").Face, style?: Record<string, string>}} props */
export const Avatar = ({ face, style }) => (
  <span class={`avatar colour-${face.seat}`} style={style}>
    <Drawing art={faceArt(face)} />
  </span>
);

/** @param {{card?: string, look?: string}} props With no card, it lies face down. */
export const Card = ({ card, look = "" }) =>
  card ? (
    <span class={`card ${look}`} role="img" aria-label={cardName(card)} translate={false}>
      <Drawing art={cardArt(card)} />
    </span>
  ) : (
    <span class="card back" />
  );

/** It stays beside its face, in whichever direction it runs. @param {{name: string}} props */
export const Name = ({ name }) => (
  <span class="name" translate={false}>
    <bdi>{shownName(name)}</bdi>
  </span>
);

/**
 * Keeps the names in a sentence from the browser's translator, which would make Hope "Esperanza".
 * The key replaces the whole sentence when it changes, since a translator detaches its text nodes.
 * @param {{text: string, people: {name: string}[]}} props
 */
export function Sentence({ text, people }) {
  const names = people
    .map(({ name }) => shownName(name).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    .sort((a, b) => b.length - a.length);
  const parts = names.length ? text.split(RegExp(`(${names.join("|")})(?!\\p{L})`, "u")) : [text];
  return (
    <span key={text}>
      {parts.map((part, index) => (index % 2 ? <span translate={false}>{part}</span> : part))}
    </span>
  );
}
