"""Finds a font on the reader's own system for the Chinese in matplotlib's pictures."""

import sys
from pathlib import Path

import matplotlib
from matplotlib import font_manager

CHINESE = [
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC"),
    *("Microsoft YaHei", "SimHei"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC"),  # macOS
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
]
NONE_FOUND = (
    "没有找到中文字体，图中的汉字会显示成方框。请安装 Noto Sans CJK 字体，然后重启内核：\n"
    "  Debian、Ubuntu：sudo apt install fonts-noto-cjk\n"
    "  conda：conda install -c conda-forge font-ttf-noto-cjk"
)


def choose(language: str) -> None:
    # In a label with a formula matplotlib tries only the first family, so the Chinese one leads.
    leading = (_chinese() or _chinese_installed_lately()) if language == "zh" else []
    matplotlib.rcParams["font.family"] = [*leading, "sans-serif"]
    if language == "zh" and not leading:
        print(NONE_FOUND, file=sys.stderr)


def _chinese() -> list[str]:
    known = font_manager.get_font_names()
    return [name for name in CHINESE if name in known][:1]


def _chinese_installed_lately() -> list[str]:
    """Matplotlib lists the system's fonts once and for all, and never looks among conda's."""
    conda = font_manager.findSystemFonts([Path(sys.prefix, "fonts")])
    for path in [*font_manager.findSystemFonts(), *conda]:
        if any(word in Path(path).name.lower() for word in ("cjk", "sanssc", "wqy")):
            font_manager.fontManager.addfont(path)
    return _chinese()
