// The text under a picture. It breaks between values, which are apart by three spaces or more.

const BETWEEN_VALUES = /( {3,}|\s*\n\s*)/;
// A value that is wider than the line breaks between words, but not in "x = 1" or "(1, 2)".
const WHOLE = /((?:[^\s(]*\([^()]*\)\S*|\S+)(?: [=≈<>≤≥×±] (?:[^\s(]*\([^()]*\)\S*|\S+))+|[^\s(]*\([^()]*, [^()]*\)\S*)/;

// Fills `parent` with plain text and spans by turns. It reuses the nodes that are there, since
// adding one makes the browser check the whole page's style rules.
function alternate(parent, parts, fill) {
  while (parent.childNodes.length > parts.length) parent.lastChild.remove();
  parts.forEach((part, place) => {
    const node = parent.childNodes[place];
    if (place % 2) fill(node ?? add(parent, "span"), part);
    else if (!node) parent.append(part);
    else if (node.data !== part) node.data = part;
  });
}

function createReadout(parent) {
  // New text in a box of fixed size spares the browser from laying out the page again. The box grows
  // to fit, and shrinks only when its width changes, so the controls under it do not jump to and fro.
  const room = addSealed(parent, "lsq-room");
  const readout = add(room, "div", "lsq-readout", { role: "status" });
  let lastWidth;
  new ResizeObserver(([{ contentRect: text }]) => {
    if (text.width !== lastWidth) room.style.height = "";
    if (text.height > room.clientHeight + 1) room.style.height = `${Math.ceil(text.height)}px`;
    lastWidth = text.width;
  }).observe(readout);

  const fillWhole = (span, text) => alternate(span, [text]);
  const fillValue = (span, text) => alternate(span, text.split(WHOLE), fillWhole);
  return (text) => alternate(readout, ["", ...text.split(BETWEEN_VALUES)], fillValue);
}
