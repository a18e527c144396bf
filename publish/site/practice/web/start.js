// Fills each place to answer in a chapter.

for (const place of document.querySelectorAll("div.practice")) {
  const { panel, boxes, family } = place.dataset;
  if (boxes) addBoxes(place, JSON.parse(boxes));
  if (panel) addPanel(place, JSON.parse(panel));
  if (family) addFamily(place, JSON.parse(family));
}
