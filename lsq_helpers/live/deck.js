// jupyterlab-deck 0.2 hears keys only when the notebook or its own arrows have the focus, but
// JupyterLab gives the focus to a cell. So pass the keys that turn slides on to those arrows.

function passKeyToDeck(event) {
  const { target, key } = event;
  const remote = document.querySelector(".jp-Deck-Remote"); // there only while presenting
  if (!remote || event.ctrlKey || event.altKey || event.metaKey) return;
  const onSlide = target === document.body || target.closest(".jp-Deck .jp-Notebook");
  if (!onSlide || target.closest(".cm-editor, input, select, textarea")) return;
  const space = { key: " ", keyCode: 32 };
  const passed = {
    " ": { ...space, shiftKey: event.shiftKey },
    PageDown: space, // what a presenter's clicker sends
    PageUp: { ...space, shiftKey: true },
  }[key];
  // On a slider or a point, the arrow keys belong to the figure.
  const arrow = key.startsWith("Arrow") && !target.closest(".noUi-target, .lsq-handle");
  if (!passed && !arrow) return;
  event.preventDefault();
  event.stopPropagation();
  const press = passed ?? { key, keyCode: event.keyCode };
  remote.dispatchEvent(new KeyboardEvent("keydown", { ...press, bubbles: true, cancelable: true }));
}

// Every figure loads this file, and the first one's listener serves them all.
window.lsqPassKeyToDeck ??= passKeyToDeck;
addEventListener("keydown", window.lsqPassKeyToDeck, true);
