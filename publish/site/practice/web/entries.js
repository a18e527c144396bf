// The boxes of one number, vector or matrix, in an exercise or a problem.

const rounded = (value) => String(Number(value.toPrecision(6)));
const HOW_TO_TYPE = "You can type 11/2 or sqrt(2).";

/** What each box is called: by its label, or else by its place. */
function titlesOf(shape, labels = []) {
  const width = widthOf(shape);
  return Array.from({ length: (shape[0] ?? 1) * width }, (_, at) => {
    const cell = `row ${Math.floor(at / width) + 1}, column ${(at % width) + 1}`;
    return labels[at] ?? ["", `entry ${at + 1}`, cell][shape.length];
  });
}

const boxName = (name, title) => (title ? `${name}, ${title}` : name);

/** A box's value or its fault. It has neither while it is blank. */
function readingOf(text = "") {
  try {
    return text.trim() ? { value: readNumber(text) } : {};
  } catch (error) {
    return { fault: error.message };
  }
}

class Entries {
  /** `name` is what the texts are kept under, and `legend` is what the reader sees. */
  constructor({ name, legend, shape, labels, isTruth, isPercentage }) {
    this.isPercentage = isPercentage;
    this.boxes = titlesOf(shape, labels).map((title) => {
      const choices = Object.entries({ "": "", True: 1, False: 0 });
      const field = isTruth
        ? make("select", {}, ...choices.map(([text, value]) => make("option", { value }, text)))
        : make("input", { type: "text", maxlength: 200, ...AS_TYPED });
      const echo = make("small");
      const label = make("label", {}, make("small", {}, title), field, echo);
      const box = { field, echo, label, name: boxName(name, title) };
      field.setAttribute("aria-label", box.name);
      field.addEventListener("input", () => this.#echo(box));
      return box;
    });
    const grid = make("div", {}, ...this.boxes.map((box) => box.label));
    if (shape.length === 2) grid.style.gridTemplateColumns = `repeat(${shape[1]}, minmax(0, 7.5em))`;
    this.element = make("fieldset", { class: "practice-entries" }, make("legend", {}, legend), grid);
  }

  get typed() {
    return Object.fromEntries(this.boxes.map((box) => [box.name, box.field.value]));
  }

  fill(typed) {
    for (const box of this.boxes) {
      box.field.value = typed[box.name] ?? "";
      this.#echo(box);
    }
  }

  /** A whole vector or matrix, typed in one box, is shared out among the empty ones. */
  spread() {
    const filled = this.boxes.filter((box) => box.field.value.trim());
    if (filled.length !== 1 || this.boxes.length === 1) return;
    const entries = listsIn(filled[0].field.value).find((list) => list.length === this.boxes.length);
    if (entries) this.fill(Object.fromEntries(this.boxes.map((box, at) => [box.name, entries[at]])));
  }

  /** The values, or else the kind and the words of a complaint. */
  read() {
    const readings = this.boxes.map((box) => ({ box, ...this.#reading(box) }));
    const unread = readings.filter((reading) => reading.fault);
    for (const { box } of unread) box.field.setAttribute("aria-invalid", "true");
    if (unread.length) {
      return { kind: "unreadable", text: `${unread[0].box.name} cannot be read. ${unread[0].fault}` };
    }
    const values = readings.map((reading) => reading.value);
    if (!values.includes(undefined)) return { values };
    const isBegun = values.some((value) => value !== undefined);
    return { kind: "hint", text: isBegun ? "Fill in every box." : "Not answered yet." };
  }

  /** Where a percentage is asked for, 80% is 80. */
  #reading({ field }) {
    return readingOf(this.isPercentage ? field.value.replace(/%\s*$/, "") : field.value);
  }

  /** Shows how a formula was read. */
  #echo(box) {
    const { value } = this.#reading(box);
    const isFormula = value !== undefined && value !== Number(box.field.value);
    box.echo.textContent = isFormula ? `= ${rounded(value)}` : "";
    box.field.removeAttribute("aria-invalid");
  }
}

const typedIn = (groups) => Object.assign({}, ...groups.map((group) => group.typed));

/** The kind of a whole verdict, from those of its parts. */
const worstOf = (results) =>
  ["false", "unreadable", "hint"].find((kind) => results.some((x) => x.kind === kind)) ?? "finished";
