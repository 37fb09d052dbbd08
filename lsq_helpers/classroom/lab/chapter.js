// Tells the course's notebooks and cells from the reader's own, and guards the answers in them.

// tools/notebooks.py numbers a chapter's cells. JupyterLab gives a new cell a random id.
const isCourseCell = (model) => /^cell-\d+$/.test(model.id);

export const isChapter = (notebook) =>
  [...notebook.cells].some(
    (cell) => isCourseCell(cell) && cell.sharedModel.getSource().includes("lsq_helpers"),
  );

export function guardChapter(notebook) {
  notebook.addClass("lsq-chapter");

  // The raw Markdown shows every answer. Enter, or a double click in the margin, still opens it.
  notebook.node.addEventListener(
    "dblclick",
    (event) => {
      const cell = notebook.widgets.find(({ renderer }) => renderer?.node.contains(event.target));
      if (cell && isCourseCell(cell.model)) event.stopPropagation();
    },
    true,
  );

  // The notebook would take a fold's Enter, and a list's arrows and letters, for its shortcuts.
  notebook.node.addEventListener("keydown", (event) => {
    const { target, key = "" } = event; // autofill sends no key
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const unfolds = target.matches("summary") && key === "Enter" && !event.shiftKey;
    const chooses = target.matches("select") && (key.length === 1 || key.startsWith("Arrow"));
    if (unfolds || chooses) event.stopPropagation();
  });
}
