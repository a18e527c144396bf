// "Try it yourself": takes the place of a derivation while the reader works at it.

async function rowOf({ line, reason = [] }, kind = "line") {
  const formula = make("span", { class: kind }, ...(await typeset(line, "\\displaystyle ")));
  const why = make("span", { class: "reason" }, ...(await typeset(reason)));
  return make("li", {}, make("div", { class: "step" }, formula, why));
}

async function noteOf(title, sentence) {
  const words = make("span", {}, ...(await typeset(sentence)));
  return make("div", { class: "premise" }, make("b", {}, title), " ", words);
}

/** The frame, with the task and its first line. It borrows the derivation's styles. */
async function frameOf(task) {
  const frame = make("div", { class: "derivation framed practice-panel", role: "group" });
  frame.setAttribute("aria-label", "Your turn");
  for (const note of Object.entries({ ...task.notes, Show: task.claim })) {
    frame.append(await noteOf(...note));
  }
  const stops = [];
  for (const [at, stop] of task.stops.entries()) {
    stops.push(await noteOf(at ? "then" : "Via", stop));
  }
  const list = make("ol", { role: "list", "aria-label": "The lines so far" });
  list.append(await rowOf({ line: task.first }, "line opening"));
  frame.append(...stops, list);
  return { frame, list, stops };
}

const reasonOf = ({ reason }, otherwise) => (reason.length ? reason : [otherwise]);

/** Without the checker: the reader works on paper, and uncovers the lines in turn. */
async function coveredPanel(task, work, close) {
  const { frame, list } = await frameOf(task);
  const [status, show] = statusBox();
  let shown = 0;
  const hint = button("Hint", async () => {
    const reason = reasonOf(task.steps[shown], "just tidy up");
    show("hint", "The book's reason:", ...(await typeset(reason)));
  });
  const next = button("Show the next line", async () => {
    const step = task.steps[shown++];
    if (!task.steps[shown]) {
      done.focus();
      hint.hidden = next.hidden = true;
      work.note("shown");
      work.noteSolved();
    }
    list.append(await rowOf(step));
    const line = make("span", { class: "visually-hidden" }, ...(await typeset(step.line)));
    show(next.hidden ? "hint" : "", next.hidden ? "That is the last line." : "", line);
  });
  const done = button("Close", close);
  hint.hidden = next.hidden = !task.steps.length;
  const how = "Write the next line on paper, then uncover it. To type your own lines and \
have them checked, open the book on its website, or with “make serve”.";
  const actions = make("div", { class: "practice-actions" }, next, hint, done);
  frame.append(make("p", { class: "practice-note" }, how), status, actions);
  return { frame, focus: () => (next.hidden ? done : next).focus() };
}

/** With the checker. The draft holds the reader's lines, and what is in the boxes. */
async function typingPanel(task, work, close, cover) {
  const { frame, list, stops } = await frameOf(task);
  const [status, show] = statusBox();
  const preview = make("div", { class: "practice-preview" });
  const [loading, progress] = loadingMeter();
  const [line, gap] = [fieldFor("line"), fieldFor("gap")];
  const gapLabel = make("label", {}, "The gap between the two lines", gap);
  const submit = make("button", { class: "practice-main" }, "Check");
  const entry = make("div", {}, make("label", {}, "Your next line", line), submit);
  let lastField = line;
  let edits = 0; // a reply to anything but the latest edit is dropped
  let drawings = 0; // and so is any drawing but the latest
  let isChecking = false;
  const keys = await keyboard(task.keys, () => lastField);
  const form = make("form", { submit: check }, preview, entry, gapLabel, keys);
  const hints = [button("Hint", hint), button("The book's line", fillIn)];
  const back = button("Take back a line", takeBack);
  const again = button("Start again", startAgain);
  const done = button("Close", close);
  const actions = make("div", { class: "practice-actions" }, ...hints, back, again, done);
  frame.append(form, loading, status, actions, attemptsOf(work), await spellings(task.firstTyped));

  function fieldFor(name) {
    const field = make("textarea", { rows: 1, enterkeyhint: "go", name, ...AS_TYPED });
    field.addEventListener("focus", () => {
      if (!checker.watchers.has(progress)) wake();
      lastField = field;
    });
    field.addEventListener("input", edited);
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) check(event);
    });
    return field;
  }

  function wake() {
    progress(checker.share);
    return update();
  }

  async function ask(action, retry, isWanted) {
    checker.watchers.add(progress);
    const asked = work.draft.lines;
    const lines = asked.map(({ typed, gap }) => [typed, gap]);
    const request = { action, task: task.id, lines, typed: line.value, gap: gap.value };
    try {
      const reply = await checker.ask(task.tasks, request, isWanted);
      frame.dataset.checker = "ready";
      if (status.dataset.kind === "failed") show("", "");
      if (reply?.kind !== "outdated") return reply;
      if (!isSame(asked, work.draft.lines)) return;
      const { typed, gap } = asked[reply.kept];
      work.turnTo({ ...blankDraft(), lines: asked.slice(0, reply.kept), typed: { line: typed, gap } });
      const advice = "Carry on from this line of yours. The rest is kept as another attempt.";
      show("unproved", "The book has changed.", advice);
    } catch (error) {
      frame.dataset.checker = "failed";
      const tryAgain = button("Try again", () => (show("", ""), line.focus(), retry()));
      const ways = [tryAgain, button("Uncover the lines instead", cover)];
      show("failed", error.message, make("div", { class: "practice-actions" }, ...ways));
    }
  }

  function edited() {
    work.write({ typed: { line: line.value, gap: gap.value } });
    refit();
  }

  /** Fits the boxes and the preview to what is typed. */
  function refit() {
    for (const field of [line, gap]) {
      field.removeAttribute("aria-invalid");
      field.style.height = "auto";
      if (field.scrollHeight) field.style.height = `${field.scrollHeight + 2}px`;
    }
    edits++;
    const isAwake = checker.watchers.has(progress) && status.dataset.kind !== "failed";
    if (isAwake && !form.hidden) update();
  }

  async function update() {
    const edit = edits;
    const reply = await ask("preview", update, () => edit === edits);
    const nodes = reply?.line ? await typeset(reply.line, "\\displaystyle ") : [];
    if (!reply || edit !== edits) return;
    // Half of a line seldom reads, so the last that did stays in view, faded.
    if (reply.line || !line.value.trim()) preview.replaceChildren(...nodes);
    preview.classList.toggle("practice-faded", !reply.line);
  }

  async function check(event) {
    event?.preventDefault();
    if (isChecking) return;
    if (!line.value.trim()) return show("hint", "Type the next line first.");
    isChecking = true;
    show("waiting", "", "Checking…");
    const [typed, itsGap, before] = [line.value, gap.value, work.draft.lines];
    const reply = await ask("check", check);
    if (reply && isSame(before, work.draft.lines)) {
      if (reply.kind === "false") work.note("wrong");
      if (reply.row) {
        const reason = reasonOf(reply.row, "by algebra");
        const isLast = reply.kind === "finished";
        const row = { ...reply.row, reason, typed, gap: itsGap, isLast };
        if (isLast) work.noteSolved();
        await put([...before, row], line.value === typed ? "" : line.value, "");
        if (isLast) done.focus({ preventScroll: true });
      }
      await announce(reply);
    }
    isChecking = false;
  }

  async function announce({ kind, title, said, marked, field, row, wantsGap }) {
    const parts = [];
    for (const sentence of said) parts.push(make("div", {}, ...(await typeset(sentence))));
    if (row) {
      const why = await typeset(reasonOf(row, "by algebra"));
      parts.unshift(make("div", { class: "visually-hidden" }, ...why));
    }
    if (marked) {
      const [before, fault, after] = marked;
      parts.push(make("pre", {}, before, make("mark", {}, fault || " "), after));
      preview.replaceChildren();
      const box = field === "gap" ? gap : line;
      box.setAttribute("aria-invalid", "true");
      box.setSelectionRange(before.length + fault.length, before.length + fault.length);
    }
    if (wantsGap) gapLabel.hidden = false;
    show(kind, title, ...parts);
    status.scrollIntoView({ block: "nearest" });
  }

  /** The book's step from the last of its lines that the reader has come to. */
  function nextStep() {
    const place = Math.min(work.draft.lines.at(-1)?.place ?? 0, task.steps.length - 1);
    return [task.steps[place], task.steps[place - 1]?.line ?? task.first];
  }

  async function hint() {
    const [step, from] = nextStep();
    work.note("hinted");
    const reason = await typeset(reasonOf(step, "just tidy up"));
    const start = from.map((piece) => piece.replace(/^\{\} (=|\\le|\\ge|\\Long\w+) /, ""));
    show("hint", "From", ...(await typeset(start)), " the book's reason is: ", ...reason);
  }

  async function fillIn() {
    const [{ typed }] = nextStep();
    work.note("shown");
    await put(work.draft.lines, typed, "");
    show("hint", "The book's line is in the box.", "See why it holds, and check it.");
    submit.focus({ preventScroll: true });
  }

  async function takeBack() {
    const last = work.draft.lines.at(-1);
    if (!last) return;
    await put(work.draft.lines.slice(0, -1), last.typed, last.gap);
    show("hint", "Your last line is back in the box.");
    line.focus();
  }

  function startAgain() {
    work.startAgain();
    line.focus();
  }

  function put(lines, typed, itsGap) {
    work.write({ lines, typed: { line: typed, gap: itsGap } });
    return draw();
  }

  /** Shows the draft, and stores nothing. */
  async function draw() {
    const { lines, typed } = work.draft;
    const [last, drawing] = [lines.at(-1), ++drawings];
    [line.value, gap.value, lastField] = [typed.line ?? "", typed.gap ?? "", line];
    const passed = stops.length - (last?.stopsAhead ?? stops.length);
    stops.forEach((stop, at) => stop.classList.toggle("practice-passed", at < passed));
    if (document.activeElement === gap && !gap.value) line.focus();
    form.hidden = Boolean(last?.isLast);
    for (const help of hints) help.hidden = form.hidden || !task.steps.length;
    [gapLabel.hidden, back.hidden, again.hidden] = [!gap.value, !last, !form.hidden];
    preview.replaceChildren();
    refit();
    const rows = [];
    for (const row of lines) rows.push(await rowOf(row));
    if (drawing === drawings) list.replaceChildren(list.firstChild, ...rows);
  }

  work.redraw = () => {
    if (work.draft.lines.at(-1)?.isLast) show("finished", "You have finished this one.");
    else if (status.dataset.kind !== "failed") show("", "");
    return draw();
  };
  await work.redraw();
  return { frame, focus: () => (form.hidden ? done : line).focus() };
}

function addPanel(place, task) {
  // A derivation is hidden while the reader works at it. An exercise may show none.
  const original = task.standsAlone ? {} : place.previousElementSibling;
  const work = new Work(`${PAGE} ${task.id}`);
  const canType = location.protocol !== "file:";
  const opener = button("Try it yourself", begin, { class: "practice-opener" });
  const standing = make("span", { class: "practice-note" });

  async function begin() {
    work.catchUp();
    // The download need not wait until the panel is typeset.
    if (canType && !work.draft.lines.at(-1)?.isLast) checker.start(task.tasks).catch(() => {});
    (await open(canType)).focus();
  }

  async function open(isTyping) {
    const cover = async () => (await open(false)).focus();
    const panel = await (isTyping
      ? typingPanel(task, work, close, cover)
      : coveredPanel(task, work, close));
    work.setOpen(isTyping);
    original.hidden = true;
    place.replaceChildren(panel.frame);
    return panel;
  }

  function rest() {
    work.redraw = () => {};
    work.changed = () => {
      standing.textContent = hasAny(work.record.events, SOLVED) ? " ✓ Finished" : "";
    };
    work.changed();
    place.replaceChildren(opener, standing);
  }

  function close() {
    original.hidden = false;
    document.dispatchEvent(new Event("pca-shown")); // for formulas.js
    work.setOpen(false);
    rest();
    opener.focus();
  }

  if (!canType && !task.steps.length) return; // there is nothing to uncover
  rest();
  if (task.isExercise || task.standsAlone) watchSolution(place, work);
  if (work.record.isOpen && canType) open(true);
}
