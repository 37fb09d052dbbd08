// Records, inside the page, when the mouse moves and when a changed picture has been painted.
(element, kind) => {
  const watch = (window.stopwatch = { moves: [], paints: [] });
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = done;
        channel.port2.postMessage(null);
      }),
    );
  let pending = false;
  async function changed() {
    if (pending) return;
    pending = true;
    requestAnimationFrame(() => (pending = false));
    await painted();
    watch.paints.push(performance.now());
  }

  // From the first event to the last paint, once `quiet` ms have brought no other.
  watch.latency = async (quiet) => {
    const giveUp = performance.now() + 10_000;
    const left = () => (pending || !watch.paints.length ? quiet : watch.paints.at(-1) + quiet - performance.now());
    while (left() > 1) {
      if (performance.now() > giveUp) throw new Error("The picture did not change.");
      await sleep(left());
    }
    return watch.paints.at(-1) - watch.moves[0];
  };

  // For each frame on screen: the time, where the first ring is, and where its point is drawn.
  const picture = element.querySelector(".lsq-picture");
  watch.follow = async () => {
    const { width, height } = picture.querySelector(".lsq-moving").shadowRoot.lastElementChild.viewBox.baseVal;
    const ring = picture.querySelector(".lsq-handle");
    for (watch.trail = []; watch.trail; await new Promise(requestAnimationFrame)) {
      const [x, y] = ring.style.transform.match(/-?[\d.]+/g);
      watch.trail.push([performance.now(), (x * width) / 100, (y * height) / 100, ...picture.frame.points[0]]);
    }
  };

  window.onpointermove = window.onpointerdown = (event) => watch.moves.push(event.timeStamp);
  const observe = (node, options, act = changed) => new MutationObserver(act).observe(node, options);
  if (kind === "live") {
    // Only the very frame that the controls ask for counts, not a near one shown meanwhile.
    let last = picture.dataset.key;
    observe(picture, { attributeFilter: ["data-key"] }, () => {
      const { key } = picture.dataset;
      if (key && key !== last) changed();
      last = key;
    });
  }
  if (kind === "interact") element.addEventListener("load", changed, true);
  if (kind === "bqplot") {
    for (const svg of element.querySelectorAll(".bqplot")) {
      observe(svg, { subtree: true, attributeFilter: ["d", "transform"] });
    }
  }
  if (kind === "ipympl") {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...given) {
      changed();
      return draw.apply(this, given);
    };
  }
};
