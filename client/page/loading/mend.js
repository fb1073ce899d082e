// A filter or a hotel's Wi-Fi may answer for a file with a page of its own, and status 200. The
// browser's cache then holds that page under the file's name, and a reload does not replace it.

/** @param {string} url @param {RequestCache} cache */
const arrives = (url, cache) =>
  fetch(url, { cache }).then(
    (response) =>
      response.ok &&
      /javascript|css/.test(response.headers.get("Content-Type") ?? "") &&
      // A body that is left unread may never reach the cache.
      response.blob().then(Boolean, () => false),
    () => false,
  );

/** Fetches again each script and stylesheet of which the browser has no good copy. A failed import
 * does not say which file it was. @returns {Promise<boolean>} Whether all of them are good now. */
export async function mendFiles() {
  const files = performance
    .getEntriesByType("resource")
    .map(({ name }) => name.split("?")[0])
    .filter((url) => /\/assets\/[^/]+\.(js|css)$/.test(url));
  const mended = [...new Set(files)].map(
    async (url) => (await arrives(url, "force-cache")) || arrives(url, "reload"),
  );
  return (await Promise.all(mended)).every(Boolean);
}
