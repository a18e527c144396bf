// Finds the places that answer a query. search-index.js defines PAGES and Stemmer.
const FORMULA = "\x01", WORD = /\d+\.\d+|[\p{L}\p{N}]+/gu;
const COMMON = new Set(`a an and are as at be by can do does for from i in is it its my of on
  or s should t that the this to what when which why with`.split(/\s+/));
// Applied to the book and to the query alike, so a rule that catches too much is harmless.
const SPELLINGS = [
  [/([iy])z(?=[eai])/, "$1s"], [/(?<=...)our/, "or"], [/(cent|met)er(?=ed|ing)/, "$1r"],
  [/(cent|met)er/, "$1re"], [/ll(?=ed|ing)/, "l"], [/gray/, "grey"], [/^maths?$/, "mathematics"],
  [/^axes$/, "axis"], [/^matrices$/, "matrix"], [/^principle(?=s?$)/, "principal"],
];
const WEIGHTS = { term: 1.15, statement: 1.15, figure: 0.7, exercise: 0.7, solution: 0.5 };

const stemmer = new Stemmer(), stems = new Map();
function stem(word) {
  if (!stems.has(word)) {
    const plain = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
    const spelt = SPELLINGS.reduce((text, rule) => text.replace(...rule), plain);
    stems.set(word, stemmer.stemWord(spelt));
  }
  return stems.get(word);
}
const AKIN = [["axis", "component", "pc"], ["standardise", "normalise"], ["gap", "missing"]]
  .map((words) => words.map(stem));

const GREEK = {
  α: "alpha", β: "beta", γ: "gamma", δ: "delta", ε: "epsilon", η: "eta", θ: "theta", κ: "kappa",
  λ: "lambda", μ: "mu", ν: "nu", π: "pi", ρ: "rho", σ: "sigma", τ: "tau", φ: "phi", χ: "chi",
  ψ: "psi", ω: "omega", ℓ: "ell",
};
// Of a formula, only the Greek letters are searched, by name.
const lettersOf = (tex) => [...tex.toLowerCase().matchAll(/\\(?:var)?([a-z]+)/g)]
  .map(([, name]) => name).filter((name) => Object.values(GREEK).includes(name));
const prose = (text) => text.split(FORMULA).map((x, i) => (i % 2 ? lettersOf(x).join(" ") : x)).join(" ");
const wordsOf = (text) => prose(text).match(WORD) ?? [];
const stemsOf = (text) => wordsOf(text).filter((x) => !COMMON.has(x.toLowerCase())).map(stem);

// A row of a table that opens with one letter says what that letter means.
const DEFINED = /^\x01\\[a-zA-Z]+(_\w)?\x01 · /;
const definedIn = (entry) => entry.text.flatMap((row) => row.match(DEFINED)?.[0] ?? []);

const PLACES = PAGES.flatMap((page) => page.entries.map((entry, index) => ({
  ...entry, page,
  // A section that opens with a subsection borrows its words, to show but not to search.
  text: page.entries.slice(index).find((x) => x.text.length)?.text ?? [],
  titles: [...entry.names, entry.number, ...entry.aliases, ...definedIn(entry)].map(stemsOf),
  passages: entry.text.map(stemsOf),
})));
const VOCABULARY = new Set(PLACES.flatMap((place) => [place.titles, place.passages].flat(2)));

// The stems that count for one word of the query, and how much each counts.
function meanings(wanted) {
  const akin = AKIN.find((group) => group.includes(wanted.replace(/^pc\d+$/, "pc"))) ?? [];
  const isUnfinished = !VOCABULARY.has(wanted) || wanted === "eigen";
  const longer = [...VOCABULARY].filter((x) => isUnfinished && x.startsWith(wanted));
  return new Map([...[...akin, ...longer].map((x) => [x, 0.8]), [wanted, 1]]);
}

// How often the book has these words, one after the other.
function timesUsed(...words) {
  const wanted = words.map(stem);
  if (!wanted.every((x) => VOCABULARY.has(x))) return 0;
  const isAt = (_, at, stems) => wanted.every((x, next) => stems[at + next] === x);
  return PLACES.flatMap((place) => [...place.titles, ...place.passages])
    .reduce((total, stems) => total + stems.filter(isAt).length, 0);
}

// The query's stems, spaced as the book more often spaces them: "screeplot", "eigen value".
function respaced(query) {
  const named = query.normalize("NFC").replace("µ", "μ")
    .replace(/[α-ωℓ]/giu, (x) => ` ${GREEK[x.toLowerCase()] ?? x} `)
    .replace(/\bch(?:ap|apter)?\.? ?(?=\d)/gi, "chapter ");
  const words = named.match(WORD) ?? [], spaced = [];
  const isWhole = (x) => /^\p{L}{2,20}$/u.test(x) && !COMMON.has(x.toLowerCase());
  while (words.length) {
    const word = words.shift(), next = words[0] ?? "";
    const halves = [...word].map((_, at) => [word.slice(0, at), word.slice(at)])
      .find((pair) => pair.every(isWhole) && timesUsed(...pair) > timesUsed(word));
    if ([word, next].every(isWhole) && timesUsed(word + next) > timesUsed(word, next)) {
      spaced.push(word + words.shift());
    } else spaced.push(...(halves ?? [word]));
  }
  return stemsOf(spaced.join(" "));
}

// The places that hold the most words of the query, best first.
function find(query) {
  const terms = [...new Set(respaced(query))].map(meanings);
  const count = (term, stems) => stems.reduce((total, x) => total + (term.get(x) ?? 0), 0);
  const cover = (stems) => terms.reduce((total, x) => total + Math.min(1, count(x, stems)), 0);
  const found = PLACES.map((place) => {
    const [title, body] = [place.titles.flat(), place.passages.flat()];
    const held = terms.filter((term) => count(term, title) + count(term, body)).length;
    const covers = place.passages.map(cover), best = Math.max(0, ...covers);
    // A title that says just what was asked beats one that says more besides.
    const named = Math.max(...place.titles.map(
      (name) => cover(name) * (1 + (cover(name) / Math.max(name.length, terms.length)) ** 2),
    ));
    const often = terms.map((term) => count(term, body)).map((n) => n / (n + 1 + body.length / 150));
    const score = 2 * named + best + often.reduce((a, b) => a + b, 0);
    return { place, held, score: score * (WEIGHTS[place.kind] ?? 1), passage: Math.max(0, covers.indexOf(best)) };
  });
  const most = Math.max(1, ...found.map((x) => x.held));
  return {
    hits: found.filter((x) => x.held === most).sort((a, b) => b.score - a.score),
    isPartial: most < terms.length,
    isMatch: (word) => !COMMON.has(word.toLowerCase()) && terms.some((x) => x.has(stem(word))),
  };
}
