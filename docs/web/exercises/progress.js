// Shows, beside each chapter in the contents, how many of its exercises have been solved.

function showProgress(keysHere, words) {
  const isSolved = (key) => answers.get(key).solved;

  // Only a chapter's own page knows its exercises, so it leaves their list for the other pages.
  function leaveList() {
    if (!keysHere.some(isSolved)) return;
    const [chapter] = keysHere[0].split("/");
    if (`${answers.get(chapter).keys}` !== `${keysHere}`) answers.update(chapter, { keys: keysHere });
  }

  function paint(link, chapter) {
    const { keys = [] } = answers.get(chapter);
    const count = keys.filter(isSolved).length;
    link.querySelector(".lsq-progress")?.remove();
    if (!count) return;
    const title = words.progress.replace("{count}", count).replace("{all}", keys.length);
    const mark = document.createElement("span");
    Object.assign(mark, { textContent: `✓ ${count}/${keys.length}`, role: "img", ariaLabel: title, title });
    mark.className = "lsq-progress";
    link.append(mark);
  }

  leaveList();
  addEventListener("lsq-answers", leaveList);
  answers.watch(() => {
    for (const link of document.querySelectorAll(":is(.lsq-contents, .lsq-routes) a")) {
      const chapter = link.pathname.match(/notebooks\/\d+[ab]?_(\w+)(\.html)?$/)?.[1];
      if (chapter && !link.hash) paint(link, chapter);
    }
  });
}
