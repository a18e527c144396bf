for (const place of document.querySelectorAll("div.practice")) {
  const { panel, boxes } = place.dataset;
  if (panel) addPanel(place, JSON.parse(panel));
  else addBoxes(place, JSON.parse(boxes));
}
