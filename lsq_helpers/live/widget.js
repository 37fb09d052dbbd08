// Joins a picture and its controls (picture.js and controls.js, which are prepended) to the kernel.

const CACHE_LIMIT = 12e6; // characters of SVG for each figure
const MOST_IN_FLIGHT = 8;
const BATCH_TIME = 8; // ms of the kernel's time that one request for frames ahead may take
const NUDGES = 3;
const NUDGE_EVERY = 7; // ms
const UNACKNOWLEDGED = 100; // ms after a reply, during which the next may be held back
const PATIENCE = 1500; // ms
const WAITING = "Waiting for the kernel. If it was restarted, run the notebook again.";

async function render({ model, el }) {
  const scene = model.get("scene");
  const controls = await watchControls(model, {
    onChange: moved,
    // A hand that takes hold of a control is about to move it.
    onGrab(number) {
      touched = number;
      setTimeout(fetchFrames); // after the move itself, if this is a click on the track
    },
    // A hand that points at a setting may be about to click it.
    onAim(setting) {
      aimed = setting;
      fetchFrames();
    },
  });
  const untouched = () => scene.handles.map(() => null);
  let dragged = untouched();
  const keyOf = (indices) => JSON.stringify([indices, dragged]);

  const openingKey = keyOf(scene.start);
  const cache = new Map();
  const failed = new Map();
  const inFlight = new Map();
  let cached = 0; // characters
  let touched = null; // the control to fetch ahead along
  let aimed = null; // the setting under the pointer
  let moves = 1; // counts the reader's moves, to tell a newer frame from an older one
  let paintedMove = 0;
  let delay = Infinity; // the least time that a request has spent outside `update`
  let cost = 10; // the time that a frame takes the kernel
  let heard = -Infinity; // when the last reply came
  let painting = false; // whether the screen has yet to show the last move
  let timer, nudger;

  const picture = createPicture(el, scene, {
    onDrag(number, position) {
      dragged = dragged.with(number, position.map((value) => Math.round(value * 10) / 10));
      forget();
      moved(null);
    },
    onReset() {
      dragged = untouched();
      forget();
      controls.set(scene.start);
      moved(null);
    },
  });

  const lookUp = (key) => (key === openingKey ? scene.opening : cache.get(key));
  const coming = (key) => [...inFlight.values()].some(({ keys }) => keys.includes(key));
  const lacks = (key) => !lookUp(key) && !coming(key) && !failed.has(key);

  function forget() {
    cache.clear();
    cached = 0;
  }

  function remember(key, frame) {
    cached += frame.svg.length - (cache.get(key)?.svg.length ?? 0);
    cache.set(key, frame);
    for (const [oldest, { svg }] of cache) {
      if (cached <= CACHE_LIMIT || oldest === key) break;
      cache.delete(oldest);
      cached -= svg.length;
    }
  }

  function moved(control) {
    touched = control;
    moves += 1;
    failed.clear();
    refresh();
  }

  // Fetching ahead waits for the screen, or it would compete with this frame for the processor.
  function paint(frame, move) {
    picture.paint(frame);
    paintedMove = move;
    if (painting) return;
    painting = true;
    requestAnimationFrame(() =>
      setTimeout(() => {
        painting = false;
        fetchFrames();
      }),
    );
  }

  function refresh() {
    const key = keyOf(controls.indices());
    const frame = lookUp(key);
    if (frame && paintedMove < moves) paint(frame, moves);
    picture.settle(frame ? key : null);
    if (frame || failed.has(key)) {
      stopWaiting();
      picture.warn(failed.get(key) ?? "");
    } else {
      timer ??= setTimeout(() => picture.warn(WAITING), PATIENCE);
    }
    fetchFrames();
  }

  function stopWaiting() {
    clearTimeout(timer);
    timer = undefined;
  }

  function request(batch, ahead) {
    const id = Math.random(); // two views of one figure hear each other's replies
    inFlight.set(id, { keys: batch.map(keyOf), sent: performance.now(), move: ahead ? 0 : moves, dragged });
    model.send({ id, batch, dragged, ahead });
    if (performance.now() - heard < UNACKNOWLEDGED) nudge(NUDGES);
  }

  // Jupyter's websocket holds a reply back until the message before it is acknowledged (Nagle's
  // algorithm), which takes 40 ms unless we send something. So send empty messages while we wait.
  function nudge(times) {
    clearTimeout(nudger);
    if (times === 0) return;
    nudger = setTimeout(() => {
      if (inFlight.size === 0) return;
      model.send({});
      nudge(times - 1);
    }, NUDGE_EVERY);
  }

  // Keep just enough requests under way to cover the link's delay. More would queue in the
  // kernel, in front of the frame that the reader is waiting for.
  function fetchFrames() {
    const room = delay === Infinity ? 1 : Math.min(Math.ceil(delay / 20), MOST_IN_FLIGHT);
    const now = controls.indices();
    if (lacks(keyOf(now)) && inFlight.size <= room) request([now], false);
    if (aimed && inFlight.size <= room) {
      if (lacks(keyOf(aimed))) request([aimed], true);
      aimed = null;
    }
    while (touched !== null && !painting && inFlight.size < room) {
      const batch = missingNear(now, Math.ceil(BATCH_TIME / cost));
      if (batch.length === 0) break;
      request(batch, true);
    }
  }

  function missingNear(now, most) {
    const length = scene.lengths[touched];
    // Looking no further than the cache can hold stops it from evicting what it just fetched.
    const reach = Math.min(length, CACHE_LIMIT / 4 / (1 + cached / (cache.size || 1)));
    const batch = [];
    for (let distance = 1; distance < reach && batch.length < most; distance++) {
      for (const index of [now[touched] + distance, now[touched] - distance]) {
        const near = now.with(touched, index);
        if (index >= 0 && index < length && lacks(keyOf(near))) batch.push(near);
      }
    }
    return batch.slice(0, most);
  }

  function receive({ id, frames, cost: spent }) {
    const asked = inFlight.get(id);
    if (!asked) return;
    inFlight.delete(id);
    heard = performance.now();
    delay = Math.min(delay, heard - asked.sent - spent);
    if (frames.length) cost = Math.max(spent / frames.length, 0.5);
    else touched = null; // a cell is running: leave the kernel to it
    frames.forEach((frame, number) => {
      if (frame.error) return failed.set(asked.keys[number], frame.error);
      if (String(asked.dragged) === String(dragged)) remember(asked.keys[number], frame);
      // In mid-drag, a frame that is a little behind the hand is better than none.
      if (asked.move > paintedMove) {
        paint(frame, asked.move);
        picture.warn("");
        stopWaiting();
      }
    });
    refresh();
    nudge(NUDGES);
  }

  // A reply is lost if the link drops or the kernel is interrupted: ask again.
  const retry = setInterval(() => {
    const lost = [...inFlight].filter(([, { sent }]) => performance.now() - sent > 10 * PATIENCE);
    lost.forEach(([id]) => inFlight.delete(id));
    if (lost.length) fetchFrames();
  }, PATIENCE);

  model.on("msg:custom", receive);
  refresh();

  // Once on the page, mark the output and the cell for lab.css.
  let output, cell;
  const mark = (on) => {
    output?.classList.toggle("lsq-live", on);
    cell?.classList.toggle("lsq-figure-cell", on);
  };
  const attached = new ResizeObserver(() => {
    output = el.closest(".jp-OutputArea-child") ?? output;
    cell = el.closest(".jp-Cell") ?? cell;
    mark(true);
    if (el.nextElementSibling) controls.attach(el.nextElementSibling);
    el.parentElement?.addEventListener("mousedown", focusOnRelease, true);
  });
  attached.observe(el);

  return () => {
    controls.close();
    model.off("msg:custom", receive);
    attached.disconnect();
    mark(false);
    clearInterval(retry);
    nudge(0);
    stopWaiting();
  };
}

export default { render };
