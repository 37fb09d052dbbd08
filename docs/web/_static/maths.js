// MathJax's settings. It would otherwise ask another host for its fonts.
const typeset = Promise.withResolvers();

window.MathJax = {
  loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"], paths: { fonts: "[mathjax]/fonts" } },
  output: { font: "mathjax-tex", scale: 0.94, displayOverflow: "linebreak" },
  startup: {
    elements: [".math"],
    pageReady: () => MathJax.startup.defaultPageReady().then(typeset.resolve),
  },
};
if (!document.querySelector("script[src$='mathjax/startup.js']")) typeset.resolve();
