// Rooms and games as the server would describe them.

export const seat = (number, name, fields = {}) => ({
  seat: number,
  name,
  walter: false,
  connected: true,
  covered: false,
  auto: false,
  ...fields,
});

export const room = (seats, fields = {}) => ({
  code: "BCDFGH",
  phase: "playing",
  host: 0,
  rules: {},
  settings: {},
  seats,
  claims: [],
  queue: [],
  gone: [],
  champion: null,
  ...fields,
});

/** @param seats As `seat` makes them, with any fields of a player. */
export const game = (seats, fields = {}) => ({
  number: 1,
  step: 1,
  battle: 0,
  waiting: [],
  awaited: [],
  fighting: seats.map(({ seat }) => seat),
  pot: 0,
  aside: 0,
  table: [],
  players: seats.map((each) => ({ deck: 5, won: 0, out: false, left: false, ...each })),
  result: null,
  ...fields,
});
