// Passes keys and clicks to where the reader means them, in JupyterLab and in jupyterlab-deck 0.2.

const CLICKER = { PageDown: "forward", PageUp: "back" };
const DIRECTIONS = { ArrowRight: "forward", ArrowLeft: "back", ArrowDown: "down", ArrowUp: "up" };

const activeCell = () => document.querySelector(".jp-Deck .jp-Cell.jp-mod-active");
const showing = () => [...document.querySelectorAll(".jp-Deck .jp-Cell.jp-deck-mod-visible")];

function passKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const { target, key = "" } = event; // autofill sends no key
  const typed = key.length === 1;
  // The notebook would take a list's arrow keys and letters for its own shortcuts.
  if (target.closest(".lsq-form select") && (typed || key in DIRECTIONS)) return event.stopPropagation();

  // The deck hears keys only when the notebook has the focus, but JupyterLab gives that to a cell.
  const remote = document.querySelector(".jp-Deck-Remote"); // there only while presenting
  const onSlide = target === document.body || target.closest(".jp-Deck .jp-Notebook, .jp-Deck-Remote");
  if (!remote || !onSlide) return;
  let direction = CLICKER[key];
  if (!target.closest(".cm-editor, input, textarea")) {
    if (typed) event.stopPropagation(); // a clicker's "b" must not add a cell to the lecturer's slide
    if (key === " ") direction = event.shiftKey ? "back" : "forward";
    if (!target.closest(".noUi-target, .lsq-handle")) direction ??= DIRECTIONS[key];
  }
  if (!direction) return;
  event.preventDefault();
  event.stopPropagation();
  remote.querySelector(`.jp-deck-mod-direction-${direction}`).click();
}

// The deck stops on every cell of a slide, although it shows them all at once. Step past those.
function clickUntilTheSlideChanges({ target }) {
  const arrow = target.closest(".jp-Deck-Remote [class*=jp-deck-mod-direction]");
  if (!arrow) return;
  const [cell, before] = [activeCell(), showing()];
  setTimeout(() => {
    const after = showing();
    if (activeCell() !== cell && after[0] === before[0] && after.length === before.length) arrow.click();
  });
}

// Run All ends on a cell that is on no slide, and there the deck opens blank. It closes at the top.
function findThePlace() {
  setTimeout(() => {
    const notebook = document.querySelector(".jp-NotebookPanel:not(.lm-mod-hidden)");
    if (document.body.dataset.jpDeckMode !== "presenting") {
      notebook?.querySelector(".jp-Cell.jp-mod-active")?.scrollIntoView({ block: "center" });
    } else if (!showing().includes(activeCell())) {
      notebook?.querySelector(".jp-Cell")?.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    }
  }, 300);
}

// Every figure loads this file, and the first one serves them all.
if (!window.lsqListening) {
  window.lsqListening = true;
  addEventListener("keydown", passKey, true);
  addEventListener("click", clickUntilTheSlideChanges, true);
  new MutationObserver(findThePlace).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
}
