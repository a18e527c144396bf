// Shows the place that a link leads to, with the words of a search marked in it.
document.addEventListener("DOMContentLoaded", async () => {
  const place = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!place) return;
  const words = new URLSearchParams(location.search).get("mark")?.split(" ") ?? [];
  const UNREAD = ".math, pre, script, style, button, summary, .text_html, .downloads";

  function mark(within) {
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((x) => !x.parentElement.closest(UNREAD))) {
      const found = [...text.data.matchAll(/\d+\.\d+|[\p{L}\p{N}]+/gu)]
        .filter(([word]) => words.includes(word.toLowerCase()));
      for (const { 0: word, index } of found.reverse()) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }

  // The first passage that holds the most of the words: often the title.
  function bestPassage(parts) {
    const marks = parts.flatMap((part) => [...part.querySelectorAll("mark")]);
    const passages = marks.map((x) => x.closest("p, tr, dt, h1, h2, h3, h4") ?? place);
    const count = (passage) => new Set(
      [...passage.querySelectorAll("mark")].map((x) => x.textContent.toLowerCase().slice(0, 4)),
    ).size;
    return passages.reduce((a, b) => (count(b) > count(a) ? b : a), passages[0]);
  }

  const parts = [place];
  while (parts.at(-1).matches("dt")) parts.push(parts.at(-1).nextElementSibling);
  parts.forEach(mark);
  const passage = bestPassage(parts) ?? place;
  passage.closest(".toggle-hidden")?.querySelector(".toggle-button").click();

  // Typesetting moves the place. Follow it, unless the reader has already set off.
  let isWanted = performance.getEntriesByType("navigation")[0].type === "navigate";
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(kind, () => { isWanted = false; }, { once: true, passive: true });
  }
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  requestAnimationFrame(() => {
    if (!isWanted) return;
    place.scrollIntoView({ behavior: "instant" });
    if (passage !== place && passage.getBoundingClientRect().bottom > innerHeight) {
      passage.scrollIntoView({ behavior: "instant" });
    }
  });
});
