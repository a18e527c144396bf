mount("wide_data", (stage, panel, spec) => {
  const n = spec.rows, reach = spec.reach, view = plane(stage, spec, [0, 0], reach);
  const diagonal = [[-reach, -reach], [reach, reach]];
  view.layer().path(diagonal, GUIDE, 1, { "stroke-dasharray": "5 4" });
  const fittedDots = view.layer(), newDots = view.layer();

  // A column holds n fitted rows and then n new ones: the same numbers as in wide.py.
  let state = spec.seed;
  const uniform = () => (state = state * 48271 % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const normals = () => Array.from({ length: n }, normal);
  const less = (values, shift) => values.map((value) => value - shift);
  const spread = (values) => length(less(values, sum(values) / n)) / Math.sqrt(n - 1);
  const standard = (values) => times(1 / spread(values), less(values, sum(values) / n));
  const signal = [...standard(normals()), ...standard(normals())];

  // grams[b] has every row's inner products with the fitted rows, in 50 b columns of noise.
  const grams = [new Float64Array(2 * n * n)];
  function addOuter(gram, column) {
    for (let i = 0; i < 2 * n; i++) {
      for (let l = 0; l < n; l++) gram[i * n + l] += column[i] * column[l];
    }
    return gram;
  }
  function noiseGram(d) {
    while (grams.length <= d / 50) {
      const gram = grams.at(-1).slice();
      // The signal takes the place of the first column.
      for (let j = grams.length === 1 ? 1 : 0; j < 50; j++) {
        const fitted = normals();
        addOuter(gram, less([...fitted, ...normals()], sum(fitted) / n));
      }
      grams.push(gram);
    }
    return grams[d / 50].slice();
  }

  // Squaring 14 times is 16,384 steps of power iteration, enough for the near ties of noise.
  function topEigenvector(gram) {
    let power = gram.slice(0, n * n);
    for (let round = 0; round < 14; round++) {
      const square = new Float64Array(n * n), size = power.reduce((t, x) => t + x * x, 0);
      for (let i = 0; i < n; i++) {
        for (let l = 0; l <= i; l++) {
          let total = 0;
          for (let m = 0; m < n; m++) total += power[i * n + m] * power[l * n + m];
          square[i * n + l] = square[l * n + i] = total / size;
        }
      }
      power = square;
    }
    // Starting from the signal also points the fitted axis the same way as the true one.
    const w = apply(power, signal.slice(0, n));
    return times(1 / length(w), w);
  }
  const apply = (matrix, w) => Array.from({ length: matrix.length / n }, (_, i) =>
    dot(w, matrix.subarray(i * n, (i + 1) * n)));

  const strengths = { min: 1, max: 30, step: 0.5, value: spec.variance };
  const widths = { min: 50, max: 2000, step: 50, value: spec.columns };
  const variance = slider(panel, "variance", "True variance ℓ", strengths, (v) => fixed(v, 1), draw);
  const columns = slider(panel, "columns", `Columns, for ${n} rows`, widths, String, draw);
  const showThreshold = reading(panel, "threshold", "Threshold for ℓ");
  reading(panel, "key", "")("found (predicted)");
  const [showEigenvalue, showAngle, showShrinkage] = [
    ["eigenvalue", "Eigenvalue λ₁"], ["angle", "Angle"], ["shrinkage", "Shrinkage"],
  ].map(([name, label]) => reading(panel, name, label));
  const legend = view.layer(), corner = (line) => [-0.92 * reach, (0.9 - 0.12 * line) * reach];
  const triangle = (layer, [x, y]) => layer.path(
    [[x - 0.6, y - 0.5], [x + 0.6, y - 0.5], [x, y + 0.7]], "none", 0, { fill: spec.colour });
  legend.spot(corner(0), DATA, 3);
  triangle(legend, corner(1));
  ["fitted rows", "new rows"].forEach((words, line) =>
    set(legend.text(corner(line), words), { dx: 8, "text-anchor": "start" }));

  function draw() {
    const ell = variance.value, ratio = columns.value / n;
    const truth = times(Math.sqrt(ell), signal);
    const gram = addOuter(noiseGram(columns.value), truth), w = topEigenvector(gram);
    const products = apply(gram, w), sigma = Math.sqrt(dot(w, products));
    const scores = times(1 / sigma, products);
    fittedDots.clear();
    newDots.clear();
    for (let i = 0; i < n; i++) {
      fittedDots.spot([truth[i], scores[i]], DATA, 3, { opacity: 0.7 });
      triangle(newDots, [truth[n + i], scores[n + i]]);
    }

    const threshold = 1 + Math.sqrt(ratio), excess = ell - 1, isSeen = ell > threshold;
    const eigenvalue = isSeen ? ell + ratio * ell / excess : threshold ** 2;
    const cos2 = isSeen ? (1 - ratio / excess ** 2) / (1 + ratio / excess) : 0;
    const shrinkage = isSeen ? excess / (excess + ratio) : 1 / threshold;
    const angle = (cosine) => fixed(Math.acos(Math.min(cosine, 1)) / DEGREE, 0) + "°";
    const found = spread(scores.slice(n)) / spread(scores.slice(0, n));
    showThreshold(fixed(threshold, 1));
    showEigenvalue(`${fixed(sigma ** 2 / (n - 1), 1)} (${fixed(eigenvalue, 1)})`);
    showAngle(`${angle(dot(w, truth) / sigma)} (${angle(Math.sqrt(cos2))})`);
    showShrinkage(`${fixed(found, 2)} (${fixed(shrinkage, 2)})`);
  }
  variance.move(variance.value);
  columns.move(columns.value);
});
