mount("level_curves", (stage, panel, spec) => {
  const { S } = spec, best = firstAxisAngle(S);
  const largest = quadratic(S, unit(best)), smallest = quadratic(S, unit(best + 90));
  const circle = Array.from({ length: 181 }, (_, i) => unit(2 * i));
  const levelCurve = (level) => circle.map(([a, b]) => plus(
    times(a * Math.sqrt(level / largest), unit(best)),
    times(b * Math.sqrt(level / smallest), unit(best + 90)),
  ));
  const view = plane(stage, spec, [0, 0], 2.05);
  const background = view.layer(), moving = view.layer();
  for (const share of [0.125, 0.5, 1.125, 2, 3.125, 4.5, 6.125]) {
    background.path(levelCurve(share * largest), PROJECTION, 1, { opacity: 0.3 });
  }
  background.path(circle, INK, 1.5);
  const knob = handle(view.svg, AXIS);

  const row = add(panel, "div", { class: "reading" });
  add(row, "span", {}, "S =");
  const matrix = add(row, "b", { class: "matrix", "data-reading": "S" });
  for (const entry of S.flat()) add(matrix, "span", {}, format(entry, 10 * largest));

  const shrink = Number((0.45 / largest).toPrecision(2));
  const range = { min: 0, max: 360, step: 1, value: spec.angle };
  const angle = slider(panel, "angle", "Angle of u", range, inDegrees, draw);
  const showLevel = reading(panel, "level", "Level uᵀSu", `3px solid ${PROJECTION}`);
  const showGradient = reading(panel, "gradient", "Gradient 2Su", `3px solid ${DATA}`);
  const showSlope = reading(panel, "slope", "Slope along the circle", `3px solid ${RESIDUAL}`);
  const showMeeting = reading(panel, "meeting", "Level curve and circle");
  buttons(panel, {
    Maximum: () => angle.move(best),
    Minimum: () => angle.move(best + 90),
  });
  add(panel, "small", {}, `Gradient and slope are drawn to a scale of ${shrink}.`);

  // The curves touch between whole degrees, so u is drawn in when it comes near.
  const [BY_KEY, BY_HAND] = [0, 2];
  function approach(degrees, reach) {
    const touching = best + 90 * Math.round((degrees - best) / 90);
    const isNear = Math.abs(Math.round(touching) - degrees) <= reach;
    angle.move(isNear ? clamp(touching, 0, 360) : degrees);
  }
  const input = panel.querySelector("input");
  let reach = BY_KEY;
  input.addEventListener("keydown", () => { reach = BY_KEY; });
  input.addEventListener("pointerdown", () => { reach = BY_HAND; });
  input.addEventListener("input", () => approach(angle.value, reach));
  const point = (event) => approach(Math.round(heading(view.locate(event))), BY_HAND);
  onDrag(view.svg, point);
  view.svg.addEventListener("click", point);

  function draw() {
    const u = unit(angle.value), tangent = unit(angle.value + 90);
    const level = quadratic(S, u), gradient = S.map((row) => 2 * dot(row, u));
    const slope = dot(gradient, tangent);
    const tip = plus(u, times(shrink, gradient));
    const partTip = plus(u, times(shrink * slope, tangent));
    moving.clear();
    moving.path(levelCurve(level), PROJECTION, 2.5);
    moving.path([tip, partTip], GUIDE, 1, { "stroke-dasharray": "3 3" });
    moving.arrow(u, partTip, RESIDUAL);
    moving.arrow(u, tip, DATA);
    moving.arrow([0, 0], u, AXIS);
    moving.text(plus(times(0.5, u), times(0.16, tangent)), "u");
    moving.text(plus(tip, times(slope > 0 ? -0.25 : 0.25, unit(heading(gradient) + 90))), "2Su");
    place(knob, view.toScreen(u));

    showLevel(format(level, largest));
    showGradient(`(${gradient.map((entry) => format(entry, 10 * largest)).join(", ")})`);
    showSlope(format(slope, largest));
    showMeeting(Math.abs(slope) < 1e-9 * largest ? "touch" : "cross");
  }
  angle.move(angle.value);
});
