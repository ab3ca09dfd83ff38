/** Files that wait for their upload, in IndexedDB so that they outlive the page; failing that, in memory. */
export class WaitingFiles {
  private readonly memory = new Map<string, File>();

  async put(clientId: string, file: File): Promise<void> {
    this.memory.set(clientId, file);
    await transact((files) => files.put(file, clientId));
  }

  async get(clientId: string): Promise<File | undefined> {
    return this.memory.get(clientId) ?? transact<File>((files) => files.get(clientId));
  }

  async remove(clientId: string): Promise<void> {
    this.memory.delete(clientId);
    await transact((files) => files.delete(clientId));
  }
}

function transact<Result>(work: (files: IDBObjectStore) => IDBRequest<Result>): Promise<Result | undefined> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("flowai-chat");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  })
    .then(
      (database) =>
        new Promise<Result>((resolve, reject) => {
          const transaction = database.transaction("files", "readwrite");
          database.close(); // once the transaction has ended
          const request = work(transaction.objectStore("files"));
          transaction.oncomplete = () => resolve(request.result);
          transaction.onabort = reject;
        }),
    )
    .catch(() => undefined);
}
