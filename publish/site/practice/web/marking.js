// The verdicts of pcalib.checks.check, for answers of the right shape. A test holds
// the two together. A matrix is a flat list of its rows.

const isClose = (x, y, rtol, atol) => Math.abs(x - y) <= atol + rtol * Math.abs(y);
const widthOf = (shape) => shape[1] ?? 1;

/** Which entries are right, with each column given the sign that suits it best. */
function agreement(got, wanted, shape, { rtol, atol, upToSign }) {
  let largest = Math.max(...wanted.map(Math.abs));
  largest = largest > 1e-13 ? largest : 1;
  const allowed = (y) =>
    atol ?? 1e-13 * largest + 1e-9 * Math.min(largest, 1) * (Math.abs(y) <= 1e-13 * largest);
  const [kept, flipped] = [1, -1].map((sign) =>
    wanted.map((y, at) => isClose(sign * got[at], y, rtol, allowed(y))),
  );
  const width = widthOf(shape);
  const count = (marks, at) =>
    marks.filter((mark, other) => mark && other % width === at % width).length;
  return kept.map((mark, at) =>
    upToSign && count(flipped, at) > count(kept, at) ? flipped[at] : mark,
  );
}

function diagnosis(got, { expected, shape, isTruth }, rules) {
  if (isTruth) return "Not quite.";
  const [height, width] = [shape[0], widthOf(shape)];
  const agrees = (x, y = expected) => agreement(x, y, shape, rules).every(Boolean);
  const moved = (from) => got.map((_, at) => got[from(Math.floor(at / width), at % width)]);
  if (shape.length === 2 && height === width && agrees(moved((i, j) => j * width + i))) {
    return "Your answer is transposed: swap its rows and columns.";
  }
  if (got.length < 2) return "Not quite.";
  if (agrees(got.map(Math.abs), expected.map(Math.abs))) {
    return "The sizes are right, but some signs are not.";
  }
  const upsideDown = moved((i, j) => (height - 1 - i) * width + j);
  if (agrees(upsideDown) || agrees(moved((i, j) => i * width + width - 1 - j))) {
    return "The values are right, but in reverse order.";
  }
  const [size, wantedSize] = [Math.hypot(...got), Math.hypot(...expected)];
  const isScaled = (x, at) => isClose((x / size) * wantedSize, expected[at], 1e-4, 0);
  if (size && wantedSize && got.every(isScaled)) {
    return "Every entry is off by the same factor.";
  }
  const placeOf = (at) =>
    shape.length > 1 ? `(${Math.floor(at / width) + 1}, ${(at % width) + 1})` : at + 1;
  const marks = agreement(got, expected, shape, rules);
  const wrong = marks.flatMap((mark, at) => (mark ? [] : [placeOf(at)]));
  if (got.length > 12 || wrong.length === got.length) return "Not quite.";
  return `Not quite: look at entry ${wrong.join(" and ")}.`;
}

/** What is wrong with one answer, or "" if nothing is. */
function faultOf(got, answer, rules) {
  const matches = (values) => agreement(got, values, answer.shape, rules).every(Boolean);
  if (matches(answer.expected)) return "";
  const made = answer.mistakes.find(([, values]) => matches(values));
  return `${diagnosis(got, answer, rules)} ${made?.[0] ?? answer.hint}`;
}
