// What every place to practise shares: making elements, and typesetting.

const SITE = new URL("..", document.currentScript.src);
const PAGE = location.pathname.split("/").at(-1).replace(/\.html$/, "");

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

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A phone must not correct mathematics as if it were English. */
const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

// MathJax is a deferred script, like this one, and so has run by then.
const pageReady = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const mathsReady = () => pageReady.then(() => MathJax.startup.promise);

/** Only for the markup of the book or its checker. Nothing typed may come straight here. */
function fromMarkup(tag, markup) {
  const element = make(tag);
  element.innerHTML = markup;
  return element;
}

async function setMathsIn(element) {
  await mathsReady();
  await MathJax.typesetPromise([element]);
}

/** The nodes of a sentence, which holds text and TeX by turns. */
async function typeset(sentence, style = "") {
  await mathsReady();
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

/** A place for verdicts, which a screen reader reads out. */
function statusBox() {
  const element = make("div", { class: "practice-status", role: "status" });
  const show = (kind, title, ...parts) => {
    element.dataset.kind = kind;
    element.replaceChildren(...(title ? [make("b", {}, title), " "] : []), ...parts);
  };
  return [element, show];
}
