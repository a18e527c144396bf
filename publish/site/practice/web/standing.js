// What the records say about each item of the book, and so what to do next.

const MIXED_SET = 5; // problems

/** `item` is a derivation, an exercise or a family, as practice/contents.js lists it. */
function standingOf(item, chapter) {
  const { events, drafts } = readRecord(item.record) ?? blankRecord();
  const solved = events.filter((event) => SOLVED.includes(event.kind));
  const count = (kinds) =>
    new Set(solved.filter((x) => kinds.includes(x.kind)).map((x) => x.variant)).size;
  const alone = count(["alone"]);
  const helped = count(["alone", "helped"]) - alone;
  // Unfolding a solution is reading, and no sign that the reader has set to work.
  const worked = events.filter((event) => event.kind !== "advised");
  return {
    ...item,
    chapter,
    solved: count(SOLVED),
    alone,
    helped,
    isBegun: worked.length > 0 || !drafts.every(isBlank),
    isWrong: isStillWrong(item, events),
    first: worked[0]?.at ?? Infinity,
    last: worked.at(-1)?.at ?? -1,
  };
}

/** A family stays wrong until a later problem of it is solved unaided, at the first try. */
function isStillWrong(item, events) {
  const isFamily = item.kind === "family";
  const failures = isFamily ? ["wrong", "shown"] : ["wrong"];
  const failure = events.findLast((event) => failures.includes(event.kind));
  const mends = ({ kind, variant }) =>
    isFamily ? kind === "alone" && variant !== failure.variant : SOLVED.includes(kind);
  return Boolean(failure) && !events.some((event) => event.at > failure.at && mends(event));
}

/** A derivation inside a solution counts only for a reader who takes it up. */
function standingsIn(chapter) {
  const all = chapter.items.map((item) => standingOf(item, chapter));
  return all.filter((standing) => standing.isBegun || !standing.isExtra);
}

/** The first that is not solved, going on from the one that was last worked at. */
function nextOf(standings) {
  const latest = Math.max(...standings.map((standing) => standing.last));
  const from = latest < 0 ? 0 : standings.findLastIndex((standing) => standing.last === latest);
  return [...standings.slice(from), ...standings.slice(0, from)].find((x) => !x.solved);
}

/** Why a family is due, as a rank and in words, and since when it has not been seen. */
function dueness(family, neighbours) {
  if (family.isWrong) return { rank: 0, since: family.last, why: "You got this kind wrong last time." };
  if (!family.isBegun && neighbours.some((x) => x.isWrong && x.kind !== "family")) {
    return { rank: 1, since: 0, why: "You got something wrong in this chapter." };
  }
  if (family.isBegun) {
    return { rank: 2, since: family.last, why: `You last saw this kind on ${dayOf(family.last)}.` };
  }
  const isReached = neighbours.some((neighbour) => neighbour.isBegun);
  const since = Math.min(Date.now(), ...neighbours.map((neighbour) => neighbour.first)) - 1;
  return { rank: isReached ? 2 : 3, since: isReached ? since : 0, why: "You have not tried this kind." };
}

const dayOf = (at) => new Date(at).toLocaleDateString("en-GB", { dateStyle: "long" });

/** What was got wrong comes first, and then what has not been seen for longest. */
function mixedSet(chapters, passedBy) {
  const families = chapters.map(standingsIn).flatMap((standings) =>
    standings.filter((x) => x.kind === "family").map((x) => ({ ...x, ...dueness(x, standings) })),
  );
  const isPassed = (family) => passedBy.includes(family.record);
  families.sort((a, b) => isPassed(a) - isPassed(b) || a.rank - b.rank || a.since - b.since);
  return families.slice(0, MIXED_SET);
}
