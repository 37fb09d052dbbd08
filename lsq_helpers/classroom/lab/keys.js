// Says what a key does on a slide, or leaves it to whatever has the focus.

const TEXT = ".cm-editor, textarea, input:not([type=range], [type=radio], [type=checkbox], [type=file])";
const TAKES_ARROWS = "input[type=range], input[type=radio], select, [role=slider], .lsq-handle";
const CLICKER = { PageDown: 1, PageUp: -1 };
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function actionFor({ key, target, shiftKey, ctrlKey, altKey, metaKey }, deck) {
  const typing = target.closest(TEXT);
  if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) return () => deck.run();
  if (ctrlKey || altKey || metaKey) return;
  if (key === "F5") return () => {}; // a clicker's "start" button would reload the page
  if (key === "Escape") return () => (typing ? deck.slide.focus() : deck.leave());
  if (key in CLICKER) return () => deck.turn(CLICKER[key]);
  if (typing) return;
  if (key === " ") return () => deck.turn(shiftKey ? -1 : 1);
  if (target.closest(TAKES_ARROWS)) return;
  if (key in ARROWS) return () => deck.turn(ARROWS[key]);
  if (key === "Home") return () => deck.showStep(0);
  if (key === "End") return () => deck.showStep(deck.steps.length - 1);
  if (key === "Tab" && !shiftKey && target === deck.slide.node) {
    // A figure's rings, of which there may be dozens, come before its sliders.
    const slider = target.querySelector(".jp-Cell:not(.lsq-unrevealed) input[type=range]");
    if (slider) return () => slider.focus();
  }
}
