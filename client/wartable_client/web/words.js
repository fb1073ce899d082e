// Every word on the page. To translate it, translate this file and `rule-book.js`, which is apart
// only so that it loads on demand. Names of rules and presets come from the server.

const LANGUAGE = "en";

/** @param {string[]} items */
const list = (items) => new Intl.ListFormat(LANGUAGE).format(items);
/** @param {number} number @param {string} one */
const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString(LANGUAGE)} ${number === 1 ? one : many}`;
/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 60 || seconds % 30 ? count(seconds, "second") : count(seconds / 60, "minute");
/** Keeps a right-to-left name from reordering the sentence around it. @param {string} name */
const apart = (name) =>
  /[\u0590-\u08ff\u200f\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
/** @param {string[]} names */
const people = (names) => list(names.map(apart));

/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @param {string} card */
const cardName = ([rank, suit]) =>
  rank === "X" ? "joker" : `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

/** @typedef {(name: string) => string} OfName */
/** @typedef {(names: string[]) => string} OfNames */
/** @typedef {(number: number) => string} OfNumber */
/** @typedef {(name: string, number: number) => string} OfNameAndNumber */
/** @typedef {Record<string, string | undefined>} Lookup */

export const words = {
  language: LANGUAGE,
  title: "War",
  stakeLetters: ["W", "A", "R"],
  friendlyNames: [
    "Biscuit",
    "Bubbles",
    "Button",
    "Clover",
    "Doodle",
    "Jellybean",
    "Mango",
    "Muffin",
    "Noodle",
    "Peanut",
    "Pebble",
    "Pickle",
    "Pumpkin",
    "Sunny",
    "Waffle",
    "Ziggy",
  ],
  people,
  cardName,
  /** @type {OfNumber} */ cards: (number) => count(number, "card"),
  /** @type {OfName} */ spelled: (code) => [...code].join(" "),
  close: "Close",
  cancel: "Not now",
  homeButton: "Home",
  settingsButton: "Settings",
  rulesButton: "How to play",
  reconnecting: "Reconnecting…",
  entering: "Shuffling the cards…",
  yourName: "Your name",

  home: {
    tagline: "Flip a card. The highest wins!",
    playWalter: "Play Walter",
    playFriends: "Play with friends",
    codeLabel: "Got a code or a link?",
    codeHint: "CODE",
    join: "Join",
    watch: "Watch",
    badCode: "A code is six letters, like BCDFGH.",
    unfinished: "Carry on playing",
    finished: "Finished lately",
  },

  lobby: {
    heading: "Your table",
    code: "Room code",
    scan: "Scan to join",
    share: "Share",
    shareText: "Come and play War with me!",
    copied: "Link copied. Send it to a friend!",
    link: "Link",
    copy: "Copy link",
    copyByHand: "Copy the link from the box.",
    onlyThisMachine:
      "Only this machine can reach this server, so friends cannot join yet. To let in your home network, start it with:",
    hostCommand: "wartable-server --host 0.0.0.0",
    /** @param {number} taken @param {number} seats */
    players: (taken, seats) => `At the table (${taken} of ${seats})`,
    addWalter: "Add Walter",
    addLocal: "Add a player on this device",
    localName: "Their name",
    add: "Add player",
    /** @type {OfName} */ remove: (name) => `Remove ${name}`,
    host: "Host",
    deal: "Deal",
    rematch: "Rematch",
    needTwo: "Invite a friend or add Walter to begin.",
    /** @type {OfName} */ hostDeals: (name) => `Waiting for ${apart(name)} to deal`,
    invited: "Come and play War!",
    sitDown: "Take a seat",
    noSeat: "No seat is free, but you can watch.",
    changeRules: "Change the rules",
    seeRules: "See the rules",
    customRules: "House rules",
  },

  seat: {
    you: "You",
    ready: "Ready",
    thinking: "To flip",
    away: "Away",
    covered: "Walter plays",
    auto: "Auto",
    sittingOut: "Sitting out",
    out: "Out",
    flipMine: "Flip your card",
    /** @type {OfName} */ flip: (name) => `Flip ${name}’s card`,
    /** @param {number} deck @param {number} won */
    counts: (deck, won) => `${count(deck + won, "card")}: ${deck} in the deck, ${won} won`,
  },

  table: {
    heading: "The table",
    war: "War!",
    tap: "Tap to flip!",
    tapForWar: "It’s a tie! Tap again!",
    takeSeatBack: "Walter is playing for you. Tap to take your seat back.",
    standingStill: "Paused until a player comes back",
    /** @type {OfNames} */ waitingFor: (names) =>
      `Waiting for ${names.length > 3 ? count(names.length, "player") : people(names)}`,
    /** @type {OfNames} */ atWar: (names) => `War between ${people(names)}!`,
    youSitOut: "You sit this war out.",
    /** @type {OfNumber} */ battle: (number) => `Battle ${number}`,
    lastBattle: "Last battle!",
    /** @type {OfName} */ timeLeft: (clock) => `${clock} left`,
    /** @type {OfNumber} */ pot: (number) => `${count(number, "card")} to win`,
    /** @type {OfNumber} */ watching: (number) => `${number} watching`,
    /** @type {(name: string, card: string) => string} */ shows: (name, card) =>
      `${name}: ${cardName(card)}.`,
    /** @type {OfNameAndNumber} */ takes: (name, number) =>
      `${apart(name)} takes ${count(number, "card")}`,
    /** @type {OfNameAndNumber} */ holds: (name, number) => `${name} has ${number}.`,
    /** @type {OfNames} */ reshuffles: (names) => `Shuffle time for ${people(names)}!`,
    /** @type {OfName} */ forfeits: (name) => `${apart(name)} has too few cards to fight.`,
    /** @type {OfNames} */ knockedOut: (names) =>
      `${people(names)} ${names.length > 1 ? "are" : "is"} out. Well played!`,
    carried: "Nobody can take them. The cards stay in the middle!",
    dealing: "Here come the cards!",
    autoPlay: "Auto play",
    stop: "Stop",
    cover: "Let Walter play for them",
    /** @type {OfNames} */ mayCover: (names) => `You can let Walter play for ${people(names)}.`,
    emote: "Send a face",
    /** @type {Lookup} */
    emotes: {
      wave: "Hello",
      laugh: "Ha ha",
      wow: "Wow",
      cry: "Oh no",
      clap: "Well done",
      heart: "Love it",
    },
    /** @type {(name: string, emote: string) => string} */ says: (name, emote) =>
      `${name}: ${emote}!`,
    joinNext: "Play the next game",
    joiningNext: "You will play the next game",
    saveSeat: "Save me a seat",
  },

  claim: {
    /** @type {OfName} */ ask: (name) => `I am ${apart(name)}`,
    offer: "Lost your seat?",
    offerAnother: "Lost another seat?",
    explain: "Pick your name, and another player can let you back in.",
    asking: "Asking the others to let you in…",
    /** @type {OfName} */ question: (name) =>
      `Someone says they are ${apart(name)}, and wants that seat back.`,
    allow: "Let them in",
    refuse: "No",
  },

  results: {
    /** @type {OfNames} */ winners: (names) =>
      names.length > 1 ? `${people(names)} share the win!` : `${apart(names[0])} wins!`,
    /** @type {Lookup} */
    reasons: {
      deck_played: "The deck is played out.",
      battle_limit: "That was the last battle.",
      time_limit: "Time is up.",
      stopped: "The game was finished early.",
    },
    /** @type {OfNumber} */ length: (battles) => `${count(battles, "battle")} fought.`,
    /** @type {OfNumber} */ place: (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`,
    places: "Places",
    chart: "Who held the cards",
    /** @param {string} name @param {{cards: number, battle: number, wars: number}} war */
    biggestWar: (name, { cards, battle, wars }) =>
      `Biggest war: ${apart(name)} took ${cards} cards in battle ${battle}${wars > 1 ? `, after ${wars} wars in a row` : ""}.`,
    noWar: "Not a single war. How peaceful!",
    check: "Check this deal",
    download: "Download the record",
  },

  check: {
    fair: "This deal was fair",
    partly: "Nothing wrong, as far as this browser saw",
    unfair: "This deal does not check out",
    /** @type {Record<string, Record<string, (number: number) => string>>} */
    findings: {
      commitment: {
        passed: () => "The server’s secret is the one it sealed before the deal.",
        unseen: () =>
          "The server’s secret fits its seal, but this browser came too late to see the seal before the deal.",
        failed: () => "The server’s secret is not the one it sealed.",
      },
      salt: {
        passed: () =>
          "The shuffle used the dealer’s salt: a random extra that keeps the server from choosing the cards.",
        unseen: () => "The dealer added no salt, so the server alone decided the shuffle.",
        failed: () => "The salt is not the one this browser saw.",
      },
      ownSalt: {
        unseen: () =>
          "This browser’s salt went unanswered, and the deal used another. Unless someone dealt from another device, the server may have chosen it.",
      },
      cards: {
        passed: (cards) =>
          `This browser shuffled the pack again. Every card it saw come off the dealt decks (${cards}) is in its place.`,
        unseen: () => "This browser did not see the first cards, so it has none to compare.",
        failed: (cards) =>
          `${count(cards, "card")} that this browser saw should not have been there.`,
      },
    },
    /** @type {Lookup} */
    outcomes: { passed: "Passed", unseen: "Not seen", failed: "Failed" },
    limits:
      "Only the dealer’s own browser can vouch for the salt, and a dealer who runs the server could choose both. To replay the whole game, download the record and run “wartable verify” on it.",
  },

  settings: {
    device: "This device",
    felt: "Table colour",
    /** @type {Lookup} */
    felts: { green: "Green", blue: "Blue", red: "Red", purple: "Purple", night: "Night" },
    sound: "Sound",
    speed: "Speed",
    speeds: /** @type {[number, string][]} */ ([
      [2000, "Slow"],
      [1000, "Steady"],
      [300, "Fast"],
      [50, "Zoom"],
    ]),
    game: "The game",
    presets: "Pick a game",
    houseRules: "All the house rules",
    /** @type {Lookup} */
    choices: {
      classic: "Classic",
      quick: "Quick",
      pile: "On a pile",
      under: "Under the deck",
      last_card: "Use the last card",
      lose: "Lose",
      even: "Even hands",
      all: "Every card",
    },
    on: "Yes",
    off: "No",
    none: "None",
    duration,
    hostOnly: "The host chooses these.",
    betweenGames: "Rules can change when this game is over.",
    /** @param {number} players @param {number} battles @param {number} minutes */
    length: (players, battles, minutes) =>
      `With ${players} players: about ${count(battles, "battle")}, or ${count(minutes, "minute")} of tapping.`,
    /** @type {OfNumber} */ earlyOut: (battle) =>
      `Someone is usually out by battle ${battle}, with a long wait ahead.`,
    /** @type {OfNumber} */ suggestLimit: (battles) => `Stop after ${battles} battles`,
    invite: "Invite someone",
    handOver: "Continue on another device",
    handOverHelp:
      "Scan this, or open the link there. Keep it to yourself: whoever has it can play your cards.",
    handOverScan: "Scan to continue",
    finish: "Finish now",
    finishQuestion: "End the game here? Whoever has the most cards wins.",
    leave: "Leave the table",
    leaveQuestion:
      "Give up your seat for good? To take a break, just close the page: your seat will wait.",
  },

  /** Why we are not in a room, by the server's code: a heading and a sentence. @type {Record<string, string[] | undefined>} */
  farewells: {
    expired: [
      "This table has been cleared away",
      "Nobody played here for a long while, so Walter tidied up. He would love a new game.",
    ],
    no_such_room: [
      "We can’t find that table",
      "Check the code with your friend. If it is an old one, the table may have been cleared away.",
    ],
    removed: [
      "Your seat was given up",
      "The host made room at the table. You can always start a game of your own.",
    ],
    seat_gone: ["That seat is no longer yours", "It was given up, or has been asked for again."],
  },
  cannotEnter: "We couldn’t get you in",

  /** Short notices, by the server's code. Others are shown in the server's own words. @type {Lookup} */
  troubles: {
    offline: "The server can’t be reached. Try again in a moment.",
    game_started: "They have already begun. Watch, and play the next game!",
    room_full: "The table is full.",
    room_locked: "The table is locked, but you can watch.",
    seat_gone: "Your seat here was given up.",
    claim_refused: "You were not let in to that seat.",
  },
};
