// Before Chrome 104 and Firefox 72, `translate` and `scale` can be animated only as a `transform`.

/** @typedef {{translate?: unknown, scale?: unknown}} Move */

/** @param {Move} move @param {string} resting The transform that the element has anyway. */
function transformOf({ translate = "0 0", scale = 1 }, resting) {
  const [by, times] = [translate, scale].map((pair) => String(pair).replace(" ", ", "));
  return `translate(${by}) scale(${times}) ${resting === "none" ? "" : resting}`;
}

const animate = Element.prototype.animate;

if (animate && !CSS.supports("scale", "1"))
  Element.prototype.animate = function (/** @type {any} */ frames, /** @type {any} */ timing) {
    if (!("scale" in (frames[0] ?? frames))) return animate.call(this, frames, timing);
    const resting = getComputedStyle(this).transform;
    const lowered = Array.isArray(frames)
      ? frames.map((frame) => ({ ...frame, transform: transformOf(frame, resting) }))
      : {
          ...frames,
          transform: frames.scale.map((/** @type {unknown} */ scale) =>
            transformOf({ scale }, resting),
          ),
        };
    return animate.call(this, lowered, timing);
  };
