// Chooses how to seat the players so that the cards are as large as the screen allows.
// Sizes are in card widths; seat.css draws the shapes that are measured here.

/** @typedef {{shape: string, farSeats: number, cardPx: number, platePx: number, spot: SpotSize}} Layout */
/** @typedef {{width: number, height: number, face: number}} SpotSize `face` is the width of each card on it. */

const CARD_HEIGHT = 1.4;
const ONE_CARD = { width: 1, height: CARD_HEIGHT, face: 1 };
const MIDDLE_HEIGHT = 0.8;
const LARGEST_CARD_PX = 340;
const SMALLEST_CARD_PX = 24;
// How much larger its cards must be for a lopsided arrangement to be chosen.
const HANDICAP = 1.2;

/** `plate` is the height of a name plate. @type {Record<string, {width: (spot: number) => number, height: (spot: number, plate: number) => number}>} */
const SHAPES = {
  wide: { width: (spot) => spot + 1.9, height: (spot, plate) => spot + 0.16 + plate },
  flat: { width: (spot) => spot + 1.8, height: (spot, plate) => Math.max(spot, 0.92 + plate) },
  tall: {
    width: (spot) => Math.max(1.3, spot + 0.3),
    height: (spot, plate) => spot + 0.95 + 1.75 * plate,
  },
};

// On a wide screen, which may be a TV across the room, names do not shrink with the cards.
const PLATE_SHARE_OF_WIDE = 0.1;

/** @param {number} seats @param {number} widthPx @param {number} heightPx
 * @param {(shape: string) => SpotSize | undefined} [spotFor] If a seat turns up more than one card.
 * @returns {Layout} */
export function chooseLayout(seats, widthPx, heightPx, spotFor) {
  const smallestPlatePx = Math.max(34, widthPx > heightPx ? heightPx * PLATE_SHARE_OF_WIDE : 0);
  /** @param {number} cardPx */
  const platePxFor = (cardPx) => Math.min(Math.max(smallestPlatePx, cardPx * 0.42), 96);
  const layouts = [Math.ceil(seats / 2), 0].flatMap((farSeats) =>
    Object.entries(SHAPES).map(([shape, { width, height }]) => {
      const rows = farSeats ? 2 : 1;
      const spot = spotFor?.(shape) ?? ONE_CARD;
      let cardPx = Math.min(
        LARGEST_CARD_PX,
        Math.floor(widthPx / (farSeats || seats) / width(spot.width)),
      );
      const neededPx = () =>
        cardPx * (MIDDLE_HEIGHT + rows * height(spot.height, platePxFor(cardPx) / cardPx));
      while (cardPx > SMALLEST_CARD_PX && neededPx() > heightPx) cardPx -= 1;
      return { shape, farSeats, cardPx, platePx: platePxFor(cardPx), spot };
    }),
  );
  const isDuel = seats === 2 && widthPx > heightPx;
  /** @param {Layout} layout */
  const merit = ({ shape, cardPx, farSeats, spot }) => {
    const isBalanced = isDuel ? !farSeats && shape === "flat" : farSeats && shape !== "flat";
    return (cardPx * spot.face) / (isBalanced ? 1 : HANDICAP);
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
