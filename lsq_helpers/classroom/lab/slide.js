// One slide. It holds second views of the notebook's cells, so the notebook stays as it was.

import { Panel } from "./jupyterlab.js";

const DRAWS_A_FIGURE = /^(figures\.\w+|live\.show)\(/m;
const SLIVER = 8; // px of a slide that are not worth scrolling for

export class Slide extends Panel {
  constructor(cells) {
    super();
    this.cells = cells;
    this.addClass("lsq-slide");
    this.node.tabIndex = -1;
    for (const cell of cells) {
      const view = cell.clone();
      view.updateEditorConfig({ ...cell.editorConfig, lineWrap: true });
      const code = cell.model.type === "code" ? cell.model.sharedModel.getSource() : "";
      view.toggleClass("lsq-figure-cell", DRAWS_A_FIGURE.test(code));
      this.addWidget(view);
    }
  }

  reveal(count) {
    this.widgets.forEach((view, index) => view.toggleClass("lsq-unrevealed", index >= count));
    this.showing = this.widgets.slice(0, count);
  }

  /** Scroll most of a screen down (1) or up (-1), and say whether there was more to see. */
  scrollOn(direction) {
    const { scrollTop, scrollHeight, clientHeight } = this.node;
    const unseen = direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
    if (unseen <= SLIVER) return false;
    this.node.scrollTop += direction * 0.8 * clientHeight;
    return true;
  }

  /** The views that Shift+Enter runs: the code that has the focus, or else all that is showing. */
  toRun() {
    const code = this.showing.filter(({ model }) => model.type === "code");
    const focused = code.filter(({ node }) => node.contains(document.activeElement));
    return focused.length ? focused : code;
  }

  original(view) {
    return this.cells[this.widgets.indexOf(view)];
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }
}
