// Joins each figure (figure.js) to the frames that came with the page.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function showFigure(element) {
  const { scene, narrow, frames: packed } = JSON.parse(element.querySelector("script").textContent);
  let frames, unpacking;
  const load = () => (unpacking ??= unpack(packed).then((all) => ((frames = all), figure.refresh())));
  const figure = createFigure(element, scene, {
    frame({ indices }) {
      load();
      return frames?.[indices.reduce((sum, index, k) => sum * scene.controls[k].names.length + index, 0)];
    },
    aim: load,
    narrow: async () => narrow,
    whyLate: () => "",
  });
  if (scene.handles.length) {
    add(figure.element, "p", "lsq-needs-kernel").textContent =
      "Dragging needs a kernel: open this chapter in JupyterLab to move the points.";
  }
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".lsq-packed").forEach(showFigure));

// Paper cannot unfold anything.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("article details:not([open])")];
  folded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
