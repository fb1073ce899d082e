// The words of "How to play". The rest are in words.js.

export const ruleBook = {
  steps: [
    { cards: ["back", "back"], text: "Everyone taps their deck to turn over one card." },
    { cards: ["9H", "4S"], winner: "9H", text: "The highest card takes them all." },
    {
      cards: ["QD", "QC"],
      text: "A tie is War! Three cards go face down, one goes face up, and the highest takes the lot.",
    },
  ],
  goal: "Win every card and you win the game.",
  order: "From lowest to highest",
  ladder: ["2C", "3D", "4S", "5H", "6C", "7D", "8S", "9H", "TC", "JD", "QS", "KH", "AS"],
  questionsHeading: "Questions and answers",
  questions: [
    ["Do suits matter?", "Never. A seven of hearts ties with a seven of clubs."],
    [
      "Who is Walter?",
      "A walrus who is always up for a game. He is the computer, he never keeps you waiting, and he has no more say in the cards than you do.",
    ],
    [
      "What happens when my deck runs out?",
      "The cards you have won are shuffled and become your new deck. You are out only when you have no cards at all.",
    ],
    [
      "Who goes to war when three or more play?",
      "Only those who tied for the highest card. The others sit it out, and their cards stay in the middle for the winner. A tie lower down is no war.",
    ],
    [
      "What if the war is a tie too?",
      "Then there is another war on top of it, and a bigger prize.",
    ],
    [
      "What if I have too few cards for a war?",
      "You put down what you have, with your last card face up. If you have none, the other player takes the cards. If nobody in the tie has any, the cards wait for the winner of the next battle.",
    ],
    [
      "How long does a game take?",
      "Often a few hundred battles. For a short one, pick Quick or Bedtime in Settings. The host can also press “Finish now”, and most cards wins.",
    ],
    [
      "We play it differently at home. Can we here?",
      "Very likely. Settings has jokers, twos that beat aces, one card down in a war, and more.",
    ],
    [
      "Can I stop and come back later?",
      "Yes. Close the page whenever you like. A game waits 90 days, and is listed on the first page of this device.",
    ],
    [
      "Someone has wandered off. What now?",
      "After 15 seconds you can let Walter play for them. They get their seat back with one tap.",
    ],
    [
      "Can I play with a keyboard?",
      "Space flips your card. With several players on one device, the keys 1, 2, 3 and so on flip for each.",
    ],
    [
      "Is it rigged?",
      "No, and you need not take our word. The shuffle is sealed before the deal. After the game, press “Check this deal” and your own browser checks it.",
    ],
  ],
};
