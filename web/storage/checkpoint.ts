// The one training run in progress, kept in IndexedDB. The checkpoint carries its own format version.

const database = { name: "afterstate", version: 1, store: "training", key: "checkpoint" };

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<T>(
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open(database.name, database.version);
  opening.onupgradeneeded = () => opening.result.createObjectStore(database.store);
  const connection = await settled(opening);
  const transaction = connection.transaction(database.store, mode);
  const request = act(transaction.objectStore(database.store));
  connection.close(); // It stays open until the transaction ends.
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export function loadCheckpoint(): Promise<Uint8Array | undefined> {
  return transact("readonly", (store) => store.get(database.key));
}

export async function saveCheckpoint(checkpoint: Uint8Array): Promise<void> {
  await transact("readwrite", (store) => store.put(checkpoint, database.key));
}

export function deleteCheckpoint(): Promise<void> {
  return transact("readwrite", (store) => store.delete(database.key));
}
