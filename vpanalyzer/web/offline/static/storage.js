/**
 * The browser's stored data. Every later release must open it.
 *
 * In the IndexedDB database "vpa", the store "kept" has two entries: "files", a `Files`, and
 * "stamp", which is new at each write. A tab writes only over the stamp that it read.
 */

/**
 * @typedef {object} Files
 * @property {Uint8Array | null} history A SQLite file; see records.py.
 * @property {Uint8Array} scratch See device.py.
 * @property {string} version Of the site that wrote `scratch`.
 */

/** @type {number | undefined} */
let stamp;

/**
 * Each has a connection of its own, since a phone may close one while the app sleeps.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, stored: number | undefined) => void} work
 * @returns {Promise<void>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("vpa", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("kept", mode);
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      const store = transaction.objectStore("kept");
      const stored = store.get("stamp");
      stored.onsuccess = () => work(store, stored.result);
      opening.result.close(); // once the transaction is over
    };
  });
}

/** @returns {Promise<Files | null>} None if this tab has the latest already. */
export async function newerFiles() {
  let files = null;
  await transact("readonly", (store, stored) => {
    if (stored === undefined || stored === stamp) return;
    const request = store.get("files");
    request.onsuccess = () => {
      [files, stamp] = [request.result, stored];
    };
  });
  return files;
}

/**
 * @param {Files} files
 * @returns {Promise<boolean>} False, with nothing written, if another tab has written meanwhile.
 */
export async function storeFiles(files) {
  const next = Math.random();
  let isWritten = false;
  await transact("readwrite", (store, stored) => {
    if (stored !== undefined && stored !== stamp) return;
    store.put(files, "files");
    store.put(next, "stamp");
    isWritten = true;
  });
  if (isWritten) stamp = next;
  return isWritten;
}
