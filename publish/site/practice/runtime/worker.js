// Runs the checker off the page's thread. The first message starts it.

const here = (name) => new URL(name, import.meta.url).href;

async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** Each file as a blob, by name. Progress reaches 1 only when all have come. */
async function download(tasks) {
  const listing = await fetched(here("files.json"), { cache: "no-cache" });
  const { version, sizes } = await listing.json();
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let received = 0;
  const fetchBlob = async (name, options) => {
    const transform = (chunk, stream) => {
      received += chunk.length;
      postMessage({ share: Math.min(received / total, 0.999) });
      stream.enqueue(chunk);
    };
    const { body } = await fetched(here(`${name}?v=${version}`), options);
    return new Response(body.pipeThrough(new TransformStream({ transform }))).blob();
  };
  const get = async (name) => {
    let blob = await fetchBlob(name);
    // The browser's cache may hold a damaged copy.
    if (blob.size !== sizes[name]) blob = await fetchBlob(name, { cache: "reload" });
    if (blob.size !== sizes[name]) throw new Error(`${name} is damaged`);
    return [name, blob];
  };
  const pickled = tasks ? fetched(tasks).then((found) => found.blob()) : new Blob();
  const page = Promise.all(["tasks", pickled]);
  const files = await Promise.all([page, ...Object.keys(sizes).map(get)]);
  postMessage({ share: 1 });
  return Object.fromEntries(files);
}

async function start(tasks) {
  const files = await download(tasks);
  const script = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const { loadPyodide } = await script("pyodide.mjs");
  // Pyodide would fetch these two itself, unseen by the progress bar.
  const unzipped = (name) => files[name].stream().pipeThrough(new DecompressionStream("gzip"));
  const responses = {
    [here("pyodide.asm.wasm")]: new Response(unzipped("pyodide.wasm.bin"), {
      headers: { "Content-Type": "application/wasm" },
    }),
    [here("python_stdlib.zip")]: new Response(unzipped("python.zip.bin")),
  };
  self.fetch = async (url) => responses[url];
  const pyodide = await loadPyodide({
    indexURL: here("."),
    lockFileContents: await files["pyodide-lock.json"].text(),
    createPyodideModule: (await script("pyodide.asm.mjs")).default,
  });
  const { Desk } = pyodide.pyimport("pcalib.algebra.judge.desk");
  return Desk(pyodide.toPy(new Uint8Array(await files.tasks.arrayBuffer())));
}

let desk;
onmessage = async ({ data }) => {
  try {
    desk ??= await start(data.tasks);
    postMessage({ reply: data.request ? desk.answer(data.request) : null });
  } catch (error) {
    console.warn(error);
    postMessage({ failed: true });
  }
};
