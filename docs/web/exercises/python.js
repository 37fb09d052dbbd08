// Hands answers to the worker, one at a time, and ends a worker that does not reply.

function createPython(address, seconds) {
  let worker = null;
  let queue = Promise.resolve();
  let finish = null; // of the check in hand

  function discard(reply) {
    worker?.terminate();
    worker = null;
    finish?.(reply);
  }

  function start() {
    if (worker) return;
    worker = new Worker(address, { type: "module" });
    worker.onerror = () => discard({ trouble: "unloaded" });
  }

  function send(request, running) {
    const { promise, resolve } = Promise.withResolvers();
    let timer;
    finish = (reply) => {
      clearTimeout(timer);
      finish = null;
      resolve(reply);
    };
    start();
    worker.onmessage = ({ data }) => {
      if (data.running) {
        timer = setTimeout(() => discard({ trouble: "endless" }), 1000 * seconds);
        running();
      } else if (data.failure) {
        discard({ trouble: timer ? "crashed" : "unloaded" });
      } else {
        finish(data);
      }
    };
    worker.postMessage(request);
    return promise;
  }

  return {
    start,
    // Gives {result} or {trouble}. `running` is called once Python has loaded and has begun.
    check: (request, running) => (queue = queue.then(() => send(request, running))),
    stop: () => discard({ trouble: "stopped" }),
  };
}
