// A live figure is two outputs: a widget with a caption, and a still picture. Once the kernel no
// longer has the widget, JupyterLab would show "model not found" for it. Show the caption instead.

import { INotebookTracker } from "./jupyterlab.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

function* figuresIn({ cells }) {
  for (const { outputs } of cells) {
    for (let index = 0; index + 1 < (outputs?.length ?? 0); index++) {
      const [output, still] = [outputs.get(index), outputs.get(index + 1)];
      if (still.metadata["image/png"]?.alt === undefined || !(WIDGET in output.data)) continue;
      yield { outputs, index, output, id: output.data[WIDGET].model_id };
    }
  }
}

async function widgetsOf(kernel) {
  const reply = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
  return reply?.content.comms ?? {};
}

async function retireFigures(model, kernel) {
  const figures = [...figuresIn(model)]; // not those that are made while the kernel is asked
  if (figures.length === 0) return;
  const alive = await widgetsOf(kernel);
  const { dirty } = model;
  for (const { outputs, index, output, id } of figures) {
    if (id in alive || outputs.isDisposed || outputs.get(index) !== output) continue;
    outputs.set(index, { ...output.toJSON(), data: { "text/plain": output.data["text/plain"] } });
  }
  model.dirty = dirty; // there is nothing new to save
}

export default {
  id: "lsq-helpers:stills",
  description: "Shows the still picture of a live figure whose kernel has gone.",
  autoStart: true,
  requires: [INotebookTracker],
  activate(_app, notebooks) {
    notebooks.widgetAdded.connect(async (_, { context, sessionContext }) => {
      await context.ready;
      await sessionContext.ready;
      const retire = (kernel) => context.isDisposed || retireFigures(context.model, kernel);
      sessionContext.kernelChanged.connect((_, { newValue }) => retire(newValue));
      sessionContext.statusChanged.connect((_, status) => /restarting|dead/.test(status) && retire(null));
      retire(sessionContext.session?.kernel);
    });
  },
};
