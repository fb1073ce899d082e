const DOWNLOAD_GRACE_MS = 60_000;

/** Hands the browser a download. @param {string} name @param {BlobPart} contents @param {string} type */
export function saveFile(name, contents, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
}
