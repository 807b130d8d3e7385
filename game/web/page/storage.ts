// Keeps the player's files in IndexedDB. What cannot be written stays in memory, and is tried again.

import type { SavedFile } from "../messages.js";
import { say } from "./words.js";

const STORE = "files";
/** In ms. */
const RETRY = 5000;

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error);
    // A write counts only once its transaction has, which is when a full disk shows.
    const { transaction } = request;
    if (transaction) {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    } else {
      request.onsuccess = () => resolve(request.result);
    }
  });
}

export class Storage {
  private database: IDBDatabase | undefined;
  private readonly unsaved = new Map<string, SavedFile>();
  private writing: Promise<void> = Promise.resolve();
  private isFailing = false;

  /** `report` is told when saving begins to fail, and then with nothing once it works again. */
  constructor(private readonly report: (problem?: string) => void) {
    setInterval(() => this.isFailing && void this.save([]), RETRY);
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** If they cannot be read, nothing is written either, so that what is there stays whole. */
  async load(): Promise<SavedFile[]> {
    try {
      const opening = indexedDB.open("chicane", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
      const database = await finished(opening);
      const files = await finished<SavedFile[]>(
        database.transaction(STORE).objectStore(STORE).getAll(),
      );
      this.database = database;
      return files;
    } catch {
      this.report(say("site-no-storage"));
      return [];
    }
  }

  /** It never fails. Ask `hasUnsaved` afterwards. */
  save(files: SavedFile[]): Promise<void> {
    for (const file of files) this.unsaved.set(file.path, file);
    return (this.writing = this.writing.then(() => this.write()));
  }

  private async write(): Promise<void> {
    if (!this.database) return;
    // Records go before replays, and nothing is removed until what replaces it is safe.
    const size = (file: SavedFile): number => file.bytes?.length ?? Number.MAX_SAFE_INTEGER;
    try {
      for (const file of [...this.unsaved.values()].sort((a, b) => size(a) - size(b))) {
        const store = this.database.transaction(STORE, "readwrite").objectStore(STORE);
        await (file.bytes ? finished(store.put(file)) : finished(store.delete(file.path)));
        if (this.unsaved.get(file.path) === file) this.unsaved.delete(file.path);
      }
      if (this.isFailing) this.report();
      this.isFailing = false;
    } catch (error) {
      const cause =
        (error as Error | null)?.name === "QuotaExceededError"
          ? "site-storage-full"
          : "site-storage-failed";
      if (!this.isFailing) this.report(say(cause));
      this.isFailing = true;
    }
  }
}
