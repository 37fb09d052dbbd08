// Joins each picture (picture.js) to plain HTML controls and to the frames that came with the page.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function createControl(parent, { label, names, start, choice }, onChange) {
  const row = add(parent, "label", "lsq-control");
  add(row, "span", "").textContent = label;
  const input = choice
    ? add(row, "select", "")
    : add(row, "input", "", { type: "range", min: 0, max: names.length - 1 });
  if (choice) names.forEach((name, index) => input.add(new Option(name, index)));
  const output = choice ? null : add(row, "output", "");
  const name = () => output && (output.value = input.ariaValueText = names[input.value]);
  const reset = () => {
    input.value = start;
    name();
  };
  input.autocomplete = "off";
  input.oninput = () => {
    name();
    onChange();
  };
  reset();
  return { input, reset, count: names.length };
}

function createFigure(element) {
  const data = JSON.parse(element.querySelector("script").textContent);
  const picture = createPicture(element, data.scene, {
    onReset() {
      controls.forEach((control) => control.reset());
      refresh();
    },
  });
  const row = add(element, "div", "lsq-controls");
  const controls = data.controls.map((control) => createControl(row, control, refresh));
  if (data.scene.handles.length) {
    add(element, "p", "lsq-needs-kernel").textContent =
      "Dragging needs a kernel: open this chapter in JupyterLab to move the points.";
  }
  element.classList.toggle("lsq-no-controls", controls.length === 0);

  let frames;
  async function refresh() {
    const all = await (frames ??= unpack(data.frames));
    const index = controls.reduce((sum, { input, count }) => sum * count + Number(input.value), 0);
    picture.paint(all[index]);
    picture.settle(String(index));
  }
  row.onpointerenter = refresh; // unpack before the first move
  picture.paint(data.scene.opening);
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".lsq-figure").forEach(createFigure));

// Paper cannot unfold anything.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("article details:not([open])")];
  folded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
