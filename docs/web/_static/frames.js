// Joins each figure (figure.js) to the files of frames that tools/site/frames.py wrote for it.

const figuresShown = (() => {
  const AT_ONCE = 3; // pieces on their way ahead of need
  const SPARE = 32; // pieces kept beyond those that the controls can reach
  const RETRY = 3000; // ms

  function unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  // By a script element, since a page that was opened from a folder cannot fetch.
  async function load(address) {
    const script = add(document.head, "script", "", { src: document.documentElement.dataset.root + address });
    await new Promise((onload, onerror) => Object.assign(script, { onload, onerror })).finally(() => script.remove());
    return unpack(script.packed);
  }

  function framesOf({ names, readouts, paths }) {
    const frame = (k) => ({ svg: paths.map((row) => row[k]).join(""), readout: readouts[k] });
    return Object.fromEntries(names.map((name, k) => [name, frame(k)]));
  }

  async function show(element) {
    const { scene, sides, address } = await unpack(element.dataset.packed);
    const pieces = new Map(); // by name: { frames } once it has come, { failed } if it did not
    const pieceOf = (indices) => indices.map((index, k) => Math.floor(index / sides[k])).join("-");
    let inView, held, onTheWay = 0;

    function request(name) {
      if (pieces.has(name)) return pieces.get(name);
      const piece = {};
      pieces.set(name, piece);
      onTheWay++;
      load(`${address}piece${name}.js`)
        .then((packed) => (piece.frames = framesOf(packed)))
        .catch(() => (piece.failed = performance.now()))
        .finally(() => {
          onTheWay--;
          figure.refresh();
          fetchAhead();
        });
      return piece;
    }

    // The pieces that one move of one control can reach, the nearest first.
    function withinReach() {
      const { indices } = figure.setting();
      const moves = scene.controls.flatMap(({ names }, k) =>
        held && held.control !== k
          ? []
          : names.map((_, index) => [Math.abs(index - indices[k]) / sides[k], pieceOf(indices.with(k, index))]),
      );
      return new Set(moves.sort(([a], [b]) => a - b).map(([, name]) => name));
    }

    function fetchAhead() {
      const wanted = inView || held ? withinReach() : new Set();
      for (const name of wanted) if (onTheWay < AT_ONCE) request(name);
      const others = [...pieces.keys()].filter((name) => !wanted.has(name));
      others.slice(0, -SPARE).forEach((name) => pieces.delete(name));
    }

    const current = () => pieces.get(pieceOf(figure.setting().indices));
    const figure = createFigure(element, scene, {
      frame: ({ indices }) => request(pieceOf(indices)).frames?.[indices.join("-")],
      aim: ({ indices }) => request(pieceOf(indices)),
      hold(part) {
        held = part;
        afterPaint(fetchAhead);
      },
      narrow: () => load(`${address}narrow.js`).catch(() => null),
      whyLate() {
        if (!current()?.failed) return WORDS.loading;
        if (performance.now() - current().failed > RETRY) {
          pieces.delete(pieceOf(figure.setting().indices));
          figure.refresh();
        }
        return WORDS.failed;
      },
    });
    // Not for a figure that only passes by, or that the reader has not yet scrolled to.
    let timer;
    new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        inView = false;
        if (entries.at(-1).isIntersecting) timer = setTimeout(() => ((inView = true), fetchAhead()), 150);
      },
      { rootMargin: "0px 0px -20% 0px" },
    ).observe(element);
  }

  return Promise.all([...document.querySelectorAll(".lsq-packed")].map(show));
})();
