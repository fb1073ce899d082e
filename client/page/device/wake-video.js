// A stand-in for the Wake Lock API: a screen stays on while a video plays, even a blank one.

import NoSleep from "@zakj/no-sleep";

const noSleep = new NoSleep();
/** @type {HTMLVideoElement} */
const video = Reflect.get(noSleep, "noSleepVideo");

// A muted video starts with no tap, and leaves the person's music alone. WebKit does not count one
// that is muted or that loops, so there the silent track plays, mixed with other sound if it can be.
const isWebKit = navigator.vendor.startsWith("Apple");
video.muted = video.loop = !isWebKit;
if (isWebKit) {
  const audioSession = Reflect.get(navigator, "audioSession");
  if (audioSession) audioSession.type = "ambient";
  // The library loops its WebM file, and rewinds its MP4 file, at times too late.
  video.querySelector("[type$=webm]")?.remove();
  video.load();
  video.onended = () => noSleep.enabled && noSleep.enable();
  // Auto play begins only when the server answers. A video that was loaded in a tap may play later.
  addEventListener("click", () => video.paused && video.load(), { capture: true, once: true });
}

// Chromium counts a muted video only if it covers much of the window.
video.style.cssText =
  "position:fixed;top:0;left:0;width:100%;height:100%;z-index:-1;opacity:0;pointer-events:none";
video.setAttribute("aria-hidden", "true");
video.removeAttribute("title");
video.disableRemotePlayback = true;

const lock = {
  get released() {
    return video.paused;
  },
  release: () => noSleep.disable(),
};

export const wakeVideo = {
  async request() {
    await noSleep.enable(); // Its types leave the promise out.
    return noSleep.enabled ? lock : null;
  },
};
