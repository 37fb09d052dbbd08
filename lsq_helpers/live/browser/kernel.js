// A source of frames for figure.js that asks the kernel, and asks before the reader needs them.

const MOST_IN_FLIGHT = 8;
const BATCH_TIME = 16; // ms of the kernel's time that one request for frames ahead may take
const LINGER = 200; // ms in view and at rest, before frames are fetched along every control
const TOO_DEAR = 200; // ms for a frame: a cell would have to wait for it, so none is fetched ahead
const AT_REST = 50; // ms without a move, after which a dragged point has stopped
const TO_SCREEN = 10; // ms from a frame's arrival to its painting
const LONGEST_LEAD = 250; // ms for which a hand's path can be guessed
const NUDGES = 3;
const NUDGE_EVERY = 7; // ms
const UNACKNOWLEDGED = 100; // ms after a reply, during which the next may be held back
const LOST = 15_000; // ms

function createKernelSource({ link, name, scene, notices, cache, figure, signal }) {
  const heading = createHeading();
  const inFlight = new Map();
  let delays = []; // the times that the last few requests spent outside the kernel
  let delay = Infinity; // the least of them
  let roundTrip = null; // the time that a frame has lately taken to come
  let cost = BATCH_TIME; // the time that a frame takes the kernel
  let cheapest; // the least that a frame has cost
  let heard = -Infinity; // when the last reply came
  let freeAt = 0; // when the kernel will have drawn what it has been asked for
  let held = null; // the part in the reader's hand
  let stirred = 0; // when the figure was last touched, or came into view
  let inView = false;
  let layoutWanted = null;
  let aheadTimer, restTimer, nudgeTimer;

  const running = () => link.get("cell_is_running");
  const mayFetchAhead = () => inView && !running() && (cheapest ?? 0) < TOO_DEAR;
  const coming = (key) => inFlight.values().some(({ keys }) => keys.includes(key));
  const lacks = (setting) => !cache.get(keyOf(setting)) && !coming(keyOf(setting));
  // Keep just enough requests under way to cover the link's delay. More would queue in the
  // kernel, in front of the frame that the reader is waiting for.
  const room = () => (delay === Infinity ? 1 : Math.min(1 + Math.ceil(delay / 16), MOST_IN_FLIGHT));

  function request(settings, ahead) {
    const [id, sent] = [Math.random(), performance.now()]; // every view hears every reply
    inFlight.set(id, { settings, keys: settings.map(keyOf), sent, ahead });
    freeAt = Math.max(freeAt, sent) + cost * settings.length;
    link.send({ figure: name, id, settings, ahead });
    if (!ahead && sent - heard < UNACKNOWLEDGED) nudge(NUDGES);
  }

  const needed = () => inFlight.values().filter(({ ahead }) => !ahead).toArray().length;
  function need(setting) {
    if (lacks(setting) && needed() < room()) request([setting], false);
  }

  // Jupyter's websocket holds a reply back until the message before it is acknowledged (Nagle's
  // algorithm), which takes 40 ms unless we send something. So send empty messages while we wait.
  function nudge(times) {
    clearTimeout(nudgeTimer);
    if (times === 0) return;
    nudgeTimer = setTimeout(() => {
      if (needed() === 0) return;
      link.send({});
      nudge(times - 1);
    }, NUDGE_EVERY);
  }

  // The settings that one move of one of these controls would reach, nearest first.
  function* along(setting, controls) {
    const lengths = controls.map((control) => scene.controls[control].names.length);
    for (let distance = 0; distance < Math.max(...lengths); distance++) {
      for (const [k, control] of controls.entries()) {
        for (const index of new Set([-distance, distance].map((step) => setting.indices[control] + step))) {
          if (index >= 0 && index < lengths[k]) yield withControl(setting, control, index);
        }
      }
    }
  }

  function fetchAhead(wait = 0) {
    clearTimeout(aheadTimer);
    aheadTimer = setTimeout(() => {
      if (!mayFetchAhead() || held?.point !== undefined || inFlight.size >= room()) return;
      const early = Math.max(freeAt, held ? 0 : stirred + LINGER) - performance.now();
      if (early > 1) return fetchAhead(early);
      const controls = held ? [held.control] : [...scene.controls.keys()];
      const reached = new Set();
      const batch = along(figure().setting(), controls)
        .take(Math.ceil(cache.capacity()))
        .filter((setting) => !reached.has(keyOf(setting)) && reached.add(keyOf(setting)) && lacks(setting))
        .take(Math.ceil(BATCH_TIME / cost))
        .toArray();
      if (batch.length === 0) return;
      request(batch, true);
      fetchAhead();
    }, wait);
  }

  function receive({ id, frames, cost: spent, layout }) {
    if (id === layoutWanted?.id) return layoutWanted.resolve(layout);
    const asked = inFlight.get(id);
    if (!asked) return;
    inFlight.delete(id);
    heard = performance.now();
    const took = heard - asked.sent;
    delays = [...delays.slice(-7), took - spent];
    delay = Math.min(...delays);
    if (frames.length) {
      cost = Math.max(spent / frames.length, 0.5);
      cheapest = Math.min(cheapest ?? cost, cost);
    }
    // A reply that waited behind a cell says nothing about the next one.
    if (!asked.ahead) roundTrip = Math.min(0.7 * (roundTrip ?? took) + 0.3 * took, delay + cost + 60);
    frames.forEach((frame, number) => cache.add(asked.settings[number], frame));
    figure().refresh();
    if (needed()) nudge(NUDGES);
    fetchAhead(frames.length ? 0 : LINGER); // none if a cell is running
  }

  function stir() {
    stirred = performance.now();
    fetchAhead(BATCH_TIME); // once the move is on screen
  }

  function rest() {
    heading.forget();
    figure().refresh();
  }

  // A reply is lost if the link drops or the kernel is interrupted: ask again.
  const retry = setInterval(() => {
    const lost = [...inFlight].filter(([, { sent }]) => performance.now() - sent > LOST);
    if (running() || lost.length === 0) return;
    lost.forEach(([id]) => inFlight.delete(id));
    figure().refresh();
    fetchAhead();
  }, LOST / 5);

  link.on("msg:custom", receive);
  link.on("change:cell_is_running", stir);
  signal.addEventListener("abort", () => {
    inView = false;
    [retry, aheadTimer, restTimer, nudgeTimer].forEach((timer) => clearTimeout(timer));
  });
  cache.add(openingOf(scene), scene.opening);

  let last;
  return {
    frame(setting, part) {
      const frame = cache.get(keyOf(setting));
      const lead = Math.min((roundTrip ?? delay + cost) + TO_SCREEN, LONGEST_LEAD);
      const ahead = part?.point !== undefined && delay < Infinity && heading.predict(lead);
      if (!ahead) need(setting);
      else if (setting !== last) {
        const { low, high } = scene.handles[part.point];
        need(withPoint(setting, part.point, ahead.map((value, axis) => clamp(value, low[axis], high[axis]))));
      }
      if (setting !== last) stir();
      last = setting;
      return frame;
    },
    nearest(setting, part) {
      if (!part || running() || scene.controls[part.control]?.kind === "choice") return undefined;
      return cache.nearest(setting, part);
    },
    aim(setting) {
      if (mayFetchAhead() && inFlight.size <= room() && lacks(setting)) request([setting], true);
    },
    hold(part) {
      held = part;
      if (!part) rest();
      stir();
    },
    drag(point, position, time) {
      heading.note(position, time);
      clearTimeout(restTimer);
      restTimer = setTimeout(rest, AT_REST);
    },
    narrow() {
      layoutWanted = { id: Math.random(), ...Promise.withResolvers() };
      link.send({ figure: name, id: layoutWanted.id, narrow: true });
      return layoutWanted.promise;
    },
    whyLate: () => (running() ? notices.running : notices.waiting),
    seen(visible) {
      inView = visible;
      stir();
    },
  };
}
