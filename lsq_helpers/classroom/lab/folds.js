// Marks an option as right or wrong when it is opened, for folds.css. Needs nothing of JupyterLab.

export function markVerdicts(root) {
  root.addEventListener(
    "toggle",
    ({ target }) => {
      if (!target.matches(".lsq-chapter details.option")) return;
      const feedback = target.querySelector("summary + *")?.textContent.trim() ?? "";
      target.classList.toggle("lsq-right", feedback.startsWith("✓"));
      target.classList.toggle("lsq-wrong", feedback.startsWith("✗"));
    },
    true, // the event does not bubble
  );
}
