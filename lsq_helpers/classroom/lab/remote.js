// The buttons and signs in the margin of the slides.

import * as lab from "./jupyterlab.js";

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const button = (icon, title, onclick) => element("button", { title, onclick }, icon.element({ tag: "span" }));

export class Remote extends lab.Widget {
  constructor(deck, words) {
    super();
    this.words = words;
    this.addClass("lsq-remote");
    this.running = element(
      "div",
      { className: "lsq-running", role: "status", hidden: true },
      words.running,
      element("button", { onclick: () => deck.interrupt() }, words.interrupt),
    );
    this.place = element("div", { className: "lsq-place" });
    this.node.append(
      this.running,
      button(lab.closeIcon, words.leave, () => deck.leave()),
      button(lab.fastForwardIcon, words.runAll, () => deck.runAll()),
      this.place,
      button(lab.caretLeftIcon, words.back, () => deck.turn(-1)),
      button(lab.caretRightIcon, words.forward, () => deck.turn(1)),
    );
    // Leave the focus on the slide, or a clicker's Enter would press the last button again.
    this.node.onmousedown = (event) => event.preventDefault();
  }

  showPlace(number, count) {
    this.place.textContent = `${number}/${count}`;
    this.place.title = this.words.place(number, count);
  }

  showRunning(running) {
    this.running.hidden = !running;
  }
}
