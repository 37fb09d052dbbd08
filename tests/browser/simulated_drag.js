// Drags a point for two seconds against a pretended kernel, and notes what is on screen at each move.
([roundTrip, path]) => {
  const scene = {
    controls: [],
    handles: [{ low: [0, 0], high: [400, 300] }],
    opening: { svg: "", points: [path[0]] },
  };
  const listeners = {};
  const link = {
    get: () => false,
    on: (name, listener) => (listeners[name] = listener),
    send({ id, settings }) {
      if (!settings) return; // a nudge
      const frames = settings.map(({ dragged }) => ({ svg: "", points: dragged }));
      setTimeout(() => listeners["msg:custom"]({ id, frames, cost: 4 }), roundTrip + 4);
    },
  };
  let setting = openingOf(scene);
  const refresh = () =>
    (window.shown = source.frame(setting, { point: 0 }) ?? source.nearest(setting, { point: 0 }));
  const figure = () => ({ refresh, setting: () => setting });
  const { signal } = new AbortController();
  const source = createKernelSource({ link, scene, cache: createCache(), figure, signal });
  window.seen = [];
  path.forEach((position, step) =>
    setTimeout(() => {
      source.drag(0, position, performance.now());
      setting = withPoint(setting, 0, position);
      seen.push(refresh().points[0]);
    }, (step * 1000) / 60),
  );
};
