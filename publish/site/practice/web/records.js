// What is kept of a reader's work on one derivation, exercise or family of problems.
//
// A record holds drafts and events. The first draft is the one on show, and the rest are
// other attempts: from another tab, another browser, or before starting again. Events are
// only ever added. So two records can always be merged without losing anything.

const EVENTS = [
  "begun", // a fresh start, or new numbers
  "wrong",
  "advised", // a slip was named, or the book's solution was unfolded
  "hinted",
  "shown", // the worked solution of a problem
  "alone", // solved, with no help since it was begun
  "helped", // solved, with some
  "carried", // an answer from version 0.2, which kept no verdicts
  "earlier", // solved in version 0.2, with or without help
];
const HELP = ["advised", "hinted", "shown"];
const SOLVED = ["alone", "helped", "earlier"];

/** `variant` names one of a family's problems. `typed` holds what is in each box. */
const blankDraft = (variant = "") => ({ variant, lines: [], typed: {}, isChecked: false });
const blankRecord = () => ({ drafts: [blankDraft()], events: [], isOpen: false });

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const textsOf = (draft) => Object.entries(draft.typed).filter(([, text]) => text.trim());
const isBlank = (draft) => !draft.lines.length && !textsOf(draft).length;

/** Whether all that was typed in `part` is in `whole` too. */
function holds(whole, part) {
  if (isBlank(part)) return true;
  const hasLine = ({ typed, gap }, at) =>
    whole.lines[at]?.typed === typed && whole.lines[at].gap === gap;
  const hasText = ([name, text]) => whole.typed[name] === text;
  return whole.variant === part.variant && part.lines.every(hasLine) && textsOf(part).every(hasText);
}

/** Leaves out each draft, after the first, that another holds. */
function pruned([first, ...rest]) {
  let others = [];
  for (const draft of rest) {
    if ([first, ...others].some((kept) => holds(kept, draft))) continue;
    others = [...others.filter((kept) => !holds(draft, kept)), draft];
  }
  return [first, ...others];
}

/** The events of one problem, since it was last begun. */
function roundOf({ events }, variant) {
  const own = events.filter((event) => event.variant === variant);
  return own.slice(own.findLastIndex((event) => event.kind === "begun") + 1);
}

const hasAny = (events, kinds) => events.some((event) => kinds.includes(event.kind));

/** Our own draft stays on show, unless theirs has got further. */
function merged(ours, theirs) {
  const isSolved = (record) => hasAny(roundOf(record, record.drafts[0].variant), SOLVED);
  const [own, other] = [ours.drafts[0], theirs.drafts[0]];
  const isFurther = (holds(other, own) && !isBlank(other)) || (isSolved(theirs) && !isSolved(ours));
  const drafts = isFurther ? [other, ...ours.drafts, ...theirs.drafts] : [...ours.drafts, ...theirs.drafts];
  const unseen = theirs.events.filter((event) => !ours.events.some((seen) => isSame(seen, event)));
  const events = [...ours.events, ...unseen].sort((a, b) => a.at - b.at);
  return { drafts: pruned(drafts), events, isOpen: ours.isOpen || theirs.isOpen };
}

/** FNV-1a. It shows up damage that leaves a file well formed. */
function checksumOf(value) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    sum = Math.imul(sum ^ byte, 0x01000193);
  }
  return (sum >>> 0).toString(16);
}

function demand(value, isRight) {
  if (!isRight) throw new TypeError("This is not a record of work.");
  return value;
}

const aText = (value) => demand(value, typeof value === "string");
const aCount = (value) => demand(value, Number.isSafeInteger(value) && value >= 0);
const aList = (value, each) => demand(value, Array.isArray(value)).map(each);

/** A copy with known fields alone, in a fixed order. It throws if one is amiss. */
function vetted({ drafts, events, isOpen }) {
  const aLine = (row) => ({
    typed: aText(row.typed),
    gap: aText(row.gap),
    line: aList(row.line, aText),
    reason: aList(row.reason, aText),
    place: aCount(row.place),
    stopsAhead: aCount(row.stopsAhead),
    isLast: Boolean(row.isLast),
  });
  const aDraft = ({ variant, lines, typed, isChecked }) => ({
    variant: aText(variant),
    lines: aList(lines, aLine),
    typed: Object.fromEntries(Object.keys(typed).sort().map((name) => [name, aText(typed[name])])),
    isChecked: Boolean(isChecked),
  });
  const anEvent = ({ at, kind, variant }) => ({
    at: aCount(at),
    kind: demand(kind, EVENTS.includes(kind)),
    variant: aText(variant),
  });
  demand(drafts, drafts.length);
  return { drafts: aList(drafts, aDraft), events: aList(events, anEvent), isOpen: Boolean(isOpen) };
}

/** Version 0.2 kept a derivation's lines, or else the text of each box, and no dates. */
function upgraded(old) {
  const isPanel = Array.isArray(old.lines);
  const draft = isPanel
    ? { ...blankDraft(), lines: old.lines, typed: { line: old.typed, gap: old.gap } }
    : { ...blankDraft(), typed: old };
  const kind = draft.lines.at(-1)?.isLast ? "earlier" : "carried";
  const events = isBlank(draft) ? [] : [{ at: 0, kind, variant: "" }];
  return vetted({ drafts: [draft], events, isOpen: isPanel && old.isOpen });
}
