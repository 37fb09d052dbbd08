// Paints frames over a figure's fixed layer, and reports drags of its points.
// Positions are always those of the wide layout, in which the frames are drawn.

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// A box whose changes leave the page's layout alone. It has `contain: strict`, which has that effect
// only on a box that is not itself an item of a grid or a flex box.
const addSealed = (parent, className) => add(add(parent, "div", `${className}-place`), "div", className);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const afterPaint = (act) => requestAnimationFrame(() => setTimeout(act));

// A press in a notebook selects its cell, which would hold up the first frame by some 50 ms. So a
// control takes the focus, and with it the selection, only once it is let go and the frame is shown.
function focusOnRelease(pressed, control = pressed) {
  pressed.addEventListener("mousedown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    event.stopPropagation();
    const focus = () => control.focus({ preventScroll: true, focusVisible: false });
    // A finger's tap changes the picture only now, so leave it a whole frame to reach the screen.
    addEventListener("mouseup", () => afterPaint(() => afterPaint(focus)), { once: true, capture: true });
  });
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const IN_PLACE = [1, 1, 0, 0]; // a panel's scales and shifts, across and down

// Moves each panel's group to its place. Lines, text and markers keep their shape as it stretches.
function panelRules(panels) {
  const rules = panels.map(([across, down, right, below], number) => {
    const size = clamp(Math.min(across, down), 0.95, 1);
    return `svg > g:nth-of-type(${number + 1}) {
      transform: matrix(${across}, 0, 0, ${down}, ${right}, ${below});
      --rigid: scale(${size / across}, ${size / down});
    }`;
  });
  return `${rules.join("")}
    .rigid, use { transform: var(--rigid); }
    use { transform-box: fill-box; transform-origin: center; }
    path:not(.rigid *) { vector-effect: non-scaling-stroke; }`;
}

// Most frames differ from the last only in the values of attributes. Setting just those spares the
// browser from styling new elements, and from sorting the whole page into layers again.
function createPainter(layer) {
  let before = [];
  let attributes = [];
  return (svg) => {
    const pieces = svg.split(/="([^"]*)"/); // markup and values by turns
    const settable = (piece, k) => piece === before[k] || (k % 2 === 1 && !piece.includes("&"));
    if (pieces.length === before.length && pieces.length === 2 * attributes.length + 1 && pieces.every(settable)) {
      pieces.forEach((piece, k) => piece === before[k] || (attributes[(k - 1) / 2].value = piece));
    } else {
      layer.innerHTML = svg;
      attributes = [...layer.querySelectorAll("*")].flatMap((element) => [...element.attributes]);
    }
    before = pieces;
  };
}

function createPicture(parent, scene, { onHold, onDrag }) {
  const picture = add(parent, "div", "lsq-picture");
  const fixed = add(picture, "img", "lsq-fixed", { alt: scene.description, draggable: false });
  // A shadow root keeps each figure's clip-path and marker ids to itself.
  const shadow = add(picture, "div", "lsq-moving", { "aria-hidden": true }).attachShadow({ mode: "open" });
  shadow.innerHTML = `<style></style>
    <svg stroke-linejoin="round" style="display: block; width: 100%; height: 100%"></svg>`;
  const [rules, layer] = shadow.children;
  const draw = createPainter(layer);

  let layout = scene;
  let held = null; // the number of the point in the hand
  let painted = null; // the frame on screen
  let settled = false; // whether that is the one that the controls ask for
  const rings = onDrag ? scene.handles.map(createRing) : [];

  function createRing({ label, low, high, stride, panel }, number) {
    const ring = add(picture, "div", "lsq-handle", { tabindex: 0, role: "application", "aria-label": label });
    const mapping = () => layout.panels?.[panel] ?? IN_PLACE;
    let position = scene.opening.points[number];
    let grip, zoom;
    function place(to = position) {
      position = to;
      const [x, y] = to.map((v, axis) => (100 * (v * mapping()[axis] + mapping()[axis + 2])) / layout.size[axis]);
      ring.style.transform = `translate(${x}cqw, ${y}cqh)`;
    }
    function move(to, time) {
      place(to.map((value, axis) => clamp(value, low[axis], high[axis])));
      onDrag(number, position, time);
    }
    const pointer = (event) => [event.clientX, event.clientY].map((v, axis) => v / zoom / mapping()[axis]);
    ring.onpointerdown = (event) => {
      if (event.button !== 0) return;
      held = number;
      zoom = picture.getBoundingClientRect().width / layout.size[0];
      grip = pointer(event).map((value, axis) => value - position[axis]);
      ring.setPointerCapture(event.pointerId);
      onHold({ point: number });
    };
    ring.onpointermove = (event) => {
      if (held === number) move(pointer(event).map((value, axis) => value - grip[axis]), event.timeStamp);
    };
    ring.onlostpointercapture = () => {
      held = null;
      if (settled) place(painted.points[number]);
      onHold(null);
    };
    ring.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      event.stopPropagation();
      move(position.map((value, axis) => value + arrow[axis] * stride[axis]));
    };
    focusOnRelease(ring);
    return {
      place,
      // A label stands beside its point by a share of the panel, so the ring shrinks with the panel.
      fit() {
        ring.style.setProperty("--shrink", clamp(Math.min(...mapping().slice(0, 2)), 0.7, 1));
        place();
      },
    };
  }

  function arrange(next) {
    layout = next;
    const [width, height] = layout.size;
    picture.style.setProperty("--width", width);
    picture.style.setProperty("--aspect", width / height);
    fixed.src = "data:image/svg+xml," + encodeURIComponent(layout.background);
    layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    rules.textContent = layout.panels ? panelRules(layout.panels) : "";
    rings.forEach(({ fit }) => fit());
  }
  arrange(scene);

  return {
    arrange,
    // `key` names the setting on screen, or is empty while the right frame is on its way.
    paint(frame = painted, key = "") {
      if (frame !== painted) draw(frame.svg);
      painted = picture.frame = frame; // there for benchmarks to read
      settled = key !== "";
      picture.dataset.key = key;
      if (settled) rings.forEach(({ place }, number) => number === held || place(frame.points[number]));
    },
    dim: (on) => picture.classList.toggle("lsq-stale", on),
  };
}
