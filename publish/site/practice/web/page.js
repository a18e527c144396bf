// What the panels and the boxes share: making elements, typesetting, and storage.

/** Children that are strings go in as text, so nothing typed can become markup. */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const button = (text, click, attributes = {}) =>
  make("button", { type: "button", click, ...attributes }, text);

/** A phone must not correct mathematics as if it were English. */
const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** The nodes of a sentence, which holds text and TeX by turns. */
async function typeset(sentence, style = "") {
  await MathJax.startup.promise;
  const article = document.querySelector("article");
  typeset.options ??= { ...MathJax.getMetricsFor(article, false), display: false };
  const nodes = [];
  for (const [at, piece] of sentence.entries()) {
    if (at % 2) {
      const formula = await MathJax.tex2chtmlPromise(style + piece, typeset.options);
      formula.removeAttribute("tabindex");
      nodes.push(make("span", { class: "practice-formula" }, formula));
    } else {
      const [marks] = piece.match(/^[.,;:]*/); // these stay with their formula
      nodes.at(-1)?.append(marks);
      nodes.push(piece.slice(at && marks.length));
    }
  }
  MathJax.chtmlStylesheet(); // adds the rules for letters that the page did not have
  return nodes;
}

/** What a reader typed stays in their own browser. Some refuse to store anything. */
function store(id, initial) {
  const key = `pca-practice ${location.pathname} ${id}`;
  let saved;
  try {
    saved = JSON.parse(localStorage.getItem(key));
  } catch {}
  const state = { ...initial, ...saved };
  const save = () => {
    try {
      localStorage.setItem(key, JSON.stringify(state));
    } catch {}
  };
  return [state, save];
}

/** A place for verdicts, which a screen reader reads out. */
function statusBox() {
  const element = make("div", { class: "practice-status", role: "status" });
  const show = (kind, title, ...parts) => {
    element.dataset.kind = kind;
    element.replaceChildren(...(title ? [make("b", {}, title), " "] : []), ...parts);
  };
  return [element, show];
}
