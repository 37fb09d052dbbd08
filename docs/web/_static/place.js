// Takes the reader to the place that a link names, and carries that place to the other language.
{
  // The editions have the same headings and code cells. A place is one of them and a fraction.
  const tops = () => [
    ...[...document.querySelectorAll("article :is(h1, h2, h3, .cell)")].map((mark) => mark.getBoundingClientRect().top),
    document.querySelector("article").getBoundingClientRect().bottom,
  ];
  const line = () => document.querySelector(".lsq-bar").offsetHeight;

  function place() {
    const marks = tops();
    const k = marks.slice(0, -1).findLastIndex((top) => top <= line());
    return k < 0 ? "" : `#at-${(k + (line() - marks[k]) / (marks[k + 1] - marks[k])).toFixed(3)}`;
  }

  function go() {
    const at = Number(location.hash.match(/^#at-([\d.]+)$/)?.[1]);
    const [from, to] = tops().slice(Math.floor(at));
    if (at >= 0 && to) scrollBy(0, from + (at % 1) * (to - from) - line());
    else document.querySelector(":target")?.scrollIntoView();
  }

  for (const twin of document.querySelectorAll(".lsq-twin")) {
    const translated = twin.pathname.endsWith(`/${document.documentElement.dataset.page}.html`);
    if (translated) twin.onclick = () => Object.assign(twin, { search: location.search, hash: place() });
  }

  // Formulas and figures change the page's length, so the place is held until the reader moves.
  const article = document.querySelector("article");
  const holding = new ResizeObserver(go);
  if (performance.getEntriesByType("navigation")[0].type === "navigate") holding.observe(article);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => holding.disconnect(), true);

  // The keyboard has to reach whatever scrolls sideways.
  const scrolling = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  Promise.all([typeset.promise, figuresShown])
    .then(() => document.fonts.ready)
    .then(() => {
      article.querySelectorAll("pre, div.math, .lsq-table").forEach((box) => scrolling.observe(box));
      setTimeout(() => holding.disconnect(), 1000);
      article.dataset.ready = "";
    });

  const contents = document.querySelector(".lsq-contents");
  contents.querySelector("a.current")?.setAttribute("aria-current", "page");
  contents.addEventListener("click", ({ target }) => target.closest("a") && contents.togglePopover(false));
}
