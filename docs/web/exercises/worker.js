// Runs Python off the page's thread, where it can be stopped.

const here = (path) => new URL(path, import.meta.url).href;

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}

async function start() {
  const archive = async (name) => (await fetched(here(name))).arrayBuffer();
  const [python, numpy, checker] = await Promise.all([
    import(here("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ stdin: () => null })),
    archive("numpy.zip"),
    archive("checker.zip"),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(numpy, "zip", { extractDir });
  python.unpackArchive(checker, "zip", { extractDir });
  return python.pyimport("attempt").answer_request;
}

const started = start();
started.catch(() => {}); // the first check reports it

onmessage = async ({ data: { code, address } }) => {
  try {
    const [answer, recording] = await Promise.all([started, fetched(address).then((r) => r.text())]);
    postMessage({ running: true });
    postMessage({ result: JSON.parse(answer(code, recording)) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
