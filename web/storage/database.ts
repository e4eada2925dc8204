// The page's IndexedDB database. What it holds are files that carry their own format versions.

const version = 1;
const stores = ["training", "models"] as const;

export async function transact<T>(
  store: (typeof stores)[number],
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open("afterstate", version);
  opening.onupgradeneeded = () => {
    for (const name of stores) opening.result.createObjectStore(name);
  };
  const connection = await new Promise<IDBDatabase>((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = connection.transaction(store, mode);
  const request = act(transaction.objectStore(store));
  connection.close(); // It stays open until the transaction ends.
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
