import { faceOf, seatOf } from "../protocol/views.js";
import { Avatar, Sentence } from "./art.jsx";
import { Button } from "./button.jsx";
import { Dialog, useClose } from "./dialog.jsx";

/**
 * @typedef {object} SeatChoiceProps
 * @property {string} title
 * @property {import("../protocol/types.js").Room} room
 * @property {number[]} seats It closes when none is left.
 * @property {(name: string, seat: number) => string} label
 * @property {(seat: number) => unknown} choose
 * @property {import("preact").ComponentChildren} [children]
 */

/** A dialog that asks whom an action is for, by face and name. @param {SeatChoiceProps} props */
export function SeatChoice({ title, room, seats, label, choose, children }) {
  const close = useClose();
  return (
    <Dialog title={title} applies={seats.length > 0}>
      {children}
      {seats.map((seat) => (
        <Button key={seat} look="person" guarded onPress={() => (close(), choose(seat))}>
          <Avatar face={faceOf(room, seat)} />
          <Sentence text={label(seatOf(room, seat)?.name ?? "", seat)} people={room.seats} />
        </Button>
      ))}
    </Dialog>
  );
}
