import assert from "node:assert/strict";
import { test } from "node:test";
import type { Block } from "../../bayesdocs/web/plot/pen";
import { nearest, Placer } from "../../bayesdocs/web/plot/placer";

test("a leader line goes round the label that shares its anchor", () => {
  const placer = new Placer({ x: 0, y: 0, width: 300, height: 200 });
  const [label, peak] = [{ width: 40, height: 12 } as Block, { x: 150, y: 60, cost: 0 }];
  // Lines fill everything below the peak, so both labels have to stand above it.
  for (let y = peak.y; y < 200; y += 3) {
    placer.avoidLine([
      [0, y],
      [300, y],
    ]);
  }
  const first = placer.place(label, [peak], [[0, -1, 0]]).box;
  const { box, far } = placer.place(label, [peak], []);
  assert.ok(far);
  const [x, y] = nearest(box, peak);
  const crossingX = peak.x + ((x - peak.x) * (first.y + first.height - 1 - peak.y)) / (y - peak.y);
  assert.ok(crossingX < first.x || crossingX > first.x + first.width);
});
