/** The saved texts in IndexedDB, by key. What they mean is Python's business (campaign/store.py). */

const TEXTS = "texts";
const META = "meta";
const KEPT_WRITES = 20;
const MOST_LISTED_KEYS = 100;

/** @typedef {Record<string, string | null>} Changes Texts by key; null deletes. */
/** @typedef {{from: string, to: string, keys: string[]}} Write The keys that one revision changed. */

export class Database {
  /** @type {IDBDatabase | null} */
  #open = null;
  /** @type {Map<string, string>} What Python has been told is saved. */
  #known = new Map();
  /** @type {Changes} What could not be saved yet. Every later transaction tries again. */
  #unsaved = {};
  #revision = null;
  /** @type {Write[]} The latest writes, unbroken up to `#revision`. They spare other tabs from reading everything. */
  #writes = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Promise<IDBDatabase>} */
  async connect() {
    this.#open ??= await new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => [TEXTS, META].forEach((store) => request.result.createObjectStore(store));
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        database.onclose = database.onversionchange = () => {
          database.close();
          // The browser is erasing the site's data. What this tab holds goes back in with the next change.
          this.#open = null;
          this.#unsaved = { ...Object.fromEntries(this.#known), ...this.#unsaved };
        };
        resolve(database);
      };
    });
    return this.#open;
  }

  /**
   * Run `work` exactly once, on the latest saved state, and save what it returns.
   * Reading, working and writing are one transaction, so two tabs never overwrite each other's changes.
   * @param {(news: Changes) => Changes} work Is given what other tabs have saved since the last call.
   * @returns {Promise<{wrote: boolean, failure: Error | null}>} `failure` is set while a change is unsaved.
   */
  async change(work) {
    let ran = false;
    let thrown;
    const run = (news) => {
      ran = true;
      try {
        Object.assign(this.#unsaved, work(news));
      } catch (error) {
        thrown = error;
      }
    };
    let outcome;
    try {
      outcome = { wrote: await this.#transact(await this.connect(), run), failure: null };
    } catch (failure) {
      if (!ran) run({});
      outcome = { wrote: false, failure: Object.keys(this.#unsaved).length ? failure : null };
      // Safari drops connections while a tab sleeps, and a new one is the cure.
      this.#open?.close();
      this.#open = null;
    }
    if (thrown) throw thrown;
    return outcome;
  }

  /**
   * @param {IDBDatabase} database
   * @param {(news: Changes) => void} run
   * @returns {Promise<boolean>} Whether anything was written.
   */
  #transact(database, run) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction([TEXTS, META], "readwrite");
      const [texts, meta] = [transaction.objectStore(TEXTS), transaction.objectStore(META)];
      const asked = meta.get("revision");
      let revision;
      let writes = this.#writes;
      let written = [];
      const proceed = (news) => {
        run(news);
        written = Object.entries(this.#unsaved);
        try {
          for (const [key, text] of written) void (text === null ? texts.delete(key) : texts.put(text, key));
          if (written.length) {
            const write = { from: revision, to: `${Date.now()}-${Math.random()}`, keys: written.map(([key]) => key) };
            writes = written.length > MOST_LISTED_KEYS ? [] : [...writes.slice(1 - KEPT_WRITES), write];
            meta.put((revision = write.to), "revision");
            meta.put(writes, "writes");
          }
          transaction.commit?.();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      asked.onsuccess = () => {
        revision = asked.result;
        if (revision === this.#revision) return proceed({});
        meta.get("writes").onsuccess = ({ target: { result = [] } }) => {
          // A tab of an earlier release writes without listing its keys.
          writes = result.at(-1)?.to === revision ? result : [];
          this.#read(texts, writes, (saved) => proceed(this.#news(saved)));
        };
      };
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser refused to save."));
      transaction.oncomplete = () => {
        for (const [key, text] of written) void (text === null ? this.#known.delete(key) : this.#known.set(key, text));
        this.#unsaved = {};
        this.#revision = revision;
        this.#writes = writes;
        resolve(written.length > 0);
      };
    });
  }

  /**
   * Read all that is saved. Where `writes` reach back to this tab's revision, only their keys need be fetched.
   * @param {IDBObjectStore} texts
   * @param {Write[]} writes
   * @param {(saved: Map<string, string>) => void} then
   */
  #read(texts, writes, then) {
    const since = writes.findIndex(({ from }) => from && from === this.#revision);
    if (since < 0) {
      const [keys, values] = [texts.getAllKeys(), texts.getAll()];
      values.onsuccess = () => then(new Map(keys.result.map((key, at) => [key, values.result[at]])));
      return;
    }
    const asked = [...new Set(writes.slice(since).flatMap(({ keys }) => keys))].map((key) => [key, texts.get(key)]);
    asked.at(-1)[1].onsuccess = () => {
      const saved = new Map(this.#known);
      for (const [key, { result }] of asked) void (result === undefined ? saved.delete(key) : saved.set(key, result));
      then(saved);
    };
  }

  /**
   * @param {Map<string, string>} saved
   * @returns {Changes}
   */
  #news(saved) {
    const news = {};
    for (const key of new Set([...saved.keys(), ...this.#known.keys()])) {
      if (saved.get(key) === this.#known.get(key) || key in this.#unsaved) continue;
      news[key] = saved.has(key) ? String(saved.get(key)) : null;
    }
    this.#known = saved;
    return news;
  }
}
