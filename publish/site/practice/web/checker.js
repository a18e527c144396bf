// The page's end of the line to the checker, which runs in a worker.

const PATIENCE = { download: 30_000, start: 120_000, line: 15_000, notes: 60_000 }; // ms
const FAILURES = {
  download: "The checker could not be downloaded. Check your connection.",
  absent: "This copy of the book has no checker. “make serve” builds one.",
  start: "The checker could not start in this browser.",
  line: "The checker took too long, and was stopped. Try a shorter line.",
  notes: "The checker took too long, and was stopped. Try fewer or smaller steps.",
  crash: "The checker broke down on this. Try writing it another way.",
};

class Checker {
  /** Each is called with the share downloaded, or with null once that is over. */
  watchers = new Set();
  share = null;
  #worker;
  #ready;
  #queue = Promise.resolve();

  /** Starts it on first use, and again after a failure. Notes need no `tasks`. */
  start(tasks) {
    if (this.#ready) return this.#ready;
    const url = new URL("practice/runtime/worker.js", SITE);
    this.#worker = new Worker(url, { type: "module" });
    this.#tell(0);
    this.#ready = this.#exchange({ tasks: tasks && new URL(tasks, SITE).href }, "download")
      .catch(async (error) => {
        const found = await fetch(url, { signal: AbortSignal.timeout(3000) }).catch(() => {});
        throw found?.status === 404 ? new Error(FAILURES.absent) : error;
      })
      .finally(() => this.#tell(null));
    return this.#ready;
  }

  /** One request at a time. One that is no longer wanted at its turn gives null. */
  ask(tasks, request, isWanted = () => true) {
    const started = this.start(tasks);
    const reply = this.#queue.then(async () => {
      await started;
      if (!isWanted()) return null;
      await this.start(tasks); // the request before may have stopped it
      const text = JSON.stringify(request);
      const stage = request.action === "notes" ? "notes" : "line";
      return JSON.parse(await this.#exchange({ request: text }, stage));
    });
    started.catch(() => {});
    this.#queue = reply.catch(() => {});
    return reply;
  }

  #exchange(message, stage) {
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      let timer;
      const fail = (failure) => {
        clearTimeout(timer);
        worker.terminate();
        this.#ready = undefined;
        reject(new Error(FAILURES[failure]));
      };
      const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => fail(stage), PATIENCE[stage]);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        fail(message.request ? "crash" : stage);
      };
      worker.onmessage = ({ data }) => {
        if ("failed" in data) return fail(message.request ? "crash" : stage);
        if ("reply" in data) {
          clearTimeout(timer);
          return resolve(data.reply);
        }
        if (data.share === 1) stage = "start";
        if ("share" in data) this.#tell(data.share);
        wait();
      };
      wait();
      worker.postMessage(message);
    });
  }

  #tell(share) {
    this.share = share;
    for (const watcher of this.watchers) watcher(share);
  }
}

const checker = new Checker();

/** A bar, and the watcher that moves it. */
function loadingMeter() {
  const meter = make("progress");
  const loading = make("label", { class: "practice-note", hidden: "" }, "", meter);
  const progress = (share) => {
    loading.hidden = share === null;
    const doing = share < 1 ? "Downloading the checker" : "Starting the checker";
    loading.firstChild.data = `${doing}. You can type meanwhile. `;
    if (share < 1) meter.value = share;
    else meter.removeAttribute("value");
  };
  return [loading, progress];
}
