// What the extension takes from JupyterLab's own packages, which entry.js was handed.

async function load(name) {
  const [provider] = Object.values(window._JUPYTERLAB["lsq-helpers"].packages[name]);
  return (await provider.get())();
}

export const [
  { ICommandPalette, ISessionContextDialogs },
  { IDefaultFileBrowser },
  { INotebookTracker, NotebookActions },
  { ITranslator },
  { CommandToolbarButton, LabIcon, caretLeftIcon, caretRightIcon, closeIcon, fastForwardIcon },
  { Panel, Widget },
] = await Promise.all(
  [
    "@jupyterlab/apputils",
    "@jupyterlab/filebrowser",
    "@jupyterlab/notebook",
    "@jupyterlab/translation",
    "@jupyterlab/ui-components",
    "@lumino/widgets",
  ].map(load),
);
