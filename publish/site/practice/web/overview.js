// The page of progress. practice/contents.js has listed the book's items in pcaContents.

const linkTo = ({ chapter, anchor }, words) =>
  make("a", { href: new URL(`${chapter.address}#${anchor}`, SITE) }, words);
const nameOf = (item) => (item.kind === "family" ? `New numbers: ${item.title}` : item.title);
const total = (standings, field) => standings.reduce((sum, x) => sum + x[field], 0);

/** Such as " (2 without help, 1 with help)". Version 0.2 did not record which. */
function helpIn(standings) {
  const [solved, alone, helped] = ["solved", "alone", "helped"].map((x) => total(standings, x));
  const counts = { "without help": alone, "with help": helped, "from before": solved - alone - helped };
  const said = Object.entries(counts).filter(([, n]) => n).map(([how, n]) => `${n} ${how}`);
  return solved ? ` (${said.join(", ")})` : "";
}

function countsOf(standings) {
  const lines = [];
  for (const [kind, title, done] of [
    ["derivation", "Derivations", "finished"],
    ["exercise", "Exercises", "solved"],
    ["family", "Problems with new numbers", "solved"],
  ]) {
    const own = standings.filter((standing) => standing.kind === kind);
    const outOf = kind === "family" ? "" : ` of ${own.length}`;
    if (own.length) lines.push(`${title}: ${total(own, "solved")}${outOf} ${done}${helpIn(own)}`);
  }
  return make("ul", { class: "progress-counts" }, ...lines.map((line) => make("li", {}, line)));
}

function stateOf(item) {
  if (item.kind === "family" && item.solved) return `${item.solved} solved${helpIn([item])}`;
  if (item.alone) return "done without help";
  if (item.solved) return item.helped ? "done with help" : "done";
  if (item.isWrong) return "not right yet";
  return item.isBegun ? "begun" : "not tried";
}

function chapterCard(chapter, standings, isOpen) {
  const done = standings.filter((standing) => standing.solved).length;
  const bar = make("progress", { value: done, max: standings.length, "aria-label": chapter.title });
  const rows = standings.map((x) => make("li", {}, linkTo(x, nameOf(x)), `: ${stateOf(x)}`));
  const summary = make("summary", {}, `${done} of ${standings.length} done`);
  const all = make("details", { "data-chapter": chapter.address }, summary, make("ul", {}, ...rows));
  all.open = isOpen;
  const next = nextOf(standings);
  const onward = make("p", {}, ...(next ? ["Next: ", linkTo(next, nameOf(next))] : ["All done."]));
  const title = make("h3", {}, chapter.title);
  return make("div", { class: "progress-chapter" }, title, bar, countsOf(standings), onward, all);
}

/** What was typed for something that this edition has reworded, moved or dropped. */
function strayWork() {
  const known = new Set(pcaContents.flatMap((chapter) => chapter.items.map((item) => item.record)));
  const names = recordNames().filter((name) => !known.has(name) && !name.startsWith("scratchpad "));
  return names.flatMap((name) =>
    (readRecord(name)?.drafts ?? []).filter((draft) => !isBlank(draft)).map((draft) => {
      const lines = draft.lines.map(({ typed, gap }) => (gap ? `${typed}   (gap: ${gap})` : typed));
      const texts = textsOf(draft).map(([box, text]) => `${box}: ${text}`);
      return make("li", {}, name, make("pre", {}, [...lines, ...texts].join("\n")));
    }),
  );
}

const part = (name) => document.getElementById(`progress-${name}`);

function fillList(name, rows) {
  part(name).querySelector("ul").replaceChildren(...rows);
  part(name).hidden = !rows.length;
}

function drawOverview() {
  const byChapter = pcaContents.map(standingsIn);
  const all = byChapter.flat();
  const next = nextOf(all);
  const place = (item) => [linkTo(item, nameOf(item)), `, in ${item.chapter.title}`];
  part("next").replaceChildren(...(next ? [make("b", {}, "Next: "), ...place(next)] : ["All done."]));
  part("totals").replaceChildren(countsOf(all));
  const wrong = all.filter((item) => item.isWrong && item.kind !== "family");
  fillList("wrong", wrong.map((item) => make("li", {}, ...place(item))));
  fillList("stray", strayWork());
  const open = [...part("chapters").querySelectorAll("details[open]")].map((x) => x.dataset.chapter);
  const cards = pcaContents.flatMap((chapter, at) =>
    byChapter[at].length ? chapterCard(chapter, byChapter[at], open.includes(chapter.address)) : [],
  );
  part("chapters").replaceChildren(...cards);
}

let onShow = [];

function drawSet(passedBy = []) {
  onShow = mixedSet(pcaContents, passedBy);
  const rows = onShow.map((family) => {
    const place = make("div", { class: "practice" });
    addFamily(place, family, { isInSet: true });
    const why = make("p", { class: "practice-note" }, `${family.chapter.title}. ${family.why}`);
    return make("li", {}, place, why);
  });
  part("set").replaceChildren(...rows);
}

function markCarriedAnswers() {
  for (const { record, boxes } of pcaContents.flatMap((chapter) => chapter.items)) {
    const isCarried = readRecord(record)?.events.at(-1)?.kind === "carried";
    if (boxes && isCarried) new Work(record).markCarried(answersAll(boxes));
  }
}

function drawAll() {
  markCarriedAnswers();
  drawOverview();
  drawSet();
}

function addTransfer() {
  const [status, show] = statusBox();
  const chooser = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    try {
      const gained = await loadWork(file);
      drawAll();
      const said = gained ? `It added to your work on ${counted(gained, "item")}.` : "It held nothing new.";
      show("finished", "Loaded.", said);
    } catch (error) {
      show("failed", "Nothing was changed.", error.message);
    }
    chooser.value = ""; // so that the same file can be chosen again
  });
  const ways = [button("Save to a file", saveWork), button("Load a file", () => chooser.click())];
  part("file").append(make("div", { class: "practice-actions" }, ...ways, chooser), status);
}

drawAll();
addTransfer();
part("new-set").addEventListener("click", () => {
  drawSet(onShow.map((family) => family.record));
  part("set").querySelector("button")?.focus();
});
part("from-file").hidden = location.protocol !== "file:";
whenStored(drawOverview);
document.addEventListener("pca-work", drawOverview);
