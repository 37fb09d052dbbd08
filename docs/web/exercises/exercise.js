// Joins an exercise's editor, buttons and verdict. Its markup and words are from exercises.py.

function createExercise(box, python, words) {
  const part = (name) => box.querySelector(`.lsq-${name}`);
  const area = box.querySelector("textarea");
  const { key, recording } = box.dataset;
  const stub = area.defaultValue;
  const served = location.protocol !== "file:";
  const editor = createEditor(area, { changed, submitted: check });

  function changed() {
    answers.update(key, { code: area.value });
    if (served) python.start(); // so that it is ready when the answer is
  }

  function say({ verdict = "", outcome = "", place = "", printed = "", line = null }) {
    box.dataset.outcome = outcome;
    part("verdict").textContent = [verdict, place].filter(Boolean).join("\n");
    part("printed-text").textContent = printed;
    part("printed").hidden = !printed;
    editor.mark(line);
  }

  async function check() {
    if (!served) return say({ verdict: words.unserved });
    if (part("check").ariaDisabled) return;
    part("check").ariaDisabled = "true";
    say({ verdict: words.loading, outcome: "waiting" });
    const code = area.value;
    const address = new URL(recording, location.href).href;
    const { result, trouble } = await python.check({ code, address }, () => {
      say({ verdict: words.running, outcome: "waiting" });
      part("stop").hidden = false;
    });
    if (document.activeElement === part("stop")) part("check").focus();
    part("stop").hidden = true;
    part("check").ariaDisabled = null;
    if (result?.outcome === "right") answers.update(key, { solved: true });
    say(result ?? { verdict: words[trouble], outcome: "wrong" });
  }

  // Whatever leaves the editor joins the earlier answers, so that no button loses any.
  const isWork = (code) => code.trim() && code !== stub;
  function replace(code, earlier, verdict) {
    answers.update(key, { code, earlier: [...new Set(earlier.filter(isWork))] });
    say({ verdict });
  }

  part("check").onclick = check;
  part("stop").onclick = python.stop;
  part("restart").onclick = () => {
    const { earlier = [] } = answers.get(key);
    replace(undefined, [area.value, ...earlier], isWork(area.value) ? words.setAside : "");
  };
  part("restore").onclick = () => {
    const [latest, ...others] = answers.get(key).earlier;
    replace(latest, [...others, area.value], "");
    if (part("restore").hidden) part("check").focus();
  };

  answers.watch(() => {
    const { code = stub, solved, earlier = [] } = answers.get(key);
    editor.show(code);
    part("solved").hidden = !solved;
    part("restore").hidden = !earlier.length;
    part("unsaved").hidden = answers.isSaved(key);
  });
}

const PATIENCE = 20; // seconds; a slow phone needs a few for the slowest solution
const boxes = [...document.querySelectorAll(".lsq-exercise")];
const python = createPython(`${document.documentElement.dataset.top}python/worker.js`, PATIENCE);
for (const box of boxes) createExercise(box, python, WORDS.exercises);
showProgress(boxes.map((box) => box.dataset.key), WORDS.exercises);
