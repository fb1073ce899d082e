// Putting children on a class's list.

import { useMemo, useState } from "preact/hooks";

import { randomToken } from "../device/random.js";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { Menu, Segments, Toggle } from "../ui/fields.jsx";
import { numeral, t } from "../words/t.js";
import { fitted, readNames } from "./pasted-names.js";

/** @typedef {{stay: import("../tournament/stay.js").Stay}} Props */
/** @typedef {Props & {done?: () => void}} FormProps */

const BATCH_SIZE = 30;
const MOST_CHILDREN = 256;
const USUAL_CLASS_SIZE = 28;
const COUNTS = Array.from({ length: 60 }, (_, at) => at + 1);

/** Pressed again after a failure, it sends the same batches, and so adds nobody twice.
 * @param {FormProps & {names: string[]}} props */
function AddButton({ stay, names, done }) {
  const token = useMemo(randomToken, [names.join("\n"), names.length]);
  const isTooMany = stay.view.players.length + names.length > MOST_CHILDREN;
  async function add() {
    for (let at = 0; at < names.length; at += BATCH_SIZE) {
      const some = names.slice(at, at + BATCH_SIZE);
      await stay.ask({ type: "add_players", names: some, batch: `${token}-${at}` });
    }
    done?.();
  }
  if (isTooMany) return <p class="problem">{t("teacher.add.tooMany", { most: MOST_CHILDREN })}</p>;
  return (
    <Button label={t("teacher.add.count", { count: names.length })} look="primary" onPress={add} />
  );
}

/** @param {{names: string[]}} props */
const Preview = ({ names }) => (
  <ol class="names-read" aria-label={t("teacher.add.preview")}>
    {names.slice(0, MOST_CHILDREN).map((name, at) => (
      <li>
        <bdi translate={false}>{fitted(name)}</bdi>{" "}
        {fitted(name) !== name && <small>{t("teacher.add.shortened")}</small>}{" "}
        {names.indexOf(name) < at && <small>{t("teacher.add.twice")}</small>}
      </li>
    ))}
  </ol>
);

/** @param {FormProps} props */
function PastedNames({ stay, done }) {
  const [text, setText] = useState("");
  const [way, setWay] = useState("");
  const [addsKnown, setAddsKnown] = useState(false);
  const { readings, skipped } = useMemo(() => readNames(text), [text]);
  const reading = readings.find((each) => each.way === way) ?? readings[0];
  const listed = new Set(stay.view.players.map(({ name }) => name.toLowerCase()));
  const fresh = reading.names.filter((name) => !listed.has(fitted(name).toLowerCase()));
  const knownCount = reading.names.length - fresh.length;
  const names = addsKnown ? reading.names : fresh;
  return (
    <>
      <label class="field">
        <span>{t("teacher.add.paste")}</span>
        <textarea
          class="pasted-names"
          rows={5}
          dir="auto"
          autofocus
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => (setText(currentTarget.value), setWay(""))}
        />
      </label>
      {readings.length > 1 && (
        <Segments
          label={t("teacher.add.which")}
          look="readings"
          choices={readings.map((each) => [
            each.way,
            each.names.slice(0, 2).map(fitted).join("\n"),
          ])}
          value={reading.way}
          choose={(chosen) => setWay(String(chosen))}
        />
      )}
      {names.length > 0 && <Preview names={names} />}
      {skipped.length > 0 && (
        <p class="note">{t("teacher.add.skipped", { lines: skipped.join(" · ") })}</p>
      )}
      {knownCount > 0 && (
        <Toggle
          label={t("teacher.add.known", { count: knownCount })}
          value={addsKnown}
          choose={setAddsKnown}
        />
      )}
      {names.length > 0 && <AddButton stay={stay} names={names.map(fitted)} done={done} />}
    </>
  );
}

/** @param {FormProps} props */
function GivenNames({ stay, done }) {
  const [count, setCount] = useState(stay.view.players.length ? 1 : USUAL_CLASS_SIZE);
  return (
    <>
      <Menu
        label={t("teacher.add.howMany")}
        description={t("teacher.add.given.about")}
        choices={COUNTS.map((number) => [number, numeral(number)])}
        value={count}
        choose={(number) => setCount(Number(number))}
      />
      <AddButton stay={stay} names={Array(count).fill("")} done={done} />
    </>
  );
}

/** @param {Props} props */
export function AddChildren({ stay }) {
  const [source, setSource] = useState("own");
  const close = useClose();
  return (
    <Dialog title={t("teacher.add")} look="steady roomy">
      <Segments
        label={t("teacher.add.names")}
        choices={[
          ["own", t("teacher.add.own")],
          ["given", t("options.given_names")],
        ]}
        value={source}
        choose={(chosen) => setSource(String(chosen))}
      />
      <div class="stack" hidden={source !== "own"}>
        <PastedNames stay={stay} done={close} />
      </div>
      {source === "given" && <GivenNames stay={stay} done={close} />}
    </Dialog>
  );
}
