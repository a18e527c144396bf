// The search page. What the reader typed enters it only as text.
(() => {
  const [summary, list, more] = ["summary", "results", "more"]
    .map((name) => document.getElementById(`search-${name}`));
  const field = document.querySelector("article input");
  const PAGEFUL = 20;
  let hits, isPartial, isMatch;

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // Words, formulas and what lies between them.
  const pieces = (text) => text.match(/\x01[^\x01]*\x01|\d+\.\d+|[\p{L}\p{N}]+|[^\p{L}\p{N}\x01]+/gu) ?? [];

  function write(parent, parts) {
    for (const part of parts) {
      if (part[0] === FORMULA) {
        add(parent, "span", { className: "math", textContent: `\\(${part.slice(1, -1)}\\)` });
      } else if (isMatch(part)) add(parent, "mark", { textContent: part });
      else parent.append(part);
    }
    parent.normalize();
  }

  // Some forty words, from the start of the sentence that holds the first match.
  function excerpt({ place, passage }) {
    const parts = pieces(place.text.slice(passage, passage + 4).join(" "));
    const first = Math.max(0, pieces(place.text[passage] ?? "").findIndex(isMatch));
    const sentence = parts.findLastIndex((part, i) => i < first && /[.?!]\S* $/.test(part)) + 1;
    const start = Math.max(sentence, first - 40), end = start + 81;
    return [
      ...(start > sentence ? ["… "] : []), ...parts.slice(start, end),
      ...(end < parts.length ? [" …"] : []),
    ];
  }

  function showUpTo(count) {
    for (const hit of hits.slice(list.children.length, count)) {
      const { page, anchor, number, names, text } = hit.place, item = add(list, "li");
      const title = `${number} ${names.join(", ")}`.trim();
      const words = wordsOf([title, ...text].join(" ")).filter(isMatch);
      const mark = [...new Set(words.map((word) => word.toLowerCase()))].join(" ");
      const href = `${page.address}?${new URLSearchParams({ mark })}#${anchor}`;
      write(add(item, "a", { href }), pieces(title));
      write(add(item, "small"), [page.title]);
      write(add(item, "p"), excerpt(hit));
    }
    more.hidden = list.children.length === hits.length;
    return MathJax.startup.promise.then(() => MathJax.typesetPromise([list]));
  }

  function outcome(query) {
    const places = hits.length === 1 ? "1 place" : `${hits.length} places`;
    if (!hits.length) return `Nothing found for “${query}”. Try another word.`;
    if (isPartial) return `No place has all of “${query}”. Some of it is in ${places}.`;
    return `Found “${query}” in ${places}.`;
  }

  async function search() {
    const query = field.value = new URLSearchParams(location.search).get("q")?.trim() ?? "";
    ({ hits, isPartial, isMatch } = find(query));
    summary.textContent = query && outcome(query);
    MathJax.typesetClear?.([list]);
    list.replaceChildren();
    const { shown = PAGEFUL, chosen, top } = history.state ?? {};
    const typeset = showUpTo(shown);
    if (!query) field.focus();
    const link = list.children[chosen]?.firstChild;
    if (!link) return;
    await typeset;
    link.focus({ preventScroll: true });
    scrollBy({ top: link.getBoundingClientRect().top - top, behavior: "instant" });
  }

  // What Back returns to: as many results, with the chosen one where it was.
  const remember = (more) => history.replaceState({ shown: list.children.length, ...more }, "");
  list.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (!link) return;
    const chosen = [...list.children].indexOf(link.parentNode);
    remember({ chosen, top: link.getBoundingClientRect().top });
  });

  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.pushState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    search();
  });
  addEventListener("popstate", search);
  more.addEventListener("click", () => {
    const first = list.children.length;
    showUpTo(first + PAGEFUL);
    list.children[first].firstChild.focus({ preventScroll: true });
    remember();
  });
  search();
})();
