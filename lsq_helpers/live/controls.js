// Reports what the reader does with a figure's stock sliders and buttons.

async function watchControls(model, { onChange, onGrab, onAim }) {
  const widgets = await Promise.all(
    model.get("controls").map((id) => model.widget_manager.get_model(id.replace("IPY_MODEL_", ""))),
  );
  let indices = widgets.map((widget) => widget.get("index"));

  function change(number, index) {
    if (indices[number] === index) return;
    indices = indices.with(number, index);
    onChange(number);
  }

  const listeners = widgets.map((widget, number) => {
    const listener = () => change(number, widget.get("index"));
    widget.on("change:index", listener);
    return listener;
  });

  // Which control an event belongs to, with its track if it is a slider.
  function locate({ currentTarget: row, target }) {
    const number = [...row.children].findIndex((control) => control.contains(target));
    return [number, row.children[number]?.querySelector(".noUi-target")];
  }

  function grab(event) {
    const [number, track] = locate(event);
    if (number < 0) return;
    // A slider tells its model, and so the kernel, only where it is let go. Follow the knob itself.
    track?.noUiSlider.off(".lsq");
    track?.noUiSlider.on("update.lsq", ([index]) => change(number, index));
    onGrab(number);
  }

  function aim(event) {
    if (event.buttons) return;
    const [number, track] = locate(event);
    const button = event.target.closest("button");
    if (button) {
      onAim(indices.with(number, [...button.parentNode.children].indexOf(button)));
    } else if (track?.contains(event.target)) {
      const { left, width } = track.querySelector(".noUi-base").getBoundingClientRect();
      const fraction = Math.min(Math.max((event.clientX - left) / width, 0), 1);
      onAim(indices.with(number, Math.round(fraction * track.noUiSlider.options.range.max)));
    }
  }

  return {
    indices: () => indices,
    set(to) {
      widgets.forEach((widget, number) => {
        widget.set("index", to[number]);
        widget.save_changes();
      });
    },
    // `row` is the element that shows the controls.
    attach(row) {
      row.addEventListener("pointerdown", grab, true);
      row.addEventListener("focusin", grab);
      row.addEventListener("mousemove", aim);
    },
    close: () => widgets.forEach((widget, number) => widget.off("change:index", listeners[number])),
  };
}

// A press makes JupyterLab select the cell, which would hold up the first frame by some 50 ms.
// So a slider or a point takes the focus, and with it the selection, only when it is let go.
function focusOnRelease(event) {
  const held = event.target.closest(".noUi-target, .lsq-handle");
  if (!held || event.button !== 0) return;
  event.preventDefault();
  held.addEventListener("mousedown", keepFromNotebook);
  const focus = () => (held.querySelector(".noUi-handle") ?? held).focus({ preventScroll: true });
  addEventListener("mouseup", focus, { once: true, capture: true });
}

const keepFromNotebook = (event) => event.button === 0 && event.stopPropagation();
