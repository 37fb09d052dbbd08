// In a checkout, notebooks/ holds each chapter twice: as a notebook, and as a script for authors.

const FOLDER = /(^|\/)notebooks(\/|$)/;
const SCRIPT = /^(\d\d[a-z]?_.+)\.py$/;

/** The model's one filter belongs to the search box, so this narrows its list of items instead. */
export function hideTwins(model) {
  const everything = model.items.bind(model);
  model.items = () => {
    const items = [...everything()];
    const names = new Set(items.map(({ name }) => name));
    const isTwin = ({ name, path }) =>
      FOLDER.test(path) && SCRIPT.test(name) && names.has(name.replace(SCRIPT, "$1.ipynb"));
    return items.filter((item) => !isTwin(item)).values();
  };
}
