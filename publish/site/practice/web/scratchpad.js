// The scratchpad: a reader's own notes, or a question that came in a link.

const REFUSALS = {
  false: "This is false.",
  unproved: "This could not be proved.",
  unreadable: "This cannot be read.",
};
const OFFLINE = "The checker cannot start in a copy of the book that was opened from a folder. \
Use the website, or “make serve”.";

/** Asks the checker about notes, and shows its progress and any refusal. */
function notesDesk() {
  const [status, show] = statusBox();
  const [loading, progress] = loadingMeter();
  checker.watchers.add(progress);
  let latest = 0;

  /** The reply, or nothing if it failed or was overtaken. */
  async function ask(typed, answers) {
    const turn = ++latest;
    if (location.protocol === "file:") return show("failed", OFFLINE);
    show("waiting", "", "Checking…");
    try {
      const reply = await checker.ask(null, { action: "notes", typed, answers }, () => turn === latest);
      if (turn !== latest) return undefined;
      // A student cannot see the notes, so the number of a line would mean nothing.
      const said = answers ? reply.said?.replace(/^Line \d+:\n/, "") : reply.said;
      const title = answers && reply.kind === "unreadable" ? "Not yet." : REFUSALS[reply.kind];
      if (said) show(reply.kind, title, make("pre", {}, said));
      return reply;
    } catch (error) {
      if (turn === latest) show("failed", error.message);
    }
  }

  /** What was said no longer holds. */
  function forget() {
    latest++;
    show("", "");
  }
  return { ask, forget, show, parts: [loading, status] };
}

/** The checker has escaped all that was typed. */
async function showChain(place, ...pieces) {
  window.MathJax?.typesetClear?.([place]);
  place.replaceChildren(...pieces);
  if (pieces.length) await setMathsIn(place);
}

/** Text to take away, with a button that copies it. */
function copyable(title, text, rows) {
  const field = make("textarea", { readonly: "", rows });
  field.value = text;
  const said = make("span", { class: "practice-note", "aria-live": "polite" });
  const copy = button("Copy", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(text);
      said.textContent = "Copied.";
    } catch {
      said.textContent = "It is selected: copy it with your keyboard or menu.";
    }
  });
  copy.setAttribute("aria-label", `Copy: ${title}`);
  return make("div", {}, make("label", {}, title, field), make("div", { class: "practice-actions" }, copy, said));
}

async function takeaways(notes, { latex, question }) {
  const parts = [];
  if (question) {
    parts.push(copyable("Link for students, with the lines hidden", await linkWith("question", notes), 2));
    parts.push(copyable("LaTeX of the question", question.latex, 4));
  }
  if (latex) parts.push(copyable("LaTeX of the derivation", latex, 4));
  return [...parts, copyable("Link to these notes", await linkWith("notes", notes), 2)];
}

function ownNotes() {
  const work = new Work("scratchpad notes");
  const desk = notesDesk();
  const field = make("textarea", { rows: 12, wrap: "off", ...AS_TYPED, input: edited, keydown, focus: wake });
  const [result, copies] = [make("div"), make("div")];
  const examples = Object.entries(EXAMPLES).map(([title, notes]) => button(title, () => open(notes)));
  const submit = make("button", { class: "practice-main" }, "Check");
  const shortcut = make("span", { class: "practice-note" }, "Or press Ctrl+Enter.");
  const form = make(
    "form",
    { submit: check },
    make("div", { class: "practice-actions", role: "group", "aria-label": "Examples" }, "Start from:", ...examples),
    make("label", {}, "Your notes", field),
    make("div", { class: "practice-actions" }, submit, shortcut),
  );

  function wake() {
    if (location.protocol !== "file:") checker.start(null).catch(() => {});
  }

  function keydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check(event);
  }

  /** Nothing may look checked that has since been changed. */
  function clear() {
    desk.forget();
    showChain(result);
    copies.replaceChildren();
  }

  function edited() {
    work.write({ typed: { notes: field.value } });
    clear();
  }

  /** What the reader had written is kept, as another attempt. */
  function open(notes) {
    const draft = { ...blankDraft(), typed: { notes } };
    if (Object.values(EXAMPLES).includes(field.value)) work.write(draft);
    work.turnTo(draft);
    return check();
  }

  async function check(event) {
    event?.preventDefault();
    const notes = field.value;
    clear();
    if (!notes.trim()) return desk.show("hint", "Type some notes first, or start from an example.");
    const reply = await desk.ask(notes);
    if (!reply) return;
    const parts = await takeaways(notes, reply);
    if (notes !== field.value) return;
    copies.replaceChildren(...parts);
    if (reply.kind !== "checked") return pointAt(reply);
    desk.show("finished", "Checked:", `${reply.label}.`);
    const asked = reply.question ? [make("p", {}, "Students will see:"), fromMarkup("div", reply.question.html)] : [];
    await showChain(result, fromMarkup("div", reply.html), ...asked);
  }

  /** Puts the caret at the fault. Lines and columns count from 1. */
  function pointAt({ line, column }) {
    if (!line) return;
    const before = field.value.split("\n").slice(0, line - 1).map((text) => `${text}\n`).join("");
    const at = before.length + (column ?? 1) - 1;
    field.setSelectionRange(at, at);
  }

  work.redraw = () => {
    field.value = work.draft.typed.notes ?? "";
    clear();
  };
  work.redraw();
  return { parts: [form, attemptsOf(work), ...desk.parts, result, copies], open, show: desk.show };
}

/** The notes stay out of sight, until the student asks for the solution. */
async function poseQuestion(place, notes) {
  const work = new Work(`scratchpad ${checksumOf(notes)}`);
  const desk = notesDesk();
  const [chain, form] = [make("div"), make("form")];
  const own = make("p", {}, make("a", { href: new URL("scratchpad.html", SITE) }, "Write notes of your own"));
  place.replaceChildren(make("h2", {}, "Fill in the hidden lines"), chain, form, ...desk.parts, attemptsOf(work), own);
  const posed = await desk.ask(notes);
  if (posed?.kind !== "checked") return;
  desk.show("", "");
  if (!posed.question) return showChain(chain, fromMarkup("div", posed.html));

  const names = Array.from({ length: posed.question.blanks }, (_, at) => `Hidden line ${at + 1}`);
  const fields = names.map(() => make("input", { type: "text", ...AS_TYPED }));
  const solution = make("div", { tabindex: -1 });
  const giveUp = button("Show the solution", async () => {
    await showChain(solution, fromMarkup("div", posed.html));
    solution.focus();
  });
  const actions = make("div", { class: "practice-actions" }, make("button", { class: "practice-main" }, "Check"), giveUp);
  form.append(...names.map((name, at) => make("label", {}, name, fields[at])), actions);
  own.before(solution);
  form.addEventListener("input", () => {
    work.write({ typed: Object.fromEntries(names.map((name, at) => [name, fields[at].value])) });
    desk.forget();
    showChain(solution);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await desk.ask(notes, fields.map((field) => field.value));
    if (reply?.kind !== "checked") return;
    desk.show("finished", "Correct.", "Every line follows.");
    await showChain(solution, fromMarkup("div", reply.html));
  });
  work.redraw = () => {
    for (const [at, name] of names.entries()) fields[at].value = work.draft.typed[name] ?? "";
    desk.forget();
  };
  work.redraw();
  await showChain(chain, fromMarkup("div", posed.question.html));
}

async function openScratchpad() {
  const place = document.getElementById("scratchpad-desk");
  const link = await carriedByLink().catch(() => ({ kind: "damaged" }));
  document.getElementById("scratchpad-about").hidden = link?.kind === "question";
  if (link?.kind === "question") return poseQuestion(place, link.notes);
  const pad = ownNotes();
  place.replaceChildren(...pad.parts);
  if (link?.kind === "damaged") pad.show("failed", "This link is damaged.", "Its end may have been cut off.");
  if (link?.kind !== "notes") return;
  history.replaceState(null, "", location.pathname); // or a reload would undo the reader's edits
  await pad.open(link.notes);
}

openScratchpad();
addEventListener("hashchange", () => /^#(notes|question)=/.test(location.hash) && location.reload());
