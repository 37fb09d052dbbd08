// The extension's plugins, each of which can be disabled by its id.

import { guardChapter, isChapter } from "./chapter.js";
import { Deck } from "./deck.js";
import { markVerdicts } from "./folds.js";
import * as lab from "./jupyterlab.js";
import stills from "./stills.js";
import { hideTwins } from "./twins.js";
import { wordsFor } from "./words.js";

const PRESENT = "lsq-helpers:present";

const icon = new lab.LabIcon({
  name: "lsq-helpers:slides",
  svgstr: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="16">
    <path class="jp-icon3" fill="#616161" fill-rule="evenodd"
      d="M2 3h20v15h-9v2h4v2H7v-2h4v-2H2zm2 2v11h16V5zm6 2 6 3.5-6 3.5z"/></svg>`,
});

function addStyles(...names) {
  for (const name of names) {
    const href = new URL(name, import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
}

const slides = {
  id: "lsq-helpers:slides",
  description: "Presents a notebook as slides.",
  autoStart: true,
  requires: [lab.INotebookTracker, lab.ISessionContextDialogs, lab.ITranslator],
  optional: [lab.ICommandPalette],
  activate({ commands, docRegistry, shell }, notebooks, dialogs, translator, palette) {
    addStyles("deck.css");
    const words = wordsFor(translator.languageCode);
    let deck;
    commands.addCommand(PRESENT, {
      label: ({ toolbar }) => (toolbar ? words.slides : words.present),
      caption: words.present,
      icon,
      describedBy: { args: { type: "object", properties: { toolbar: { type: "boolean" } } } },
      async execute() {
        const panel = notebooks.currentWidget;
        if (!panel) return;
        await panel.context.ready;
        deck?.dispose();
        deck = new Deck(panel, { shell, dialogs, translator, words });
        deck.toggleClass("lsq-chapter", isChapter(panel.model));
        deck.start();
      },
    });
    palette?.addItem({ command: PRESENT, category: words.slides });
    docRegistry.addWidgetExtension("Notebook", {
      createNew({ toolbar }) {
        const button = new lab.CommandToolbarButton({ commands, id: PRESENT, args: { toolbar: true } });
        if (!toolbar.insertAfter("cellType", "lsq-slides", button)) toolbar.addItem("lsq-slides", button);
        return button;
      },
    });
  },
};

const chapters = {
  id: "lsq-helpers:chapters",
  description: "Styles the course's questions and folds, and keeps their answers out of sight.",
  autoStart: true,
  requires: [lab.INotebookTracker],
  activate(_app, notebooks) {
    addStyles("chapter.css", "folds.css");
    markVerdicts(document);
    notebooks.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      if (isChapter(panel.model)) guardChapter(panel.content);
    });
  },
};

const twins = {
  id: "lsq-helpers:twins",
  description: "Lists each chapter of a checkout once, without its .py twin.",
  autoStart: true,
  requires: [lab.IDefaultFileBrowser],
  activate: (_app, browser) => hideTwins(browser.model),
};

export default [slides, chapters, twins, stills];
