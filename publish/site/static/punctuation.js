// A browser may break a line straight after a formula, and strand its full stop.
document.addEventListener("DOMContentLoaded", () => {
  for (const formula of document.querySelectorAll("span.math")) {
    const text = formula.nextSibling;
    const marks = text?.nodeType === Node.TEXT_NODE && text.data.match(/^[.,;:?!)]+/);
    if (!marks) continue;
    text.splitText(marks[0].length);
    const tied = document.createElement("span");
    tied.style.whiteSpace = "nowrap";
    formula.before(tied);
    tied.append(formula, text);
  }
});
