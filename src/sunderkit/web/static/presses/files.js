// The bytes of files that wait in the queue, which are too many for localStorage.
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function files() {
  const opening = indexedDB.open("sunder");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await result(opening)).transaction("files", "readwrite").objectStore("files");
}

export const keepFile = async (key, bytes) => result((await files()).put(bytes, key));
export const keptFile = async (key) => result((await files()).get(key));
export const dropFile = async (key) => result((await files()).delete(key));
