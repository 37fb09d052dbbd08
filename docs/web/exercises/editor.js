// Makes a <textarea> fit for Python. A copy of the text lies behind it, a block to a line, and
// gives it its height, its line numbers and its printed form.

const INDENT = "    ";

function createEditor(area, { changed, submitted }) {
  const copy = area.previousElementSibling;
  // Tab indents only once the reader is at work here, so that it can also pass through.
  let tabIndents = false;

  function paint() {
    copy.replaceChildren(
      ...area.value.split("\n").map((text) => {
        const line = document.createElement("div");
        line.textContent = text;
        return line;
      }),
    );
  }

  // Only execCommand leaves a change on the browser's undo stack.
  function type(text, from = area.selectionStart, to = area.selectionEnd) {
    area.setSelectionRange(from, to);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  const beforeCaret = () => area.value.slice(lineStart(), area.selectionStart);

  function shift(change) {
    const { selectionStart: start, selectionEnd: end, value } = area;
    const from = lineStart();
    const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = value.slice(from, to);
    const shifted = lines.split("\n").map(change).join("\n");
    if (shifted === lines) return;
    type(shifted, from, to);
    const caret = Math.max(from, start + shifted.length - lines.length);
    if (start === end) area.setSelectionRange(caret, caret);
    else area.setSelectionRange(from, from + shifted.length);
  }

  function tab(back) {
    if (back) shift((line) => line.replace(/^ {1,4}/, ""));
    else if (area.selectionStart < area.selectionEnd) shift((line) => line && INDENT + line);
    else type(INDENT.slice(beforeCaret().length % 4));
  }

  function newLine() {
    const line = beforeCaret();
    const deeper = /^[^#]*[:([{]\s*(#.*)?$/.test(line);
    type(`\n${line.match(/^\s*/)[0]}${deeper ? INDENT : ""}`);
  }

  area.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      submitted();
    } else if (event.key === "Tab") {
      if (!tabIndents || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      tab(event.shiftKey);
    } else if (event.key !== "Shift") {
      tabIndents = event.key !== "Escape";
    }
  });
  // A phone's keyboard does not name its keys, but it does say what they are about to do.
  area.addEventListener("beforeinput", (event) => {
    const caret = area.selectionStart;
    const inIndent = caret === area.selectionEnd && /^ +$/.test(beforeCaret());
    if (!event.cancelable) return;
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      newLine();
    } else if (event.inputType === "deleteContentBackward" && inIndent) {
      event.preventDefault();
      type("", caret - (beforeCaret().length % 4 || 4), caret);
    }
  });
  area.addEventListener("pointerdown", () => (tabIndents = true));
  area.addEventListener("blur", () => (tabIndents = false));
  area.addEventListener("input", () => {
    paint();
    changed();
  });

  paint();
  return {
    show(code) {
      if (code === area.value) return;
      area.value = code;
      paint();
    },
    mark(number) {
      [...copy.children].forEach((line, k) => line.classList.toggle("lsq-at-fault", k + 1 === number));
    },
  };
}
