// The reader's answers, kept in this browser. Every edition and every open tab shares them.

const PREFIX = "least-squares-answer:";
const unsaved = new Map(); // what the browser refused to store

const answers = {
  // {code, solved, earlier}, where `earlier` lists the answers that were set aside.
  get(key) {
    try {
      return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key)) ?? {};
    } catch {
      return {};
    }
  },
  update(key, changes) {
    const answer = { ...answers.get(key), ...changes };
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(answer));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, answer);
    }
    dispatchEvent(new Event("lsq-answers"));
  },
  isSaved: (key) => !unsaved.has(key),
  // Calls `paint` now, and whenever the answers may have changed, here or elsewhere.
  watch(paint) {
    for (const event of ["lsq-answers", "storage", "pageshow"]) addEventListener(event, paint);
    paint();
  },
};
