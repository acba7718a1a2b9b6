// Keeps the file of a queued upload in IndexedDB, under its press's key. It may be too large for
// localStorage, where the press itself is.
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openFileStore() {
  const opening = indexedDB.open("sunder");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await resultOf(opening)).transaction("files", "readwrite").objectStore("files");
}

export const storeFile = async (key, bytes) => resultOf((await openFileStore()).put(bytes, key));
export const storedFile = async (key) => resultOf((await openFileStore()).get(key));
export const deleteFile = async (key) => resultOf((await openFileStore()).delete(key));
