// Saying who you are: a name, and an animal for those who cannot read one.

import { useState } from "preact/hooks";

import { ownPerson } from "../device/preferences.js";
import { FACES } from "../protocol/declared.js";
import { apartFrom, everyoneAt, seatlessFace, withFace } from "../protocol/people.js";
import { openDialog } from "../state/dialogs.js";
import { currentVisit } from "../state/state.js";
import { tidyName } from "../words/names.js";
import { shownName, t } from "../words/t.js";
import { Avatar, Icon, Name } from "./art.jsx";
import { Button } from "./button.jsx";
import { Dialog, useClose } from "./dialog.jsx";

/** @import { Person } from "../protocol/people.js" */

/** Those whose animals and names are taken. */
function peopleHere() {
  const room = currentVisit()?.view.room;
  return room ? everyoneAt(room) : [];
}

/** @param {{chosen: string, choose: (face: string) => unknown}} props */
export function AnimalGrid({ chosen, choose }) {
  const taken = peopleHere().map(({ face }) => face);
  return (
    <div class="animals" role="group" aria-label={t("people.animal")}>
      {FACES.map((face) => (
        <Button
          key={face}
          label={t(`names.animal.${face}`)}
          look="round animal"
          pressed={face === chosen}
          disabled={face !== chosen && taken.includes(face)}
          onPress={() => choose(face)}
        >
          <Avatar face={seatlessFace(face)} />
        </Button>
      ))}
    </div>
  );
}

/** @param {Parameters<typeof AnimalGrid>[0]} props */
function AnimalChoice({ chosen, choose }) {
  const close = useClose();
  return (
    <Dialog title={t("people.chooseAnimal")}>
      <AnimalGrid chosen={chosen} choose={(face) => (close(), choose(face))} />
    </Dialog>
  );
}

/** A face that can be pressed to change it.
 * @param {{label: string, face: import("../protocol/views.js").Face, guarded?: boolean, onPress: () => unknown}} props */
export const FaceButton = ({ face, ...button }) => (
  <Button look="round face-button" {...button}>
    <Avatar face={face} />
    <Icon name="pencil" />
  </Button>
);

/** A box with a name already in it, which is what counts if it is left empty.
 * @param {{label: string, name: string, onName: (name: string) => void}} props */
export function NameField({ label, name, onName }) {
  const [edit, setEdit] = useState(/** @type {{typed: string, before: string} | null} */ (null));
  const [isEdited, setEdited] = useState(false);
  const before = edit?.before ?? name;
  /** @param {string} typed */
  function type(typed) {
    setEdit({ typed, before });
    setEdited(true);
    onName(typed === shownName(before) ? before : tidyName(typed) || before);
  }
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={edit?.typed ?? shownName(name)}
        placeholder={shownName(before)}
        data-edited={isEdited || undefined}
        dir="auto"
        translate={false}
        autocomplete="off"
        spellcheck={false}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => setEdit(null)}
      />
    </label>
  );
}

/** @param {{label: string, person: Person, onChange: (person: Person) => void, isNameGiven?: boolean}} props */
export function PersonField({ label, person, onChange, isNameGiven }) {
  /** @param {string} face */
  const choose = (face) => onChange(withFace(person, face));
  return (
    <div class="person-field">
      <FaceButton
        label={t("people.chooseAnimal")}
        face={seatlessFace(person.face)}
        onPress={() => openDialog(AnimalChoice, { chosen: person.face, choose })}
      />
      {isNameGiven ? (
        <p>
          <Name name={t(`names.animal.${person.face}`)} />
          <span class="aside">{t("people.nameIsGiven")}</span>
        </p>
      ) : (
        <NameField
          label={label}
          name={person.name}
          onName={(name) => onChange({ ...person, name })}
        />
      )}
    </div>
  );
}

/** What was typed and not sent, by the form's label. A deal can take a form away at any moment.
 * @type {Map<string, Person>} */
const drafts = new Map();

/**
 * In a room, what it suggests stays unlike everyone there.
 * @param {{label: string, suggestion?: Person, action: string, isNameGiven?: boolean, submit: (person: Person) => unknown}} props
 */
export function PersonForm({ label, suggestion = ownPerson(), action, isNameGiven, submit }) {
  const [wanted, setWanted] = useState(drafts.get(label) ?? suggestion);
  const person = apartFrom(wanted, peopleHere());
  return (
    <form class="stack">
      <PersonField
        label={label}
        person={person}
        onChange={(changed) => (drafts.set(label, changed), setWanted(changed))}
        isNameGiven={isNameGiven ?? currentVisit()?.view.room.settings.given_names}
      />
      <Button
        type="submit"
        label={action}
        icon="play"
        look="primary big"
        onPress={() => (drafts.delete(label), submit(person))}
      />
    </form>
  );
}
