// The answer boxes of an exercise whose answer is a few numbers.

/** How near is near enough, in the terms of the exercise's own check. */
function precisionOf({ answers, rtol, atol, upToSign }) {
  if (answers.every((answer) => answer.isTruth)) return "";
  const margins = [atol && rounded(atol), rtol > 1e-5 && `${rounded(100 * rtol)}%`];
  const margin = margins.filter(Boolean).join(" plus ");
  const near = margin ? `You may be off by ${margin}.` : "Give exact values.";
  const signs = upToSign ? " A vector may point either way." : "";
  return `${near}${signs} ${HOW_TO_TYPE}`;
}

/** Whether a draft answers the whole exercise rightly. */
const answersAll = (exercise) => (draft) =>
  exercise.answers.every((answer) => {
    const names = titlesOf(answer.shape, answer.labels).map((title) => boxName(answer.name, title));
    const values = names.map((name) => readingOf(draft.typed[name]).value);
    return !values.includes(undefined) && !faultOf(values, answer, exercise);
  });

/** To say which true-or-false answer is wrong would be to answer it, so none is named. */
function resultsOf(groups, exercise) {
  const readings = groups.map((group) => group.read());
  const lacksTruths = readings.some(({ values }, at) => !values && exercise.answers[at].isTruth);
  return readings.flatMap(({ values, kind, text }, at) => {
    const answer = exercise.answers[at];
    const lead = groups.length > 1 && kind !== "unreadable" ? `${answer.name}: ` : "";
    if (!values) return { kind, text: lead + text };
    const fault = faultOf(values, answer, exercise);
    if (answer.isTruth) return fault && !lacksTruths ? { kind: "false", text: fault } : [];
    return { kind: fault ? "false" : "finished", text: lead + (fault || "Correct.") };
  });
}

function addBoxes(place, exercise) {
  const work = new Work(`${PAGE} ${exercise.id}`);
  const [status, show] = statusBox();
  const groups = exercise.answers.map(
    (answer) => new Entries({ ...answer, legend: make("code", {}, answer.name) }),
  );
  const form = make("form", { class: "practice-boxes", submit: check, input: edited });
  const submit = make("button", { class: "practice-main" }, "Check your answer");
  const again = button("Start again", () => {
    work.startAgain();
    groups[0].boxes[0].field.focus();
  });
  const note = make("span", { class: "practice-note" }, precisionOf(exercise));
  const actions = make("div", { class: "practice-actions" }, submit, again, note);
  form.append(...groups.map((group) => group.element), actions, status, attemptsOf(work));

  // The draft may hold boxes that a later edition has renamed, and those are kept.
  const save = (isChecked) =>
    work.write({ typed: { ...work.draft.typed, ...typedIn(groups) }, isChecked });

  function edited() {
    save(false);
    if (status.dataset.kind === "finished") show("", "");
  }

  function judge() {
    const results = resultsOf(groups, exercise);
    const kind = worstOf(results);
    if (kind === "finished") show(kind, "Correct.");
    else show(kind, "", ...results.map(({ text }) => make("div", {}, text)));
    return kind;
  }

  function check(event) {
    event.preventDefault();
    for (const group of groups) group.spread();
    save(true);
    const kind = judge();
    if (kind === "finished") work.noteSolved();
    if (kind === "false") for (const event of ["wrong", "advised"]) work.note(event);
    again.hidden = !work.isSolved;
  }

  work.redraw = () => {
    for (const group of groups) group.fill(work.draft.typed);
    if (work.draft.isChecked) judge();
    else show("", "");
    again.hidden = isBlank(work.draft) || !work.isSolved;
  };
  work.markCarried(answersAll(exercise));
  work.redraw();
  watchSolution(place, work);
  place.append(form);
}
