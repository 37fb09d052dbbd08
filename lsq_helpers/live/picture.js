// Paints frames and reports drags. The notebook's widget and the web edition both build on this.

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// New text in a box of fixed size spares the browser from laying out the page again. The box grows
// to fit, and shrinks only when its width changes, so the controls under it do not jump to and fro.
function createReadout(parent) {
  const room = add(parent, "div", "lsq-room");
  const readout = add(room, "div", "lsq-readout", { role: "status" });
  let lastWidth;
  new ResizeObserver(([{ contentRect: text }]) => {
    if (text.width !== lastWidth) room.style.height = "";
    if (text.height > room.clientHeight + 1) room.style.height = `${Math.ceil(text.height)}px`;
    lastWidth = text.width;
  }).observe(readout);
  return readout;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function createPicture(parent, scene, { onReset, onDrag }) {
  const [width, height] = scene.size;
  const card = add(parent, "div", "lsq-card");
  const picture = add(card, "div", "lsq-picture");
  picture.style.setProperty("--aspect", width / height);
  add(picture, "img", "lsq-fixed", {
    src: "data:image/svg+xml," + encodeURIComponent(scene.background),
    alt: scene.description,
    draggable: false,
  });
  // A shadow root keeps each figure's clip-path and marker ids to itself.
  const layer = add(picture, "div", "lsq-moving", { "aria-hidden": true }).attachShadow({ mode: "open" });
  layer.innerHTML = `<svg viewBox="0 0 ${width} ${height}" stroke-linejoin="round"
    style="display: block; width: 100%; height: 100%"></svg>`;
  const footer = add(card, "div", "lsq-footer");
  const readout = createReadout(add(footer, "div", "lsq-beside-reset"));
  const reset = add(footer, "button", "lsq-reset", { type: "button" });
  reset.textContent = "Reset";
  reset.onclick = onReset;
  const notice = add(card, "div", "lsq-notice", { role: "alert" });

  let held = null;
  const rings = onDrag ? scene.handles.map(createRing) : [];

  function createRing({ label, low, high, stride }, number) {
    const ring = add(picture, "div", "lsq-handle", {
      tabindex: 0,
      role: "application",
      "aria-label": `${label}: drag, or use the arrow keys`,
      "data-lm-suppress-shortcuts": true,
    });
    let position, grip, box;
    const place = (to) => {
      position = to;
      ring.style.transform = `translate(${(100 * to[0]) / width}cqw, ${(100 * to[1]) / height}cqh)`;
    };
    const move = (to) => {
      place(to.map((value, axis) => Math.min(Math.max(value, low[axis]), high[axis])));
      onDrag(number, position);
    };
    const pointer = (event) => [event.clientX, event.clientY].map((v) => (v * width) / box.width);
    ring.onpointerdown = (event) => {
      held = number;
      box = picture.getBoundingClientRect();
      grip = pointer(event).map((value, axis) => value - position[axis]);
      ring.setPointerCapture(event.pointerId);
    };
    ring.onpointermove = (event) => {
      if (held === number) move(pointer(event).map((value, axis) => value - grip[axis]));
    };
    ring.onlostpointercapture = () => {
      held = null;
      if (settled) place(settled.points[number]);
    };
    ring.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      event.stopPropagation();
      move(position.map((value, axis) => value + arrow[axis] * stride[axis]));
    };
    place(scene.opening.points[number]);
    return place;
  }

  let painted = null; // the frame on screen
  let settled = null; // the same, if it is the one that the controls ask for

  return {
    paint(frame) {
      if (frame === painted) return;
      painted = frame;
      layer.firstChild.innerHTML = frame.svg;
      readout.textContent = frame.readout;
    },
    // `key` names the setting on screen, or is null while the right frame is on its way.
    settle(key) {
      settled = key === null ? null : painted;
      picture.dataset.key = key ?? "";
      if (settled) rings.forEach((place, number) => number === held || place(settled.points[number]));
    },
    // A picture that does not match its controls is dimmed, and the notice says why.
    warn(text) {
      if (notice.textContent === text) return;
      notice.textContent = text;
      picture.classList.toggle("lsq-stale", text !== "");
    },
  };
}
