// A first game needs no spectator's controls. They come with the lobby, or else when they are needed.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { whenLoaded } from "../state/on-demand.js";

/** @typedef {typeof import("./spectator-controls.jsx").SpectatorControls} Controls */

export const spectatorControls = signal(/** @type {Controls | null} */ (null));

/** @param {Parameters<Controls>[0]} props */
export function LateSpectatorControls(props) {
  const View = spectatorControls.value;
  useLayoutEffect(() => {
    if (View) return;
    whenLoaded(import("./spectator-controls.jsx"), ({ SpectatorControls }) => {
      spectatorControls.value = SpectatorControls;
    });
  }, [View, props.screen.visit.health]);
  return View && <View {...props} />;
}
