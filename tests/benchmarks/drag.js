// Moves one control of a figure once a frame, and says whether the figure followed.
async (control, steps) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const range = control.querySelector("[type=range]");
  const menu = control.querySelector("select");
  const boxes = control.querySelectorAll("[type=radio], [type=checkbox]");
  const following = { childList: true, subtree: true, attributes: true, characterData: true };
  let hasFollowed = false;
  const watcher = new MutationObserver(() => {
    hasFollowed = true;
    watcher.disconnect();
  });
  watcher.observe(control.closest("figure"), following);
  const start = range?.value;
  for (let step = 1; step <= steps; step++) {
    if (range) {
      // Between the lower and the upper half, so that even a short list moves at every step.
      const share = (step % 2 ? 0.55 : 0) + (0.45 * step) / steps;
      range.value = step < steps ? +range.min + share * (range.max - range.min) : start;
      range.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (menu) {
      menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
      menu.dispatchEvent(new Event("change", { bubbles: true }));
    } else boxes[([...boxes].findIndex((box) => box.checked) + 1) % boxes.length].click();
    await frame();
  }
  return hasFollowed && !control.closest("figure").querySelector(".bd-trouble").textContent;
};
