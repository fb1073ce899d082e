import { signal } from "@preact/signals";

/** False only if the device knows that it has no network. */
export const isOnline = signal(navigator.onLine);

for (const change of ["online", "offline"])
  addEventListener(change, () => (isOnline.value = navigator.onLine));
