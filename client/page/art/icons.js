/** Line drawings, 24 by 24. */
const PATHS = {
  home: "M3.5 11.5 12 4l8.5 7.500M6 10v10h4.500v-5h3v5H18V10",
  sliders:
    "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.500a2.5 2.5 0 1 0 .01 0M9.5 14.500a2.5 2.5 0 1 0 .01 0",
  play: "M7 4.500v15l12-7.500Z",
  forward: "M4 6v12l8-6ZM13 6v12l8-6Z",
  stop: "M6 6h12v12H6Z",
  again: "M19.5 13a7.5 7.5 0 1 1-2.5-6.600M18 2.500V7h-4.5",
  smile: "M12 3a9 9 0 1 0 .01 0M8 14q4 4.5 8 0M9 9v1m6-1v1",
  share: "M12 15V3.500M8 7l4-4 4 4M7 11H5v9.500h14V11h-2",
  erase: "M9 5h12v14H9l-7-7ZM12 9.500l5 5m0-5-5 5",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 12.500l5 5 9-10.5",
  eye: "M2 12q10-14 20 0Q12 26 2 12M12 9.500a2.5 2.5 0 1 0 .01 0",
  question: "M8 8.500C8 3 16.5 3 16.5 8.500c0 3.5-4.5 3-4.5 7M12 20v.1",
  download: "M12 4v11m-4.5-4L12 15.500l4.5-4.500M5 20h14",
  shield: "M12 3l8 3q0 11-8 15Q4 17 4 6ZM8.5 11.500l2.5 2.5 4.5-5",
  phone: "M7 3h10v18H7ZM11 17.500h2",
  globe: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3q-8 9 0 18q8-9 0-18",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7.500V12l3 2",
  dots: "M5 12h.100M12 12h.100M19 12h.1",
  moon: "M19 15A8 8 0 1 1 10 4.500Q8.5 16 19 15",
  pause: "M9 6v12m6-12v12",
  swords: "M4 4l14 14m-4 1 5-5M20 4 6 18m-1-4 5 5",
  crown: "M5 18 3.5 7.5 9 11.500l3-6.5 3 6.5 5.5-4L19 18Z",
  flag: "M6 21V4h12l-3 4.5 3 4.500H6",
  door: "M13 4H5v16h8M10 12h11m-4-4 4 4-4 4",
  shuffle: "M3 7h3c5 0 5 10 10 10h4M3 17h3c5 0 5-10 10-10h4m-2.5-3 3 3-3 3m0 4 3 3-3 3",
  lock: "M5.5 11h13v9.500h-13ZM8 11V7.500a4 4 0 0 1 8 0V11",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0ZM7 6H3.500q0 5 4 5M17 6h3.500q0 5-4 5M12 14v6m-4 0h8",
  grid: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z",
  people: "M9 5a3 3 0 1 0 .01 0M3 20q0-6 6-6t6 6M16 5.500a3 3 0 0 1 0 5.500M18 14.500q3 1.5 3 5.5",
  star: "M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.300L12 17l-5.6 3.2 1.3-6.300L3 9.600l6.3-.7Z",
  pencil: "M4 20l1-5L16 4l4 4L9 19Z",
  screen: "M3 5h18v12H3ZM8 21h8",
  hand: "M8.5 13.500V4a1.75 1.75 0 0 1 3.5 0v5.500l5.5 1q2.3.6 2 3L18.5 21H9.500L4.3 14.500q-1-2 1.2-2.300Z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const iconArt = (name) => ({
  viewBox: "0 0 24 24",
  markup: `<path d="${PATHS[name]}"/>`,
  look: `icon icon-${name}`,
});

/** The emotes that the server accepts. */
export const EMOTES = { wave: "👋", laugh: "😂", wow: "😮", cry: "😢", clap: "👏", heart: "❤️" };
