/**
 * The pieces of the index of the user's entries (ui/own_index.py), between visits.
 * They have a database of their own, since Python makes again whatever is lost. So no failure here is reported.
 */
import { config, storageName } from "./config.js";
import { ask, onEffect } from "./python.js";

const PIECES = "pieces";
// A piece is read only by the code that wrote it.
const VERSION = config.version;
let isShortOfRoom = false;
// An engine that is restarted begins again, perhaps with no index at all.
let stops = 0;
onEffect("stopped", () => stops++);

/**
 * @param {IDBTransactionMode} mode
 * @param {(pieces: IDBObjectStore) => IDBRequest} request
 * @returns {Promise<any>} The request's result, or undefined if it failed.
 */
function withPieces(mode, request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${storageName}:index`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(PIECES);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  })
    .then((database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(PIECES, mode);
        const asked = request(transaction.objectStore(PIECES));
        transaction.oncomplete = () => resolve(asked.result);
        // An erasure may close the database and never end the transaction.
        transaction.onabort = database.onclose = reject;
      }).finally(() => database.close()),
    )
    .catch(() => undefined);
}

onEffect("index-piece", ({ name, text }) => {
  const key = [VERSION, name];
  withPieces("readwrite", (pieces) => (text && !isShortOfRoom ? pieces.put(text, key) : pieces.delete(key)));
});

// The index must never take the room that the user's own changes need.
onEffect("stored", ({ problem }) => {
  if (problem !== "QuotaExceededError") return;
  isShortOfRoom = true;
  withPieces("readwrite", (pieces) => pieces.clear());
});

/** Give Python the pieces, one to a request so that a roll can go between, and then have it index the rest. */
export async function handOverPieces() {
  const engine = stops;
  for (const key of (await withPieces("readonly", (pieces) => pieces.getAllKeys())) ?? []) {
    if (key[0] !== VERSION) {
      await withPieces("readwrite", (pieces) => pieces.delete(key));
      continue;
    }
    const text = await withPieces("readonly", (pieces) => pieces.get(key));
    if (engine !== stops) return;
    await ask("search.take", { name: String(key[1]), text: String(text) });
  }
  if (engine === stops) await ask("search.resume");
}
