// Help with typing: the letters in play as buttons, and a table of spellings.

const SPELLINGS = [
  ["u' S u  or  u^T S u", "u^{\\top} S u"],
  ["|x - z u|^2", "\\lVert x - z u \\rVert^{2}"],
  ["tr(U' S U)", "\\operatorname{tr}(U^{\\top} S U)"],
  ["sum_j lambda_j a_j^2", "\\sum_j \\lambda_j a_j^{2}"],
  ["sum_(j>k)  sum_(j<=k)", "\\sum_{j > k} \\quad \\sum_{j \\le k}"],
  ["(x_i - xbar)/(n - 1)", "(x_i - \\bar{x})/(n - 1)"],
  ["A^-1  sqrt(t)  grad_u", "A^{-1} \\quad \\sqrt{t} \\quad \\nabla_u"],
  ["<=  >=", "\\le \\quad \\ge"],
];
const KEY_NAMES = {
  "'": "transpose",
  "^2": "squared",
  "^-1": "inverse",
  "(…)": "brackets",
  "|…|^2": "squared length",
  "tr(…)": "trace",
  "E[…]": "expectation",
  "⟹": "implies",
  "-": "minus",
  "/": "divided by",
  "𝟏": "column of ones",
};

/** `field` gives the box that was last typed in. */
async function keyboard(keys, field) {
  const bar = make("div", { class: "practice-keys", role: "toolbar" });
  bar.setAttribute("aria-label", "Letters and signs");
  for (const [typed, tex] of keys) {
    const key = button("", () => press(field(), typed), {
      "aria-label": KEY_NAMES[typed.trim()] ?? typed.trim().replace("(…)", ""),
      title: `Type ${typed}`,
      tabindex: bar.children.length ? -1 : 0,
      mousedown: (event) => event.preventDefault(), // the box keeps its caret
    });
    key.append(...(await typeset(["", tex, ""])));
    bar.append(key);
  }
  // The bar is one Tab stop, and the arrow keys move along it.
  bar.addEventListener("keydown", (event) => {
    const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!way) return;
    const all = [...bar.children];
    const next = all.at((all.indexOf(event.target) + way) % all.length);
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  return bar;
}

function press(field, typed) {
  let { selectionStart: start, selectionEnd: end, value } = field;
  const [before, after] = typed.split("…");
  const kept = after ? value.slice(start, end) : "";
  if (/^['^]/.test(typed)) start = value.slice(0, start).trimEnd().length;
  const apart = /^[\p{L}|]/u.test(typed) && /[^\s(|/]$/.test(value.slice(0, start));
  const opening = (apart ? " " : "") + before;
  field.setRangeText(opening + kept + (after ?? ""), start, end, "end");
  const inside = start + opening.length;
  if (after && !kept) field.setSelectionRange(inside, inside);
  field.dispatchEvent(new Event("input"));
}

async function spellings(firstTyped) {
  const table = make("table");
  for (const [typed, tex] of SPELLINGS) {
    const formula = make("td", {}, ...(await typeset(["", tex, ""])));
    table.append(make("tr", {}, make("td", {}, make("code", {}, typed)), formula));
  }
  const first = ["The first line is typed ", make("code", {}, firstTyped), "."];
  const about = " Spaces may be left out, and a Greek letter may be spelt.";
  const summary = make("summary", {}, "How to type");
  return make("details", {}, summary, make("p", {}, ...first, about), table);
}
