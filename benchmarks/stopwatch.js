// Records, inside the page, when the mouse moves and when a changed picture has been painted.
(element, kind) => {
  const watch = (window.stopwatch = { moves: [], paints: [] });
  let pending = false;
  function changed() {
    if (pending) return;
    pending = true;
    requestAnimationFrame(() => {
      pending = false;
      // A message posted from an animation frame arrives once that frame has been painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => watch.paints.push(performance.now());
      channel.port2.postMessage(null);
    });
  }
  window.onpointermove = window.onpointerdown = (event) => watch.moves.push(event.timeStamp);
  const observe = (node, options) => new MutationObserver(changed).observe(node, { subtree: true, ...options });
  if (kind === "live") observe(element.querySelector(".lsq-moving").shadowRoot, { childList: true });
  if (kind === "interact") element.addEventListener("load", changed, true);
  if (kind === "bqplot") {
    for (const svg of element.querySelectorAll(".bqplot")) observe(svg, { attributeFilter: ["d", "transform"] });
  }
  if (kind === "ipympl") {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...given) {
      changed();
      return draw.apply(this, given);
    };
  }
};
