// "Another one": the problems of a family, which were drawn when the book was built.

/** By a script element, since a page that was opened from a file cannot fetch. */
function problemsOf({ id, address }) {
  return new Promise((resolve, reject) => {
    const script = make("script", {
      src: new URL(address, SITE),
      load: () => resolve(window.pcaProblems[id]),
      error: reject,
    });
    document.head.append(script);
  });
}

/** The next that has not been met, or else the one that was met longest ago. */
function nextProblem(problems, { events }) {
  const lastMet = (problem) => events.findLast((event) => event.variant === problem.id)?.at ?? -1;
  return problems.reduce((best, problem) => (lastMet(problem) < lastMet(best) ? problem : best));
}

/** As `Part.accepts` in course/problems/model.py. A test holds the two together. */
function isNear(values, wanted, { tolerance, either_sign }) {
  const fits = (sign) => values.every((x, at) => Math.abs(x - sign * wanted[at]) <= tolerance);
  return fits(1) || (either_sign && fits(-1));
}

/** A part that asks for one of several options. It is used as `Entries` is. */
class Choice {
  constructor(name, options) {
    this.name = name;
    const group = `choice-${Math.random()}`;
    this.radios = options.map((_, value) => make("input", { type: "radio", name: group, value }));
    const labels = options.map((option, at) => make("label", {}, this.radios[at], fromMarkup("span", option)));
    const legend = make("legend", { class: "visually-hidden" }, name);
    this.element = make("fieldset", { class: "practice-choice" }, legend, ...labels);
  }

  get typed() {
    return { [this.name]: this.radios.find((radio) => radio.checked)?.value ?? "" };
  }

  fill(typed) {
    for (const radio of this.radios) radio.checked = radio.value === typed[this.name];
  }

  spread() {}

  read() {
    const chosen = this.typed[this.name];
    return chosen ? { values: [Number(chosen)] } : { kind: "hint", text: "Not answered yet." };
  }
}

const letterOf = (at) => `(${String.fromCharCode(97 + at)})`;

function fieldsOf(part, at) {
  const name = `Answer ${letterOf(at)}`;
  if (part.options.length) return new Choice(name, part.options);
  const legend = fromMarkup("span", part.label);
  return new Entries({ name, legend, shape: part.shape, isPercentage: part.label.includes("%") });
}

/** The verdict on one part, which names a slip if it is a known one. */
function resultOf(part, fields) {
  const { values, kind, text } = fields.read();
  if (!values) return { kind, said: [text] };
  if (isNear(values, part.value, part)) return { kind: "finished", said: ["Correct."] };
  const slip = part.slips.find(({ value }) => isNear(values, value, part));
  if (!slip) return { kind: "false", said: ["Not quite."] };
  const named = [fromMarkup("b", `${slip.name}.`), " ", fromMarkup("span", slip.feedback)];
  return { kind: "false", isSlip: true, said: ["Not quite. That is a known slip: ", ...named] };
}

/** The lead, such as "(a)", joins the first paragraph. */
function lettered(lead, markup) {
  const block = fromMarkup("div", markup);
  if (lead) block.firstElementChild.prepend(make("b", {}, lead), " ");
  return block;
}

function typingNote({ parts }) {
  const numeric = parts.filter((part) => !part.options.length);
  const signs = numeric.some((part) => part.either_sign) ? " An axis may point either way." : "";
  return numeric.length ? `Two decimal places will do.${signs} ${HOW_TO_TYPE}` : "";
}

/** One problem, with its boxes, its hint and then its worked solution. */
function problemForm(problem, work, ways) {
  const { parts } = problem;
  const leadOf = (at) => (parts.length > 1 ? letterOf(at) : "");
  const groups = parts.map(fieldsOf);
  const [status, show] = statusBox();
  const hint = make("div", { class: "practice-help", tabindex: -1 }, lettered("Hint.", problem.hint));
  const solution = make("div", { class: "practice-help", tabindex: -1 }, make("b", {}, "Worked solution"));
  parts.forEach((part, at) => solution.append(lettered(leadOf(at), part.working)));
  const askHint = button("Hint", () => reveal(hint, "hinted"));
  const askSolution = button("Worked solution", () => reveal(solution, "shown"));
  const submit = make("button", { class: "practice-main" }, "Check");
  const form = make("form", { submit: check, input: edited }, fromMarkup("div", problem.statement));
  parts.forEach((part, at) => form.append(lettered(leadOf(at), part.prompt), groups[at].element));
  const actions = make("div", { class: "practice-actions" }, submit, askHint, askSolution, ...ways);
  form.append(make("p", { class: "practice-note" }, typingNote(problem)), actions, status, hint, solution);

  function offerHelp() {
    askHint.hidden = !hint.hidden || work.isSolved;
    askSolution.hidden = !askHint.hidden || !solution.hidden;
  }

  function reveal(help, kind) {
    work.note(kind);
    help.hidden = false;
    help.focus();
    offerHelp();
  }

  function edited() {
    work.write({ typed: typedIn(groups), isChecked: false });
    show("", "");
  }

  function judge() {
    const results = parts.map((part, at) => resultOf(part, groups[at]));
    const kind = worstOf(results);
    if (kind === "finished") show(kind, "Correct.");
    else show(kind, "", ...results.map(({ said }, at) => make("div", {}, `${leadOf(at)} `, ...said)));
    return results;
  }

  function check(event) {
    event.preventDefault();
    for (const group of groups) group.spread();
    work.write({ typed: typedIn(groups), isChecked: true });
    const results = judge();
    if (worstOf(results) === "finished") work.noteSolved();
    if (worstOf(results) === "false") work.note("wrong");
    if (results.some((result) => result.isSlip)) work.note("advised");
    offerHelp();
    setMathsIn(status);
  }

  for (const group of groups) group.fill(work.draft.typed);
  if (work.draft.isChecked) judge();
  hint.hidden = !hasAny(work.round, ["hinted"]);
  solution.hidden = !hasAny(work.round, ["shown"]);
  offerHelp();
  return form;
}

/** `close` is called by a button. With `isFresh`, a problem that is over is passed by. */
async function problemPanel(family, work, close, isFresh) {
  const problems = await problemsOf(family);
  const title = make("p", { class: "practice-title", tabindex: -1 });
  const body = make("div");
  const frame = make("div", { class: "practice-problem", role: "group", "aria-label": family.title });
  frame.append(title, body, attemptsOf(work));
  const current = () => problems.find((problem) => problem.id === work.draft.variant);

  function moveOn() {
    const draft = blankDraft(nextProblem(problems, work.record).id);
    work.write(draft);
    work.note("begun");
  }

  function draw() {
    const another = button("Another one", async () => {
      moveOn();
      await draw();
      title.focus();
    });
    const problem = current();
    title.textContent = family.title;
    if (problem) title.append(` (${problems.indexOf(problem) + 1} of ${problems.length})`);
    const gone = make("p", {}, "This edition of the book no longer has those numbers. ", another);
    window.MathJax?.typesetClear?.([body]);
    body.replaceChildren(problem ? problemForm(problem, work, [another, button("Close", close)]) : gone);
    return setMathsIn(body);
  }

  const isOver = work.isSolved || hasAny(work.round, ["shown"]);
  if (!current() && !isBlank(work.draft) && !isOver) work.turnTo(blankDraft());
  if (!current() || (isFresh && isOver)) moveOn();
  work.redraw = draw;
  return { frame, draw, focus: () => title.focus() };
}

/** A button, which gives way to the family's problems. */
function addFamily(place, family, { isInSet = false } = {}) {
  const work = new Work(family.record);
  const opener = button(family.title, () => open(true), { class: "practice-opener" });
  const [status, show] = statusBox();

  async function open(isAsked) {
    try {
      work.redraw = () => {};
      work.catchUp();
      const panel = await problemPanel(family, work, close, isAsked);
      if (!isInSet) work.setOpen(true);
      place.replaceChildren(panel.frame);
      await panel.draw();
      if (isAsked) panel.focus();
    } catch (error) {
      console.warn(error);
      place.replaceChildren(opener, status);
      show("failed", "The problems could not be loaded.", "Check your connection, and try again.");
    }
  }

  function close() {
    work.setOpen(false);
    place.replaceChildren(opener);
    opener.focus();
  }

  place.append(opener);
  if (work.record.isOpen && !isInSet) open(false);
}
