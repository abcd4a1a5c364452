// Says what has the focus, and whether a reader could see that, or has any use for the stop.
() => {
  const stop = document.activeElement;
  const style = getComputedStyle(stop);
  const isOnTop = ({ left, right, top, bottom }) =>
    [top + 2, (top + bottom) / 2, bottom - 2].some((y) =>
      [left + 2, (left + right) / 2].some((x) => stop.contains(document.elementFromPoint(x, y))),
    );
  const checks = {
    lost: stop === document.body,
    "no ring": style.outlineStyle === "none" || style.opacity === "0",
    covered: ![...stop.getClientRects()].some(isOnTop),
    "nothing to scroll": stop.matches(".bd-scroll, pre") && stop.scrollWidth <= stop.clientWidth,
  };
  return {
    faults: Object.keys(checks)
      .filter((name) => checks[name])
      .map((name) => `${name}: ${stop.outerHTML.slice(0, 120)}`),
    kind: stop.type,
    opens: stop.matches("main :is(details:not([open]) > summary, .bd-button--primary)"),
    in_figure: stop.matches("figure *"),
    is_last: stop.matches("footer a"),
  };
}
