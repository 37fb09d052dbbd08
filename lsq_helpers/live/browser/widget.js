// Shows a figure in Jupyter. widget.py puts the files that this uses in front of it.

async function render({ model, el, host, signal }, cache) {
  const [scene, name, notices] = ["scene", "name", "notices"].map((trait) => model.get(trait));
  const link = await host.getModel(model.get("link"));
  if (signal.aborted) return;
  const source = createKernelSource({ link, name, scene, notices, cache, signal, figure: () => figure });
  const figure = createFigure(el, scene, {
    ...source,
    hold(part) {
      source.hold(part);
      if (!part) afterPaint(tellKernel);
    },
  });

  function tellKernel() {
    const { indices } = figure.setting();
    if (String(indices) === String(model.get("indices"))) return;
    model.set("indices", indices);
    model.save_changes();
  }
  figure.set(model.get("indices")); // where they were in another view, or before a reload

  const watcher = new IntersectionObserver((changes) => source.seen(changes.at(-1).isIntersecting));
  watcher.observe(figure.element);
  return () => watcher.disconnect();
}

export default () => {
  const cache = createCache(); // for all views of this figure, such as the one on a slide
  return { render: (view) => render(view, cache) };
};
