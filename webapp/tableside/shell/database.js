/** The saved texts in IndexedDB, by key. What they mean is Python's business (campaign/store.py). */

const TEXTS = "texts";
const META = "meta";
const KEPT_WRITES = 20;
const MOST_LISTED_KEYS = 100;
const PROGRESS_KEYS = 200;

/** @typedef {Record<string, string | null>} Changes Texts by key; null deletes. */
/** @typedef {{from: string, to: string, keys: string[]}} Write The keys that one revision changed. */
/**
 * Works out the changes to save. `news` is what other tabs have saved since the last call, and `clashing` the keys that
 * this tab has also changed but not saved. For those keys this tab's texts win, unless it returns others.
 * @typedef {(news: Changes, clashing: string[]) => Changes | void} Work
 */
/**
 * What a tab has changed and could not save.
 * @typedef {object} Held
 * @property {Changes} unsaved
 * @property {Changes} beneath What was stored under the same keys.
 */

export class Database {
  /** @type {IDBDatabase | null} */
  #open = null;
  /** @type {Map<string, string>} What is saved, as far as this tab has read. */
  #known = new Map();
  /** @type {Map<string, string | null>} What could not be saved yet. Every later transaction tries again. */
  #unsaved = new Map();
  #revision = null;
  /** @type {Write[]} The latest writes, unbroken up to `#revision`. They spare other tabs from reading everything. */
  #writes = [];
  #maybeErased = false;
  /** Called when the browser may have taken the database away, as it does to erase the site's data. */
  onLost = () => {};
  /** Called now and then during a long write. */
  onProgress = () => {};

  /**
   * @param {string} name
   * @param {Held | null} [held] From an engine of this tab that has stopped.
   */
  constructor(name, held) {
    this.name = name;
    for (const [key, text] of Object.entries(held?.beneath ?? {})) if (text !== null) this.#known.set(key, text);
    this.#unsaved = new Map(Object.entries(held?.unsaved ?? {}));
  }

  /** @returns {Held | null} */
  get held() {
    if (!this.#unsaved.size) return null;
    const beneath = [...this.#unsaved.keys()].map((key) => [key, this.#known.get(key) ?? null]);
    return { unsaved: Object.fromEntries(this.#unsaved), beneath: Object.fromEntries(beneath) };
  }

  /** @returns {Changes} All that this tab has, saved or not. */
  get texts() {
    return Object.fromEntries([...this.#known, ...this.#unsaved]);
  }

  /** @returns {Promise<IDBDatabase>} */
  async connect() {
    this.#open ??= await new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => [TEXTS, META].forEach((store) => request.result.createObjectStore(store));
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        const lose = () => {
          database.close();
          this.#open = null;
          this.#maybeErased = true;
          this.onLost();
        };
        for (const type of ["close", "versionchange"]) database.addEventListener(type, lose);
        resolve(database);
      };
    });
    return this.#open;
  }

  /**
   * Run `work` exactly once, on the latest saved state, and save what it returns.
   * Reading, working and writing are one transaction, so two tabs never overwrite each other's changes.
   * @param {Work} work
   * @returns {Promise<{wrote: boolean, failure: Error | null}>}
   */
  async change(work) {
    let ran = false;
    let thrown;
    const run = (news, clashing) => {
      ran = true;
      try {
        for (const [key, text] of Object.entries(work(news, clashing) ?? {})) this.#unsaved.set(key, text);
      } catch (error) {
        thrown = error;
      }
      for (const [key, text] of this.#unsaved) if (text === (this.#known.get(key) ?? null)) this.#unsaved.delete(key);
    };
    let outcome;
    const connection = this.#open;
    try {
      outcome = { wrote: await this.#transact(await this.connect(), run), failure: null };
    } catch (failure) {
      if (!ran) run({}, []);
      outcome = { wrote: false, failure };
      // An erasure that aborts a transaction sends no close event, since the connection is closed here first.
      if (connection && connection === this.#open && failure?.name !== "QuotaExceededError") this.onLost();
      // Safari drops connections while a tab sleeps, and a new one is the cure.
      this.#open?.close();
      this.#open = null;
    }
    if (thrown) throw thrown;
    return outcome;
  }

  /**
   * @param {IDBDatabase} database
   * @param {Work} run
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
      const proceed = (news, clashing) => {
        run(news, clashing);
        written = [...this.#unsaved];
        try {
          written.forEach(([key, text], at) => {
            const request = text === null ? texts.delete(key) : texts.put(text, key);
            if (at && at % PROGRESS_KEYS === 0) request.onsuccess = this.onProgress;
          });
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
        if (revision === this.#revision) return proceed({}, []);
        this.#maybeErased ||= revision === undefined;
        meta.get("writes").onsuccess = ({ target: { result = [] } }) => {
          // A tab of an earlier release writes without listing its keys.
          writes = result.at(-1)?.to === revision ? result : [];
          this.#read(texts, writes, (saved) => proceed(...this.#news(saved)));
        };
      };
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser refused to save."));
      // One that begins just as Chromium erases the database neither aborts nor completes.
      database.onclose = () => reject(new Error("The browser closed the database."));
      transaction.oncomplete = () => {
        for (const [key, text] of written) void (text === null ? this.#known.delete(key) : this.#known.set(key, text));
        this.#unsaved.clear();
        this.#maybeErased = false;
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
   * @returns {Parameters<Work>} How `saved` differs from what this tab knew, which it then replaces.
   */
  #news(saved) {
    const [news, clashing] = [{}, []];
    for (const key of new Set([...saved.keys(), ...this.#known.keys()])) {
      const [text, known] = [saved.has(key) ? String(saved.get(key)) : null, this.#known.get(key) ?? null];
      if (text === known) continue;
      if (text === null && this.#maybeErased) {
        // What the browser has erased goes back in.
        if (!this.#unsaved.has(key)) this.#unsaved.set(key, known);
      } else if (!this.#unsaved.has(key)) news[key] = text;
      else if (text !== this.#unsaved.get(key)) clashing.push(key);
    }
    this.#known = saved;
    this.#maybeErased = false;
    return [news, clashing];
  }
}
