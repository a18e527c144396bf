// One record, as one tab sees it. Every change is made to the latest that is stored.

class Work {
  /** The draft that this tab is showing. */
  draft;
  /** Called when that draft is replaced, by another tab or by another attempt. */
  redraw = () => {};
  /** Called after any change. */
  changed = () => {};

  constructor(name) {
    this.name = name;
    this.record = readRecord(name) ?? blankRecord();
    this.draft = this.record.drafts[0];
    whenStored(() => this.catchUp());
  }

  get round() {
    return roundOf(this.record, this.draft.variant);
  }

  get isSolved() {
    return hasAny(this.round, SOLVED);
  }

  catchUp() {
    this.record = this.#latest();
    if (!isSame(this.draft, this.record.drafts[0])) {
      this.draft = this.record.drafts[0];
      this.redraw();
    }
    this.changed();
  }

  /** Edits the draft. One that another tab stored meanwhile becomes another attempt. */
  write(changes) {
    const seen = this.draft;
    this.#change(({ drafts: [stored, ...others] }) => {
      const unseen = isSame(stored, seen) ? [] : [stored];
      return { drafts: pruned([{ ...seen, ...changes }, ...unseen, ...others]) };
    });
    this.draft = this.record.drafts[0];
  }

  /** Shows another draft, and keeps this one as another attempt. */
  turnTo(draft) {
    this.#change(({ drafts: [stored, ...others] }) => ({
      drafts: pruned([draft, ...others, stored, this.draft]),
    }));
    this.draft = this.record.drafts[0];
    this.redraw();
  }

  startAgain() {
    this.turnTo(blankDraft());
    this.note("begun");
  }

  /** Once a problem is solved, nothing counts until it is begun again. */
  note(kind) {
    const { variant } = this.draft;
    this.#change((record) => {
      const round = roundOf(record, variant);
      const isKnown = hasAny(round, SOLVED) || (kind !== "wrong" && hasAny(round, [kind]));
      if (isKnown && kind !== "begun") return {};
      // A clock may be set back, and the order of events must hold.
      const at = Math.max(Date.now(), (record.events.at(-1)?.at ?? 0) + 1);
      return { events: [...record.events, { at, kind, variant }] };
    });
  }

  noteSolved() {
    const round = roundOf(this.#latest(), this.draft.variant);
    this.note(hasAny(round, HELP) ? "helped" : "alone");
    // Asks the browser not to clear the work when it is short of room. It may decline.
    navigator.storage?.persist?.().catch(() => {});
  }

  /** An answer from version 0.2 is marked when it is first met, if it is right. */
  markCarried(isRight) {
    if (this.record.events.at(-1)?.kind !== "carried" || !isRight(this.draft)) return;
    this.write({ isChecked: true });
    this.#change(({ events }) => ({ events: [...events, { at: 0, kind: "earlier", variant: "" }] }));
  }

  setOpen(isOpen) {
    this.#change(() => ({ isOpen }));
  }

  /** If storage was cleared, this tab still has its own copy. */
  #latest() {
    return readRecord(this.name) ?? this.record;
  }

  #change(edit) {
    const latest = this.#latest();
    this.record = vetted({ ...latest, ...edit(latest) });
    writeRecord(this.name, this.record);
    this.changed();
    document.dispatchEvent(new Event("pca-work"));
  }
}

/** Offers the reader's other attempts, and says so if the browser keeps nothing. */
function attemptsOf(work) {
  const count = make("span");
  const turn = button("Show another attempt", () => work.turnTo(work.record.drafts[1]));
  const others = make("div", { class: "practice-actions practice-note" }, turn, count);
  const warning = make("p", { class: "practice-note", "aria-live": "polite" });
  work.changed = () => {
    const kept = work.record.drafts.length - 1;
    if (!kept && document.activeElement === turn) {
      others.closest(".practice").querySelector("button:not([hidden])").focus();
    }
    others.hidden = !kept;
    count.textContent = `${counted(kept, "other attempt")} of yours ${kept > 1 ? "are" : "is"} kept.`;
    const refusal = "This browser is not keeping your work: its storage is blocked or full.";
    if (unkept.has(work.name) !== Boolean(warning.textContent)) {
      warning.textContent = unkept.has(work.name) ? refusal : "";
    }
  };
  work.changed();
  return make("div", {}, others, warning);
}

/** Unfolding the solution that follows an exercise counts as help with it. */
function watchSolution(place, work) {
  const isLater = (part) => place.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING;
  const solution = [...document.querySelectorAll(".solution")].find(isLater);
  solution?.firstElementChild.addEventListener("click", () => work.note("advised"), true);
}
