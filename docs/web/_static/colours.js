// The page is light or dark as the system is, until the reader chooses. This runs before any paint.
{
  const page = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.dataset.colours ? page.dataset.colours === "dark" : system.matches);

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".lsq-dark");
    const show = () => (button.ariaPressed = isDark());
    button.onclick = () => {
      page.dataset.colours = isDark() ? "light" : "dark";
      show();
      localStorage.setItem("lsq-colours", page.dataset.colours);
    };
    system.onchange = show;
    show();
  });
  page.dataset.colours = localStorage.getItem("lsq-colours") ?? "";
}
