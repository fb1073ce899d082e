// What a source may use although an old browser lacks it, because it looks first or the browser does
// no harm by ignoring it. A key is part of a path, and a feature is the start of MDN's name for it.

export const OPTIONAL = {
  // Safari 12 ignores these, and scrolls a little differently.
  "client/page/": [
    "api.Element.scrollIntoView.options_parameter",
    "api.HTMLElement.focus.options_preventScroll_parameter",
  ],
  "app/tournament-screen.jsx": ["api.Navigator.userActivation", "api.UserActivation"],
  "device/buzz.js": ["api.Navigator.userActivation", "api.UserActivation", "api.Navigator.vibrate"],
  // With no AudioContext, the page is silent.
  "device/sound.js": ["api.Audio", "api.BiquadFilterNode", "api.GainNode", "api.OscillatorNode"],
  "device/wake-lock.js": ["api.Navigator.wakeLock", "api.WakeLock"],
  "device/wake-video.js": ["api.HTMLMediaElement.disableRemotePlayback"],
  "invite/invitation.jsx": ["api.Clipboard", "api.Navigator.clipboard", "api.Navigator.share"],
  "offline/prepare.js": [
    "api.Window.appinstalled_event",
    "api.Window.beforeinstallprompt_event",
    "api.Window.requestIdleCallback",
  ],
  // Safari has its voices from the start.
  "speech/speech.js": ["api.SpeechSynthesis.voiceschanged_event"],
  // Nothing calls these unless `motionAllowed()`.
  "table/moves.js": ["api.Element.animate", "api.Animation"],
  "table/stage.js": ["api.Animation.finish"],
  "words/names.js": ["javascript.builtins.Intl.Segmenter"],
  "node_modules/@zakj/no-sleep": [
    "api.Document.fullscreenchange_event",
    "api.Navigator.wakeLock",
    "api.WakeLock",
  ],
  "node_modules/@preact/signals": ["javascript.builtins.Symbol.dispose"],
};
