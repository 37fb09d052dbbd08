// Presents a notebook. The deck covers JupyterLab, whose layout waits beneath it unchanged.

import { NotebookActions, Panel, Widget } from "./jupyterlab.js";
import { actionFor } from "./keys.js";
import { outline, stepAt } from "./outline.js";
import { Remote } from "./remote.js";
import { Slide } from "./slide.js";

export class Deck extends Panel {
  #slides = new Map(); // made when first needed, then kept, with their sliders and folds as left
  #step;

  constructor(panel, { shell, dialogs, translator, words }) {
    super();
    Object.assign(this, { panel, shell, words, notebook: panel.content });
    this.session = [panel.sessionContext, dialogs, translator];
    this.code = this.notebook.widgets.filter(({ model }) => model.type === "code");
    this.steps = outline(this.notebook.widgets);
    this.remote = new Remote(this, words);
    this.addClass("lsq-deck");
    this.node.dataset.jpUndoer = "true";
  }

  start() {
    const { notebook, shell } = this;
    if (this.steps.length === 0) return this.dispose();
    this.addWidget(this.remote);
    this.#cover(true);
    Widget.attach(this, document.body);
    this.showStep(stepAt(this.steps, notebook.widgets, notebook.activeCellIndex));

    // Disposing of the deck disconnects these.
    for (const { model, outputArea } of this.code) {
      model.stateChanged.connect(this.#showRunning, this);
      outputArea.inputRequested.connect(this.leave, this); // the question is asked in the notebook
    }
    notebook.model.cells.changed.connect(this.dispose, this);
    shell.currentChanged.connect(this.dispose, this);
    this.#showRunning();
    // Undo, and JupyterLab's other commands, act on the notebook's active cell.
    this.node.addEventListener("focusin", ({ target }) => {
      const view = this.slide.widgets.find(({ node }) => node.contains(target));
      if (view) this.#select(this.slide.original(view));
    });
  }

  /** Go back to the notebook, at the slide that was showing. */
  leave() {
    this.#select(this.slide.cells[0]);
    this.dispose();
    this.notebook.activate();
    this.notebook.scrollToItem(this.notebook.activeCellIndex, "start");
  }

  dispose() {
    if (this.isAttached) this.#cover(false);
    super.dispose();
  }

  /** Go forward (1) or back (-1), through the rest of a tall slide first. */
  turn(direction) {
    this.slide.focus();
    if (!this.slide.scrollOn(direction)) this.showStep(this.#step + direction);
  }

  showStep(index) {
    const step = this.steps[index];
    if (!step) return;
    const [before, count] = [this.slide, this.steps.at(-1).number];
    this.#step = index;
    this.slide = this.#slideOf(step);
    this.slide.reveal(step.showing);
    if (this.slide === before) {
      this.slide.showing.at(-1).node.scrollIntoView({ block: "nearest" });
    } else {
      before?.removeClass("lsq-current");
      this.slide.addClass("lsq-current");
      this.slide.node.scrollTop = 0;
    }
    this.slide.node.ariaLabel = this.words.place(step.number, count);
    this.slide.focus();
    this.remote.showPlace(step.number, count);

    // Typeset the next slide out of sight, once this one is on the screen.
    const next = this.steps.find(({ number }) => number > step.number);
    if (next) requestAnimationFrame(() => setTimeout(() => this.isDisposed || this.#slideOf(next)));
  }

  /** Run the slide's code, and stay to see its output. */
  async run() {
    const { slide } = this;
    const views = slide.toRun();
    slide.focus();
    if (views.length === 0) return;
    const cells = views.map((view) => slide.original(view));
    await NotebookActions.runCells(this.notebook, cells, ...this.session);
    if (slide === this.slide && !slide.isDisposed) views.at(-1).outputArea.node.scrollIntoView({ block: "nearest" });
  }

  runAll() {
    NotebookActions.runCells(this.notebook, this.code, ...this.session);
  }

  interrupt() {
    this.panel.sessionContext.session?.kernel?.interrupt();
  }

  /** Hears every key before JupyterLab does. One that is pressed in a dialog stays there. */
  handleEvent(event) {
    if (event.isComposing || !(event.target === document.body || this.node.contains(event.target))) return;
    const action = actionFor(event, this);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  #cover(on) {
    this.shell.node.inert = on;
    this.shell.toggleClass("lsq-covered", on);
    window[on ? "addEventListener" : "removeEventListener"]("keydown", this, true);
  }

  #slideOf({ number, cells }) {
    if (!this.#slides.has(number)) {
      this.#slides.set(number, new Slide(cells));
      this.insertWidget(0, this.#slides.get(number));
    }
    return this.#slides.get(number);
  }

  #select(cell) {
    this.notebook.mode = "command"; // in edit mode, selecting a Markdown cell opens its source
    this.notebook.deselectAll();
    this.notebook.activeCellIndex = this.notebook.widgets.indexOf(cell);
  }

  #showRunning() {
    this.remote.showRunning(this.code.some(({ model }) => model.executionState === "running"));
  }
}
