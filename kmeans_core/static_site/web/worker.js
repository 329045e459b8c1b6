// @ts-check
// Python, off the page's thread. It answers each message in turn with `Tab.answer`.

const assets = new URL("../../", import.meta.url);

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, assets));
  if (!response.ok) throw new Error(`${name} could not be fetched.`);
  return response.arrayBuffer();
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function giveUp(error) {
  postMessage({ kind: "failed" });
  throw error;
}

/**
 * Some web spaces send WebAssembly under a type that streaming refuses.
 * @param {Response | PromiseLike<Response>} source
 * @param {WebAssembly.Imports} [imports]
 */
async function instantiate(source, imports) {
  try {
    return await WebAssembly.instantiate(await (await source).arrayBuffer(), imports);
  } catch (error) {
    return giveUp(error); // Pyodide would only log it, and wait for ever
  }
}

async function startPyodide() {
  /** @type {[typeof import("pyodide"), { default: any }]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${assets}pyodide/pyodide.js`),
    import(`${assets}pyodide/pyodide.asm.js`),
  ]);
  WebAssembly.instantiateStreaming = instantiate;
  return loadPyodide({ indexURL: `${assets}pyodide/`, createPyodideModule });
}

/** @returns {Promise<(message: string) => string>} */
async function start() {
  const [pyodide, packages] = await Promise.all([startPyodide(), download("python.zip")]);
  pyodide.unpackArchive(packages, "zip");
  const answer = pyodide.runPython("from kmeans_core.static_site.tab import Tab; Tab().answer");
  postMessage({ kind: "ready" });
  return answer;
}

const ready = start().catch(giveUp);

onmessage = async ({ data }) => {
  const answer = await ready;
  try {
    postMessage({ kind: "view", text: answer(data) });
  } catch (error) {
    postMessage({ kind: "view", text: null });
    throw error;
  }
};
