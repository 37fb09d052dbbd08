// A figure's sliders and rows of buttons. Each maker returns a function that shows an index.

const KNOB = 20; // px, as in figure.css
const SLOP = 8; // px that a finger may stray before it is sliding or scrolling
const SLIDER_KEYS = /^(Arrow|Home|End)/;

function createSlider(parent, { label, names }, { onPick, onAim, onHold }) {
  const row = add(parent, "div", "lsq-control lsq-slider");
  add(row, "span", "", { "aria-hidden": true }).textContent = label;
  const track = addSealed(row, "lsq-track");
  const last = names.length - 1;
  const input = add(track, "input", "", { type: "range", max: last, "aria-label": label, autocomplete: "off" });
  const value = addSealed(row, "lsq-value");
  value.ariaHidden = true;
  value.style.width = `${names.reduce((most, name) => Math.max(most, name.length), 0) + 1}ch`;
  const text = value.appendChild(new Text());

  input.oninput = () => onPick(input.valueAsNumber);
  input.onchange = () => onHold(false);
  input.onkeydown = (event) => SLIDER_KEYS.test(event.key) && event.stopPropagation();

  // The track hears the pointer in the input's place. Left to itself, an input jumps to a finger
  // that only meant to scroll, and takes the focus when pressed.
  let press = null;
  const indexAt = ({ clientX }, { left, width }) =>
    Math.round(last * clamp((clientX - left - KNOB / 2) / (width - KNOB), 0, 1));
  track.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const box = track.getBoundingClientRect();
    const knob = box.left + KNOB / 2 + ((box.width - KNOB) * input.valueAsNumber) / (last || 1);
    const offset = Math.abs(event.clientX - knob) <= KNOB / 2 ? event.clientX - knob : 0;
    const { clientX: x, clientY: y, pointerType } = event;
    press = { x, y, box: { left: box.left + offset, width: box.width }, sliding: pointerType === "mouse" };
    track.setPointerCapture(event.pointerId);
    (press.sliding ? onPick : onAim)(indexAt(event, press.box));
    onHold(true);
  };
  const strayed = ({ clientX, clientY }) => [Math.abs(clientX - press.x), Math.abs(clientY - press.y)];
  track.onpointermove = (event) => {
    if (!press) return onAim(indexAt(event, track.getBoundingClientRect()));
    const [across, down] = strayed(event);
    press.sliding ||= across > SLOP && across > down;
    if (press.sliding) onPick(indexAt(event, press.box));
  };
  track.onpointerup = (event) => {
    if (press && Math.max(...strayed(event)) <= SLOP) onPick(indexAt(event, press.box)); // a tap
  };
  track.onlostpointercapture = () => {
    press = null;
    onHold(false);
  };
  focusOnRelease(track, input);

  return (index) => {
    input.value = index;
    text.data = input.ariaValueText = names[index];
  };
}

function createChoice(parent, { label, names }, { onPick, onAim, onHold }) {
  const row = add(parent, "div", "lsq-control lsq-choice", { role: "group", "aria-label": label });
  add(row, "span", "", { "aria-hidden": true }).textContent = label;
  const buttons = names.map((name, index) => {
    const button = add(row, "button", "", { type: "button" });
    button.textContent = name;
    button.onpointerenter = () => onAim(index);
    // As on a slider, a mouse acts at once, and a finger only once it has proved not to be scrolling.
    button.onpointerdown = (event) => event.button === 0 && event.pointerType === "mouse" && onPick(index);
    button.onclick = () => {
      onPick(index);
      onHold(false);
    };
    focusOnRelease(button);
    return button;
  });
  return (index) => buttons.forEach((button, place) => (button.ariaPressed = place === index));
}
