// A whole figure: a picture, its readout and its controls. It knows nothing of Jupyter.
//
// `scene` comes from Scene.describe(). A setting is { indices, dragged }: an index into each control,
// and a position, or null, for each point. `source` supplies the frames:
//
//   frame(setting, part)  The frame if it is at hand, or { error }. If not, fetch it and then call
//                         the figure's refresh(). `part` moved last: { control }, { point } or null.
//   narrow()              A promise of Scene.narrow(), asked for once the figure is too narrow.
//   whyLate()             The words to show when a frame is long in coming.
//
// These are optional:
//
//   nearest(setting, part)       A frame to show meanwhile.
//   aim(setting)                 The reader points at this setting.
//   hold(part)                   The reader takes hold of a part, or lets go (null).
//   drag(point, position, time)  The pointer moves a point. Without this, the figure has no rings.

const PATIENCE = 1000; // ms
const LEGIBLE = 0.83; // px to the point, which gives tick labels of 10 px

const openingOf = ({ controls, handles }) => ({
  indices: controls.map(({ start }) => start),
  dragged: handles.map(() => null),
});
const keyOf = ({ indices, dragged }) => JSON.stringify([indices, dragged]);
const withControl = (setting, control, index) => ({ ...setting, indices: setting.indices.with(control, index) });
const withPoint = (setting, point, position) => ({
  ...setting,
  dragged: setting.dragged.with(point, position.map((value) => Math.round(value * 10) / 10)),
});

function createFigure(parent, scene, source) {
  const opening = openingOf(scene);
  let setting = opening;
  let moved = null;
  let timer;

  const element = add(parent, "div", "lsq-figure");
  const picture = createPicture(element, scene, {
    onHold: (part) => source.hold?.(part),
    onDrag:
      source.drag &&
      ((point, position, time) => {
        if (time) source.drag(point, position, time);
        move(withPoint(setting, point, position), { point });
      }),
  });
  const write = createReadout(element);
  const row = add(element, "div", "lsq-controls");
  const controls = scene.controls.map((described, control) =>
    (described.kind === "choice" ? createChoice : createSlider)(row, described, {
      onPick(index) {
        if (index !== setting.indices[control]) move(withControl(setting, control, index), { control });
      },
      onAim: (index) => source.aim?.(withControl(setting, control, index)),
      onHold: (held) => source.hold?.(held ? { control } : null),
    }),
  );
  controls.forEach((show, control) => show(opening.indices[control]));
  if (controls.length || (source.drag && scene.handles.length)) {
    const reset = add(element, "button", "lsq-reset", { type: "button" });
    reset.textContent = scene.reset;
    reset.onclick = () => {
      move(opening, null);
      source.hold?.(null);
    };
  }
  const notice = add(element, "div", "lsq-notice", { role: "alert" });

  function move(next, part) {
    next.indices.forEach((index, control) => index === setting.indices[control] || controls[control](index));
    [setting, moved] = [next, part];
    refresh();
  }

  // A picture that does not match its controls is dimmed, and the notice says why.
  function warn(text) {
    if (notice.textContent === text) return;
    notice.textContent = text;
    picture.dim(text !== "");
  }

  let shown;
  function refresh() {
    const key = keyOf(setting);
    const exact = key === keyOf(opening) ? scene.opening : source.frame(setting, moved);
    const frame = exact ?? source.nearest?.(setting, moved) ?? shown;
    if (exact || frame !== shown) {
      timer = clearTimeout(timer);
      warn(frame.error ?? "");
    }
    if (!exact) timer ??= setTimeout(complain, PATIENCE);
    if (frame.error) return picture.paint();
    picture.paint(frame, exact ? key : "");
    if (frame !== shown) write(frame.readout);
    shown = frame;
  }

  function complain() {
    warn(source.whyLate());
    timer = element.isConnected ? setTimeout(complain, PATIENCE) : undefined;
  }

  let narrowLayout, layout = scene;
  const isNarrow = () => element.clientWidth > 0 && element.clientWidth < LEGIBLE * scene.size[0];
  new ResizeObserver(async () => {
    if (element.clientWidth === 0) return; // hidden for now
    const narrow = isNarrow() && (await (narrowLayout ??= source.narrow()));
    // In the next frame, since the new layout changes the size that is being observed.
    requestAnimationFrame(() => {
      const next = (isNarrow() && narrow) || scene;
      element.classList.toggle("lsq-narrow", next !== scene);
      if (next !== layout) picture.arrange((layout = next));
    });
  }).observe(element);

  refresh();
  return {
    element,
    refresh,
    setting: () => setting,
    set: (indices) => move({ ...setting, indices }, null),
  };
}
