// Looks through the passages that tools/site/search.py collected, as the reader types.
{
  const SHOWN = 3; // passages for each page, before "more"
  const EXCERPT = 220; // characters
  const WEIGHTS = { heading: 8, row: 3, text: 1, code: 0.3 };
  const [query, count, results] = [".lsq-query", ".lsq-count", ".lsq-results"].map((name) => document.querySelector(name));

  // Each of these spellings finds the other.
  const SPELLINGS = [
    [/(?<=.[iy])[sz](?=e|ing|ation|$)/g, "[sz]"],
    [/(?<=..)ou?r/g, "ou?r"],
    [/(?<=cen|me|li)t(er|re|r$)/g, "t(?:er|re?)"],
    [/(?<=..e)ll?(?=ed|ing|$)/g, "ll?"],
    [/^gr[ae]y/g, "gr[ae]y"],
    [/[-–]/g, "[-– ]?"],
  ];

  // A word matches from its start, whatever its ending. Chinese has no spaces, and matches anywhere.
  function patternOf(word) {
    const stem = word.replace(/(?<=[a-z]{4})(ations?|ing|e?d|es|e|(?<!s)s)$/, "").replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    const source = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), stem);
    return /^[a-z]/.test(word) ? `(?<![a-z\\\\])${source}[a-z]*` : source;
  }

  function find(words) {
    const patterns = words.map((word) => new RegExp(patternOf(word), "i"));
    const phrase = new RegExp(words.map(patternOf).join("[-– ]?"), "i");
    const pages = Object.entries(passages).map(([address, page]) => {
      const hits = [];
      let heading;
      for (const [id, kind, text] of page) {
        if (kind === "heading") heading = text;
        if (!patterns.every((pattern) => pattern.test(text))) continue;
        const at = text.search(phrase);
        // A row of the glossary defines the term in its first cell, and the Chinese one beside it.
        const defines = kind === "row" && at >= 0 && at < text.search(/ · (?!\P{ASCII})|$/u);
        hits.push({ id, heading, text, score: WEIGHTS[kind] * (at < 0 ? 0.2 : 1) * (defines ? 8 + 8 * (at === 0) : 1) });
      }
      hits.sort((a, b) => b.score - a.score);
      const score = hits.reduce((sum, hit, rank) => sum + hit.score / Math.sqrt(rank + 1), 0);
      return { address, title: page[0][2], hits, score: /notebooks|glossary/.test(address) ? score : score / 30 };
    });
    return pages.filter(({ hits }) => hits.length).sort((a, b) => b.score - a.score);
  }

  // Whole formulas and words from round the first hit, with the hits marked.
  function excerpt(parent, text, marks) {
    const from = Math.max(0, Math.min(text.search(marks) - EXCERPT / 3, text.length - EXCERPT));
    if (from > 0) parent.append("…");
    for (const { 0: part, index } of text.matchAll(new RegExp(String.raw`\\\(.*?\\\)|${marks.source}|\w+|.`, "gi"))) {
      if (index < from) continue;
      if (index > from + EXCERPT) return parent.append("…");
      if (part.startsWith("\\(")) add(parent, "span", "math").textContent = part;
      else if (marks.test(part)) add(parent, "mark").textContent = part;
      else parent.append(part);
    }
  }

  function show() {
    const words = query.value.toLowerCase().match(/\p{Script=Han}+|[^\s"“”\p{Script=Han}]+/gu) ?? [];
    const pages = words.length ? find(words) : [];
    const marks = new RegExp(words.map(patternOf).join("|"), "i");
    count.textContent = !words.length ? "" : pages.length ? WORDS.found.replace("{count}", pages.length) : WORDS.nothing;
    MathJax.typesetClear?.([results]);
    results.replaceChildren();
    for (const { address, title, hits } of pages) {
      const section = add(results, "section");
      add(section, "h2").textContent = title;
      const list = (parent, some) => {
        for (const { id, heading, text } of some) {
          const link = add(parent, "a", "", { href: `${document.documentElement.dataset.top}${address}#${id}` });
          if (heading !== text) excerpt(add(link, "b"), heading, marks);
          excerpt(add(link, heading === text ? "b" : "span"), text, marks);
        }
        typeset.promise.then(() => parent.isConnected && MathJax.typesetPromise([...parent.querySelectorAll(".math")]));
      };
      list(section, hits.slice(0, SHOWN));
      if (hits.length > SHOWN) {
        const more = add(section, "details");
        add(more, "summary").textContent = WORDS.more.replace("{count}", hits.length - SHOWN);
        more.addEventListener("toggle", () => list(more, hits.slice(SHOWN)), { once: true });
      }
    }
  }

  query.value = new URLSearchParams(location.search).get("q") ?? "";
  query.oninput = () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: query.value })}`);
    show();
  };
  show();
}
