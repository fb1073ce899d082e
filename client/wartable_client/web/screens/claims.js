// Getting a seat back without its key: one side asks, and any other player answers.

import { openDialog } from "../draw/dialog.js";
import { button, element, region } from "../draw/dom.js";
import { report, toast } from "../draw/notices.js";
import { awaySeats } from "../state/views.js";
import { words } from "../words.js";

/** @import { SeatRequest } from "../state/seat-request.js" */
/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} visit @param {SeatRequest} seatRequest */
export function claimButton(visit, seatRequest) {
  const offer = visit.seats.length ? words.claim.offerAnother : words.claim.offer;
  const choose = () => {
    const choices = awaySeats(visit.view.room).map(({ seat, name }) =>
      button(words.claim.ask(name), () => {
        dialog.close();
        seatRequest.claimSeat(seat, name).then(() => toast(words.claim.asking), report);
      }),
    );
    const dialog = openDialog(offer, element("p", {}, words.claim.explain), ...choices);
  };
  return button(offer, choose);
}

/** @param {Visit} visit */
export function claimQuestions(visit) {
  const question = region(element("div", { class: "claims", role: "alert" }));
  const draw = () => {
    const claim = visit.seats.length ? visit.view.room.claims[0] : undefined;
    question.show(claim, () => {
      if (!claim) return [];
      /** @param {boolean} allow */
      const answer = (allow) => () =>
        visit
          .ask({ type: "answer_claim", seat: claim.seat, ticket: claim.ticket, allow })
          .catch(report);
      const answers = element(
        "div",
        "row",
        button(words.claim.refuse, answer(false)),
        button(words.claim.allow, answer(true), { look: "primary" }),
      );
      return [
        element("div", "paper stack", element("p", {}, words.claim.question(claim.name)), answers),
      ];
    });
  };
  return { node: question.node, draw };
}
