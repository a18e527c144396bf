// Keeps records in the reader's own browser. A record is named "page id".

const PREFIX = `pca-work ${SITE.pathname} `; // one host may serve several copies of the book
const OLD_PREFIX = `pca-practice ${SITE.pathname}book/`;

/** What the browser refused to keep, which then lasts as long as the page. */
const unkept = new Map();

/** A browser that blocks storage throws at any mention of it. */
function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function recordNames() {
  const stored = storedKeys(PREFIX).map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unkept.keys()])].sort();
}

/** Undefined, if there is none. */
function readRecord(name) {
  try {
    return unkept.get(name) ?? vetted(JSON.parse(localStorage.getItem(PREFIX + name)));
  } catch {
    return undefined;
  }
}

/** Whether the browser kept it. */
function writeRecord(name, record) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(record));
    unkept.delete(name);
  } catch {
    unkept.set(name, record);
  }
  return !unkept.has(name);
}

/** Moves what version 0.2 stored. Anything that cannot be moved stays where it is. */
function upgradeStorage() {
  for (const key of storedKeys(OLD_PREFIX)) {
    const name = key.slice(OLD_PREFIX.length).replace(".html ", " ");
    try {
      const old = upgraded(JSON.parse(localStorage.getItem(key)));
      const record = merged(readRecord(name) ?? blankRecord(), old);
      if (writeRecord(name, record)) localStorage.removeItem(key);
    } catch (error) {
      console.warn(key, error);
    }
  }
}

/** Calls back when another tab may have written, also while this page was asleep. */
function whenStored(callback) {
  addEventListener("storage", callback);
  addEventListener("pageshow", (event) => event.persisted && callback());
}

upgradeStorage();
