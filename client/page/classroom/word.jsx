// A lesson's word, as the pictures that a child copies from the projector.

import { useState } from "preact/hooks";

import { FACES } from "../protocol/declared.js";
import { seatlessFace } from "../protocol/people.js";
import { report } from "../state/notices.js";
import { Avatar } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

const PICTURES = 4;

/** They run the same way in every language, so that any tablet matches the projector.
 * @param {{faces: string[], length?: number}} props */
export const WordPictures = ({ faces, length = Math.max(PICTURES, faces.length) }) => (
  <ol
    class={length > PICTURES ? "word-pictures long-word" : "word-pictures"}
    dir="ltr"
    aria-label={t("lesson.pictures")}
  >
    {Array.from({ length }, (_, index) => faces[index]).map((face) => (
      <li>
        {face && (
          <span role="img" aria-label={t(`names.animal.${face}`)}>
            <Avatar face={seatlessFace(face)} />
          </span>
        )}
      </li>
    ))}
  </ol>
);

/** The last tap sends it. @param {{length?: number | null, submit: (word: string) => Promise<void>}} props */
export function WordPad({ length: given, submit }) {
  const length = given ?? PICTURES;
  const [faces, setFaces] = useState(/** @type {string[]} */ ([]));
  const isFull = faces.length === length;
  /** @param {string} face */
  function add(face) {
    const tapped = [...faces, face];
    setFaces(tapped);
    if (tapped.length < length) return;
    submit(tapped.join("-"))
      .catch(report)
      .finally(() => setFaces([]));
  }
  return (
    <div class="word-pad">
      <div class="word-so-far" dir="ltr">
        <WordPictures faces={faces} length={length} />
        <Button
          label={t("common.undo")}
          icon="erase"
          look="round"
          repeatable
          disabled={!faces.length || isFull}
          onPress={() => setFaces(faces.slice(0, -1))}
        />
      </div>
      <div class="word-keys" role="group" aria-label={t("people.animal")}>
        {FACES.map((face) => (
          <Button
            key={face}
            label={t(`names.animal.${face}`)}
            look="round"
            repeatable
            onPress={() => isFull || add(face)}
          >
            <Avatar face={seatlessFace(face)} />
          </Button>
        ))}
      </div>
    </div>
  );
}
