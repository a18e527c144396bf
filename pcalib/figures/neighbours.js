mount("neighbours", (stage, panel, spec) => {
  const everything = [...spec.points, ...spec.queries];
  const ends = (pick) => [0, 1].map((j) => pick(...everything.map((point) => point[j])));
  const [low, high] = [ends(Math.min), ends(Math.max)];
  const view = plane(stage, spec, meanOf([low, high]), 0.55 * Math.max(...minus(high, low)));
  const map = view.layer(), marks = view.layer();
  for (const point of spec.points) map.spot(point, "#ccc", 1.3);

  // A row of buttons, of which one is pressed.
  function choice(labels) {
    const row = add(panel, "div", { class: "buttons" }), control = { value: 0 };
    const all = labels.map((label) => add(row, "button", { type: "button" }, label));
    const show = () => all.forEach((x, at) => set(x, { "aria-pressed": at === control.value }));
    all.forEach((button, at) => button.addEventListener("click", () => {
      control.value = at;
      show();
      draw();
    }));
    show();
    return control;
  }
  const query = choice(spec.titles), method = choice(spec.methods.map(({ name }) => name));
  const steps = { min: 0, max: spec.sizes.length - 1, step: 1, value: 0 };
  const size = slider(panel, "k", "Numbers kept, k", steps, (at) => String(spec.sizes[at]), draw);
  const showHits = reading(panel, "hits", "True neighbours found (✓)");
  const list = add(panel, "div", {
    role: "list", "aria-label": "The rows found, nearest first",
    style: "display: grid; grid: repeat(5, auto) / 1fr 1fr; grid-auto-flow: column",
  });
  add(panel, "div", { style: "font-size: 13px" },
    "The cross is the query, the rings are its true neighbours, and the dots were found.");

  function draw() {
    const truth = spec.truth[query.value];
    const found = spec.methods[method.value].found[query.value][size.value];
    marks.clear();
    list.replaceChildren();
    for (const row of truth) marks.spot(spec.points[row], "none", 5.5, { stroke: INK, class: "true" });
    for (const row of found) {
      marks.spot(spec.points[row], PROJECTION, 3, { class: "found" });
      const isTrue = truth.includes(row);
      const style = `overflow-wrap: anywhere; font-weight: ${isTrue ? 600 : 400}`;
      add(list, "span", { role: "listitem", style }, spec.names[row] + (isTrue ? " ✓" : ""));
    }
    const centre = spec.queries[query.value], arm = Math.max(...minus(high, low)) / 60;
    for (const tip of [[arm, arm], [arm, -arm]]) {
      marks.path([minus(centre, tip), plus(centre, tip)], AXIS, 2.5);
    }
    showHits(String(found.filter((row) => truth.includes(row)).length));
  }
  size.move(size.value);
});
