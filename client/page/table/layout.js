// Chooses how to seat the players so that the cards are as large as the screen allows.
// Sizes are in card widths; seat.css draws the shapes that are measured here.

/** @typedef {{shape: string, farSeats: number, cardPx: number, platePx: number}} Layout */

const CARD_HEIGHT = 1.4;
const MIDDLE_HEIGHT = 0.8;
const LARGEST_CARD_PX = 340;
const SMALLEST_CARD_PX = 24;
// How much larger its cards must be for a lopsided arrangement to be chosen.
const HANDICAP = 1.2;

/** `plate` is the height of a name plate. @type {Record<string, {width: number, height: (plate: number) => number}>} */
const SHAPES = {
  wide: { width: 2.9, height: (plate) => CARD_HEIGHT + 0.16 + plate },
  flat: { width: 2.8, height: (plate) => Math.max(CARD_HEIGHT, 0.92 + plate) },
  tall: { width: 1.3, height: (plate) => CARD_HEIGHT + 0.95 + 1.75 * plate },
};

// On a wide screen, which may be a TV across the room, names do not shrink with the cards.
const PLATE_SHARE_OF_WIDE = 0.1;

/** @param {number} seats @param {number} widthPx @param {number} heightPx @returns {Layout} */
export function chooseLayout(seats, widthPx, heightPx) {
  const smallestPlatePx = Math.max(34, widthPx > heightPx ? heightPx * PLATE_SHARE_OF_WIDE : 0);
  /** @param {number} cardPx */
  const platePxFor = (cardPx) => Math.min(Math.max(smallestPlatePx, cardPx * 0.42), 96);
  const layouts = [Math.ceil(seats / 2), 0].flatMap((farSeats) =>
    Object.entries(SHAPES).map(([shape, { width, height }]) => {
      const rows = farSeats ? 2 : 1;
      let cardPx = Math.min(LARGEST_CARD_PX, Math.floor(widthPx / (farSeats || seats) / width));
      const neededPx = () => cardPx * (MIDDLE_HEIGHT + rows * height(platePxFor(cardPx) / cardPx));
      while (cardPx > SMALLEST_CARD_PX && neededPx() > heightPx) cardPx -= 1;
      return { shape, farSeats, cardPx, platePx: platePxFor(cardPx) };
    }),
  );
  const isDuel = seats === 2 && widthPx > heightPx;
  /** @param {Layout} layout */
  const merit = ({ shape, cardPx, farSeats }) => {
    const isBalanced = isDuel ? !farSeats && shape === "flat" : farSeats && shape !== "flat";
    return isBalanced ? cardPx : cardPx / HANDICAP;
  };
  return layouts.reduce((best, layout) => (merit(layout) > merit(best) ? layout : best));
}

/** Seats in order round the table, turned so that ours is in the middle of the near side.
 * @param {number[]} seats @param {number | undefined} ours @param {number} farSeats */
export function placeSeats(seats, ours, farSeats) {
  const nearSeats = seats.length - farSeats;
  const turn =
    ours !== undefined && seats.includes(ours)
      ? seats.indexOf(ours) - Math.floor((nearSeats - 1) / 2)
      : 0;
  const turned = [...seats.slice(turn), ...seats.slice(0, turn)];
  return { near: turned.slice(0, nearSeats), far: turned.slice(nearSeats).reverse() };
}
