// The data folder as the browser stores it, in IndexedDB. Every tab's workers share it.
//
// Files are stored in blocks, so that a change costs only the blocks that it wrote. The folder has
// one `listing`, `{ id, revision, files }`, where `files` maps each name to `{ size, mtime }`. Each
// block has the revision that wrote it, so a worker can fetch just what it has missed. `id` is new
// whenever the browser has cleared the site's data.

const SITE = new URL("../../../", import.meta.url).pathname;
export const BLOCK_BYTES = 16_384;
export const EMPTY_LISTING = { id: "", revision: 0, files: {} };

let opened;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open(`sunderkit ${SITE}`, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("listing");
    const blocks = request.result.createObjectStore("blocks", { keyPath: ["file", "number"] });
    blocks.createIndex("revision", "revision");
  };
  return resultOf(request);
}

/** Runs `use(stores, listing)` in one transaction, and resolves once that is on disk. */
async function inTransaction(mode, use) {
  let transaction;
  const begin = () => opened.transaction(["listing", "blocks"], mode, { durability: "strict" });
  try {
    transaction = begin();
  } catch {
    // There is no connection yet, or the browser has closed it, as Safari does to an idle tab's.
    opened = await open();
    opened.onversionchange = ({ target }) => target.close();
    transaction = begin();
  }
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("It was aborted."));
  });
  const stores = {
    listing: transaction.objectStore("listing"),
    blocks: transaction.objectStore("blocks"),
  };
  const used = resultOf(stores.listing.get(0)).then((listing) =>
    use(stores, listing ?? EMPTY_LISTING),
  );
  // Left alone, the transaction would commit whatever was put before the failure.
  used.catch(() => transaction.abort()).catch(() => {});
  const [result] = await Promise.all([used, ended]);
  return result;
}

const isSame = (one, other) => one.id === other.id && one.revision === other.revision;

/** Resolves to `{ listing, blocks }` with the blocks written since `known`, or null if none were. */
export const changesSince = (known) =>
  inTransaction("readonly", async (stores, listing) => {
    if (isSame(listing, known)) return null;
    const isLater = listing.id === known.id && listing.revision > known.revision;
    const missed = IDBKeyRange.lowerBound(isLater ? known.revision : 0, true);
    return { listing, blocks: await resultOf(stores.blocks.index("revision").getAll(missed)) };
  });

/**
 * Stores the folder's new `files` and changed `blocks`, all or nothing, and resolves to its new
 * listing. If another worker has stored a change since `known`, it resolves to null instead.
 */
export const storeChange = (known, files, blocks) =>
  inTransaction("readwrite", (stores, stored) => {
    if (!isSame(stored, known)) return null;
    const id = stored.id || `${Date.now()} ${Math.random()}`;
    const listing = { id, revision: stored.revision + 1, files };
    for (const [file, { size }] of Object.entries(stored.files)) {
      const sizeNow = files[file]?.size ?? 0;
      if (sizeNow >= size) continue;
      const firstUnused = Math.ceil(sizeNow / BLOCK_BYTES);
      stores.blocks.delete(IDBKeyRange.bound([file, firstUnused], [file, Infinity]));
    }
    for (const block of blocks) stores.blocks.put({ ...block, revision: listing.revision });
    stores.listing.put(listing, 0);
    return listing;
  });
