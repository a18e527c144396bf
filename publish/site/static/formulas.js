// Shrinks a formula that is a little too wide, and marks any box that still scrolls.
document.addEventListener("DOMContentLoaded", () => {
  const FORMULAS = "div.math mjx-container, span.math, .derivation :is(.line, .premise > span)";
  const OTHERS = `.plot, .text_html, .pst-scrollable-table-container, pre, .practice-preview,
    .practice-status, .practice-problem :is(p, div:has(> table))`;
  const article = document.querySelector("article");
  const isCut = (box) => box.scrollWidth > box.clientWidth + 1;
  const waiting = new Set();
  let request;

  // Each round measures every box before it changes one, so that it costs one layout.
  function review(part) {
    const all = (selector) => [...part.querySelectorAll(selector)];
    const scrolled = all(".scrolls");
    for (const box of all(".tight, .scrolls")) box.classList.remove("tight", "tighter", "scrolls");
    let cut = all(FORMULAS).filter(isCut);
    const others = all(OTHERS).filter(isCut);
    for (const step of ["tight", "tighter"]) {
      for (const box of cut) box.classList.add(step);
      cut = cut.filter(isCut);
    }
    for (const box of [...cut, ...others]) {
      box.classList.add("scrolls");
      box.tabIndex = 0; // the keyboard must reach a box to scroll it
    }
    // The theme makes stops too, and leaves them on a box that has since come to fit.
    for (const box of [...scrolled, ...all(OTHERS)]) {
      if (box.tabIndex === 0 && !box.matches(".scrolls")) box.removeAttribute("tabindex");
    }
  }

  function soon(part) {
    waiting.add(part);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      (waiting.has(article) ? [article] : waiting).forEach((each) => review(each));
      waiting.clear();
    });
  }

  // A place to practise changes at every key, and the rest of the page does not.
  const isTyping = () => document.activeElement.closest(".practice");
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    soon((contentRect.width === width && isTyping()) || article);
    width = contentRect.width;
  }).observe(article);
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      // A live figure redraws at every move of its slider, and holds no formula.
      if (!target.closest("[data-figure]")) soon(target.closest(".practice") ?? article);
    }
  }).observe(article, { childList: true, subtree: true });
  document.addEventListener("pca-shown", () => soon(article));
  document.fonts.addEventListener("loadingdone", () => soon(article));

  article.addEventListener("scroll", ({ target: box }) => {
    box.classList.toggle("at-end", box.scrollLeft + box.clientWidth > box.scrollWidth - 2);
  }, true);
});
