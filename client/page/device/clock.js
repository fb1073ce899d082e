/** The time of day, for how long ago something was. It can be wrong, so nothing is timed by it. */
// eslint-disable-next-line no-restricted-globals -- No other clock outlasts a reload, or runs while a tablet sleeps.
export const wallClockMs = () => Date.now();
