// Reads a number as a student writes it: 11/2, -3/5, 2 1/2, sqrt(2), 1,5 or 12%.

const NUMBER_SPELLINGS = [
  [/[−–—]/g, "-"],
  [/[×·⋅]/g, "*"],
  [/[÷⁄]/g, "/"],
  [/\*\*/g, "^"],
  [/√|\\sqrt|root/g, "sqrt"],
  [/π|\\pi/g, "pi"],
  [/sqrt\{([^{}]*)\}/g, "sqrt($1)"],
  [/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "(($1)/($2))"],
  [/^\s*[=≈]|(°|deg(rees)?)\s*$/g, ""],
  // A whole number and a proper fraction, with nothing else: 2 1/2.
  [
    /^\s*([-+]?)\s*(\d+) +(\d+) ?\/ ?(\d+)\s*(%?)$/,
    (all, sign, whole, top, bottom, percent) =>
      Number(top) < Number(bottom) ? `${sign}(${whole}+${top}/${bottom})${percent}` : all,
  ],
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
      if (take(")")) return inside;
      return pieces.length ? stray(pieces[0]) : refuse("A bracket is never closed.");
    }
    const piece = pieces.shift() ?? refuse("Something is missing at the end.");
    if (/^[1-9]\d{0,2},\d{3}$/.test(piece)) {
      refuse(`Write ${piece.replace(",", "")} or ${piece.replace(",", ".")}: ${piece} could be either.`);
    }
    return /\d/.test(piece) ? Number(piece.replace(",", ".")) : stray(piece);
  }

  function stray(piece) {
    const advice = "Type a number, such as 5.5, 11/2 or sqrt(2), with no units.";
    const several = "One box takes one number, so give each entry a box of its own.";
    const isList = /\d/.test(piece) || (/[,;[]/.test(piece) && /\d[^\d]*[,;].*\d/.test(text));
    refuse(isList ? several : advice);
  }

  const value = sum();
  if (pieces.length) stray(pieces[0]);
  return Number.isFinite(value) ? value : refuse("That has no value.");
}

/** The ways to read a text as a list of numbers, such as (0.5, 2.5) or [[1, 2], [3, 4]]. */
function listsIn(typed) {
  const surplus = (entry) => entry.split("(").length - entry.split(")").length;
  const bare = (entry) => {
    const extra = surplus(entry);
    const outer = extra > 0 ? `^\\({${extra}}` : `\\){${-extra}}$`;
    return entry.replace(new RegExp(outer), "").trim();
  };
  const isNumber = (entry) => {
    try {
      return Number.isFinite(readNumber(entry));
    } catch {
      return false;
    }
  };
  const text = typed.replace(/[[\]]/g, "").trim();
  // Outside brackets, 1,5 is one number with a decimal comma, and 2 1/2 is one too.
  if (!/^\s*[([]/.test(typed) && isNumber(text)) return [];
  const lists = [/;|,\s/, /[;,]/, /[;\s]+/].map((gap) => text.split(gap).map((x) => bare(x.trim())));
  return lists.filter((list) => list.every(isNumber));
}
