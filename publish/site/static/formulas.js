// Shrinks a formula that is a little too wide, and marks any box that still scrolls.
document.addEventListener("DOMContentLoaded", () => {
  const FORMULAS = "div.math mjx-container, span.math, .derivation :is(.line, .premise > span)";
  const OTHERS = ".plot, .text_html, .pst-scrollable-table-container, pre";
  const article = document.querySelector("article");
  const isCut = (box) => box.scrollWidth > box.clientWidth + 1;
  let changed = [], request;

  // Each round measures every box before it changes one, so that it costs one layout.
  function review() {
    for (const box of changed) box.classList.remove("tight", "tighter", "scrolls");
    let cut = [...article.querySelectorAll(FORMULAS)].filter(isCut);
    const others = [...article.querySelectorAll(OTHERS)].filter(isCut);
    changed = [...cut, ...others];
    for (const step of ["tight", "tighter"]) {
      for (const box of cut) box.classList.add(step);
      cut = cut.filter(isCut);
    }
    for (const box of [...cut, ...others]) box.classList.add("scrolls");
  }

  function soon() {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(review);
  }
  new ResizeObserver(soon).observe(article);
  // A live figure redraws at every move of its slider, and holds no formula.
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.closest("[data-figure]"))) soon();
  }).observe(article, { childList: true, subtree: true });
  document.fonts.addEventListener("loadingdone", soon);

  article.addEventListener("scroll", ({ target: box }) => {
    box.classList.toggle("at-end", box.scrollLeft + box.clientWidth > box.scrollWidth - 2);
  }, true);
});
