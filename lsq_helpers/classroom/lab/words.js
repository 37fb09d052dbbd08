// Every word that the extension shows, in each language.

const WORDS = {
  en: {
    slides: "Slides",
    present: "Present as Slides",
    back: "Back (Page Up)",
    forward: "Forward (Page Down)",
    runAll: "Run all cells",
    leave: "Leave the slides (Escape)",
    running: "Running…",
    interrupt: "Interrupt",
    place: (number, count) => `Slide ${number} of ${count}`,
  },
  zh: {
    slides: "幻灯片",
    present: "放映幻灯片",
    back: "上一页（Page Up）",
    forward: "下一页（Page Down）",
    runAll: "运行所有单元格",
    leave: "退出放映（Esc）",
    running: "正在运行…",
    interrupt: "中断",
    place: (number, count) => `第 ${number} 页，共 ${count} 页`,
  },
};

export const wordsFor = (languageCode) => WORDS[languageCode.split(/[-_]/)[0]] ?? WORDS.en;
