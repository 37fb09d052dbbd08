// Reads the cells' slide types, and lays out what each press of a key shows.

/** The steps of the talk: each is a slide's number, its cells, and how many of them are showing. */
export function outline(cells) {
  const steps = [];
  for (const cell of cells) {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (type === "skip" || type === "notes") continue;
    const last = steps.at(-1);
    if (!last || type === "slide" || type === "subslide") {
      steps.push({ number: (last?.number ?? 0) + 1, cells: [] });
    } else if (type === "fragment") {
      steps.push({ ...last });
    }
    const step = steps.at(-1);
    step.showing = step.cells.push(cell);
  }
  return steps;
}

/** The step that shows a cell, or else the one before it. Run All ends past the last: start anew. */
export function stepAt(steps, cells, index) {
  const place = (cell) => cells.indexOf(cell);
  const step = steps.findIndex(({ cells, showing }) => place(cells[showing - 1]) >= index);
  if (step < 0) return 0;
  return place(steps[step].cells[0]) <= index ? step : Math.max(step - 1, 0);
}
