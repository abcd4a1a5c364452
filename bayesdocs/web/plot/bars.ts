// Plotly makes an element for each bar, and hundreds are slow to redraw. It is given their outline.
import { numbers, shiftOf, type Trace, xsOf } from "./spec";

/** One filled shape for each strength of colour. The bars stand on `floor`. */
export function outlines(bars: Trace, floor: number): Trace[] {
  const { width = 0, marker: { color, opacity = 1, pattern } = {} } = bars;
  const heights = numbers(bars.y);
  const all = xsOf(bars).map((x, index) => ({
    left: x + shiftOf(bars) - width / 2,
    // A log axis has no place for a height of 0 or less.
    top: floor ? Math.max(heights[index], floor) : heights[index],
    strength: typeof opacity === "number" ? opacity : Number(opacity[index]),
  }));
  const strengths = [...new Set(all.map(({ strength }) => strength))].sort();
  return strengths.map((strength) => {
    const own = all.filter((bar) => bar.strength === strength && !Number.isNaN(bar.top));
    return {
      type: "scatter",
      mode: "none",
      fill: "toself",
      fillcolor: color,
      fillpattern: pattern,
      opacity: strength,
      line: { simplify: false },
      x: own.flatMap(({ left }) => [left, left, left + width, left + width]),
      y: own.flatMap(({ top }) => [floor, top, top, floor]),
    };
  });
}
