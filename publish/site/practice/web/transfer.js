// Saves all of a reader's work to a file, and merges such a file into this browser's.

const FORMAT = { format: "pca-book-work", version: 1 };
const LARGEST_FILE = 20e6; // bytes; a browser keeps about a quarter of that

function saveWork() {
  const records = recordNames().map((name) => [name, readRecord(name)]).filter(([, x]) => x);
  const text = JSON.stringify({ ...FORMAT, checksum: checksumOf(records), records });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const day = new Date().toLocaleDateString("sv"); // which writes 2026-01-31
  make("a", { href, download: `pca-work-${day}.json` }).click();
}

/** The whole file is vetted before anything is stored. Errors are meant for the reader. */
async function recordsIn(file) {
  const foreign = new Error("That is not a file of work that this page saved.");
  const damaged = new Error("That file is damaged. Save it again from the other browser.");
  if (file.size > LARGEST_FILE) throw foreign;
  const text = await file.text();
  if (!text.includes(FORMAT.format)) throw foreign;
  let saved, records;
  try {
    saved = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (saved.version > FORMAT.version) {
    throw new Error("That file is from a later edition of the book. Load it there.");
  }
  try {
    records = aList(saved.records, ([name, record]) => [aText(name), vetted(record)]);
  } catch {
    throw damaged;
  }
  if (checksumOf(records) !== saved.checksum) throw damaged;
  return records;
}

/** All of the file is merged, or none. Gives the number of records that gained by it. */
async function loadWork(file) {
  const changes = [];
  for (const [name, theirs] of await recordsIn(file)) {
    const ours = readRecord(name);
    const both = merged(ours ?? blankRecord(), theirs);
    if (!isSame(both, ours)) changes.push({ name, ours, both });
  }
  for (const [at, { name, both }] of changes.entries()) {
    if (writeRecord(name, both)) continue;
    for (const { name, ours } of changes.slice(0, at + 1).reverse()) restoreRecord(name, ours);
    throw new Error("This browser would not keep it: its storage is blocked or full.");
  }
  return changes.length;
}

function restoreRecord(name, record) {
  if (record) writeRecord(name, record);
  else if (!unkept.delete(name)) localStorage.removeItem(PREFIX + name);
}
