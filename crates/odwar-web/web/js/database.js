import { ProblemError } from './core/client.js';

/**
 * A database in IndexedDB. The connection is opened on first use, and reopened after a failure or a version change, or
 * when the browser has closed it.
 */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /**
   * @param {string} name
   * @param {string[]} stores
   * @param {(database: IDBDatabase, store: string) => unknown} createStore
   */
  constructor(name, stores, createStore) {
    this.name = name;
    this.storeNames = stores;
    this.createStore = createStore;
  }

  /**
   * Resolves once the transaction is complete. If `callback` throws, the transaction is rolled back.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => T} callback
   * @returns {Promise<T>}
   */
  async transact(mode, callback) {
    try {
      // A cached connection may have been closed. The retry is safe, since `callback` has not run yet.
      const transaction = await this.#beginTransaction(mode).catch(() => this.#beginTransaction(mode));
      return await new Promise((resolve, reject) => {
        transaction.onabort = () => {
          transaction.db.close();
          reject(transaction.error);
        };
        try {
          const result = callback(...this.storeNames.map((store) => transaction.objectStore(store)));
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      });
    } catch (error) {
      throw ProblemError.fromKind('storage', { cause: String(error) });
    }
  }

  /**
   * Discards the cached connection if it could not be opened or has been closed.
   * @param {IDBTransactionMode} mode
   */
  async #beginTransaction(mode) {
    const connection = (this.#connection ??= this.#openConnection());
    try {
      return (await connection).transaction(this.storeNames, mode);
    } catch (error) {
      if (this.#connection === connection) this.#connection = undefined;
      throw error;
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  #openConnection() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => this.storeNames.forEach((store) => this.createStore(request.result, store));
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }
}
