// The answer boxes of an exercise whose answer is a few numbers.

const rounded = (value) => String(Number(value.toPrecision(6)));

/** How near is near enough, in the terms of the exercise's own check. */
function precisionOf({ answers, rtol, atol, upToSign }) {
  if (answers.every((answer) => answer.isTruth)) return "";
  const margins = [atol && rounded(atol), rtol > 1e-5 && `${rounded(100 * rtol)}%`];
  const margin = margins.filter(Boolean).join(" plus ");
  const near = margin ? `You may be off by ${margin}.` : "Give exact values.";
  const signs = upToSign ? " A vector may point either way." : "";
  return `${near}${signs} You can type 11/2 or sqrt(2).`;
}

function boxFor(answer, at) {
  const width = widthOf(answer.shape);
  const place = [
    "",
    `entry ${at + 1}`,
    `row ${Math.floor(at / width) + 1}, column ${(at % width) + 1}`,
  ][answer.shape.length];
  const title = answer.labels[at] ?? place;
  const choices = Object.entries({ "": "", True: 1, False: 0 });
  const field = answer.isTruth
    ? make("select", {}, ...choices.map(([text, value]) => make("option", { value }, text)))
    : make("input", { type: "text", maxlength: 80, ...AS_TYPED });
  const name = title ? `${answer.name}, ${title}` : answer.name;
  field.setAttribute("aria-label", name);
  const echo = make("small");
  return { field, echo, name, label: make("label", {}, make("small", {}, title), field, echo) };
}

function addBoxes(place, exercise) {
  const [typed, save] = store(exercise.id, {});
  const [status, show] = statusBox();
  const form = make("form", { class: "practice-boxes", submit: check });
  const groups = exercise.answers.map((answer) => {
    const boxes = answer.expected.map((_, at) => boxFor(answer, at));
    const grid = make("div", {}, ...boxes.map((box) => box.label));
    if (answer.shape.length === 2) {
      grid.style.gridTemplateColumns = `repeat(${answer.shape[1]}, minmax(0, 7.5em))`;
    }
    form.append(make("fieldset", {}, make("legend", {}, make("code", {}, answer.name)), grid));
    return { answer, boxes };
  });

  /** Notes the box's value or its fault, and shows how a formula was read. */
  function read(box) {
    const text = box.field.value.trim();
    box.value = box.fault = undefined;
    try {
      if (text) box.value = readNumber(text);
    } catch (error) {
      box.fault = error.message;
    }
    const isFormula = box.value !== undefined && box.value !== Number(text);
    box.echo.textContent = isFormula ? `= ${rounded(box.value)}` : "";
  }

  for (const box of groups.flatMap((group) => group.boxes)) {
    box.field.value = typed[box.name] ?? "";
    read(box);
    box.field.addEventListener("input", () => {
      typed[box.name] = box.field.value;
      save();
      read(box);
      box.field.removeAttribute("aria-invalid");
      if (status.dataset.kind === "finished") show("", "");
    });
  }

  function check(event) {
    event.preventDefault();
    const results = groups.map(({ answer, boxes }) => {
      const unread = boxes.filter((box) => box.fault);
      for (const box of unread) box.field.setAttribute("aria-invalid", "true");
      if (unread.length) {
        return ["unreadable", `${unread[0].name} cannot be read. ${unread[0].fault}`];
      }
      const lead = groups.length > 1 ? `${answer.name}: ` : "";
      const got = boxes.map((box) => box.value);
      if (got.includes(undefined)) {
        const isBegun = got.some((value) => value !== undefined);
        return ["hint", lead + (isBegun ? "Fill in every box." : "Not answered yet.")];
      }
      const fault = faultOf(got, answer, exercise);
      return [fault ? "false" : "finished", lead + (fault || "Correct.")];
    });
    const kinds = results.map(([kind]) => kind);
    const worst = ["false", "unreadable", "hint"].find((kind) => kinds.includes(kind));
    if (worst) show(worst, "", ...results.map(([, text]) => make("div", {}, text)));
    else show("finished", "Correct.");
  }

  const submit = make("button", { class: "practice-main" }, "Check your answer");
  const note = make("span", { class: "practice-note" }, precisionOf(exercise));
  form.append(make("div", { class: "practice-actions" }, submit, note), status);
  place.append(form);
}
