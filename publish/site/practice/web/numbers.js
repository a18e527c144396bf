// Reads a number as a student writes it: 11/2, -3/5, sqrt(2), 1,5 or 12%.

const NUMBER_SPELLINGS = [
  [/[−–—]/g, "-"],
  [/[×·⋅]/g, "*"],
  [/[÷⁄]/g, "/"],
  [/\*\*/g, "^"],
  [/√/g, "sqrt"],
  [/π/g, "pi"],
  [/^\s*[=≈]|(°|deg(rees)?)\s*$/g, ""],
];
const NUMBER_PIECES = /(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?|sqrt|pi|\S/g;

/** Throws an error that is meant for the reader. */
function readNumber(typed) {
  let text = typed
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole || 0}+${part})`)
    .normalize("NFKC")
    .toLowerCase();
  for (const spelling of NUMBER_SPELLINGS) text = text.replace(...spelling);
  const pieces = text.match(NUMBER_PIECES) ?? [];
  const take = (...choices) => choices.includes(pieces[0]) && pieces.shift();
  const refuse = (complaint) => {
    throw new Error(complaint);
  };

  function sum() {
    let total = product();
    for (let sign; (sign = take("+", "-")); ) total += sign === "+" ? product() : -product();
    return total;
  }

  function product() {
    let total = signed();
    while (["*", "/", "(", "sqrt", "pi"].includes(pieces[0])) {
      total = take("*", "/") === "/" ? total / signed() : total * signed();
    }
    return total;
  }

  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "+" ? signed() : -signed();
    const base = atom() / (take("%") ? 100 : 1);
    return take("^") ? base ** signed() : base;
  }

  function atom() {
    if (take("pi")) return Math.PI;
    if (take("sqrt")) return Math.sqrt(atom());
    if (take("(")) {
      const inside = sum();
      return take(")") ? inside : refuse("A bracket is never closed.");
    }
    const piece = pieces.shift() ?? refuse("Something is missing at the end.");
    if (/^[1-9]\d{0,2},\d{3}$/.test(piece)) {
      refuse(`Write ${piece.replace(",", "")} or ${piece.replace(",", ".")}: ${piece} could be either.`);
    }
    return /\d/.test(piece) ? Number(piece.replace(",", ".")) : stray(piece);
  }

  function stray(piece) {
    const advice = "Type a number, such as 5.5, 11/2 or sqrt(2), with no units.";
    refuse(/\d/.test(piece) ? "One box takes one number." : advice);
  }

  const value = sum();
  if (pieces.length) stray(pieces[0]);
  return Number.isFinite(value) ? value : refuse("That has no value.");
}
