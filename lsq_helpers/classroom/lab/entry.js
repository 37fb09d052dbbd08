// JupyterLab loads an extension as a module-federation container: it hands its own packages to
// `init`, and asks `get` for the plugins. This one serves plain ES modules, so nothing is built.
// Keep them out of any folder named "static", which browsers are told to cache for a year.
{
  const here = document.currentScript.src;
  (window._JUPYTERLAB ??= {})["lsq-helpers"] = {
    init(packages) {
      this.packages = packages;
    },
    async get(path) {
      const module = await import(new URL(path, here));
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
