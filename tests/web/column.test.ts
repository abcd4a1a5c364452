import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { type Column, readColumn } from "../../bayesdocs/web/workbench/column";

function read(text: string, tool = "mean", answers = {}): Column {
  const reading = readColumn(text, tool, answers);
  assert.ok("summary" in reading, `${JSON.stringify(text)}: ${JSON.stringify(reading)}`);
  return reading;
}

function asked(text: string, tool = "mean"): string | undefined {
  const reading = readColumn(text, tool, {});
  assert.ok("problem" in reading, text);
  return reading.questions.find(({ answer }) => answer === undefined)?.id ?? reading.problem;
}

test("the same numbers, however they were saved", () => {
  for (const text of [
    "6.5\n7\n7.5",
    "\ufeffhours\r\n6.5\r\n\r\n7\r\n7.5\r\n",
    "Sleep diaries, 2024\n\nname;hours\nAl;6,5\nBo;7\nCy;7,5\n;\n",
    'name,hours\n"Li, Al",6.5\nBo, 7 \nCy,"7,5"\nTotal,21',
    "name\thours\t\nAl\t6,5\t\nBo\t7\t\nCy\t7,5\t",
    "Stunden\n6,5\n7\n7,5",
    "6.5\r7\r0.75e1",
    "６.５\n７\n７.５",
    "6.5, 7, 7.5",
    "6,5 7 7,5",
    "6.5,7,7.5",
  ])
    assert.deepEqual(read(text).summary, { n: 3, mean: 7, sd: 0.5 }, text);
});

test("outcomes in any spelling and case", () => {
  for (const text of [
    "Yes\nno\nYES\ny",
    "flip\nh\nT\nH\nHeads",
    "T\nF\nt\nTRUE",
    "HTHH",
    "id,cured\n11,1\n12,0\n13,1\n14,1",
  ])
    assert.deepEqual(read(text, "proportion").summary, { successes: 3, trials: 4 }, text);
});

test("each skipped cell is given with its row, and so is each heading", () => {
  const found = read("Kicks\n\ncorps,deaths\na,2\nb,NA\nc,\nd,1.5\ne,x\nf,0\ng,1,5\nh,3", "rate");
  assert.deepEqual(found.summary, { count: 5, exposure: 3 });
  assert.deepEqual(found.headings, ["Row 1: “Kicks”", "Row 3: “corps, deaths”"]);
  assert.deepEqual(found.skipped, [
    "Row 5: “NA” is missing.",
    "Row 6: the cell is missing.",
    "Row 7: “1.5” is not a count.",
    "Row 8: “x” is not a number.",
    "Row 10: “1” is in a row with more cells than headings.",
  ]);
});

test("what can be read in two ways gets a question, and the answer is followed", () => {
  for (const [text, tool, id, answers, summary] of [
    ["a,b\n1,5\n3,9", "mean", "column", { column: "1" }, { mean: 7 }],
    ["6,5\n7,5", "mean", "comma", { comma: "\t" }, { mean: 7 }],
    ["x;1,200\ny;1,400", "mean", "mark", { mark: "." }, { mean: 1300 }],
    ["1.200\n1.400", "mean", "mark", { mark: "." }, { mean: 1.3 }],
    ["T\nT\nT", "proportion", "success", { success: "t" }, { successes: 3 }],
    ["sex\nM\nF\nF", "proportion", "start", { start: "1", success: "m" }, { trials: 3 }],
    ["y\n1\n0\n0", "proportion", "start", { start: "1" }, { successes: 1 }],
    ["red\nblue\nred", "proportion", "start", { start: "0", success: "red" }, { successes: 2 }],
  ] as const) {
    assert.equal(asked(text, tool), id, text);
    const found = read(text, tool, answers).summary;
    assert.deepEqual({ ...found, ...summary }, found, text);
  }
});

test("a bad cell in the first row of data loses neither the headings nor its row", () => {
  const text = "id,hours\nno.,h\n1,#REF!\n2,7\n3,8";
  const [question] = readColumn(text, "mean", {}).questions;
  assert.deepEqual(question.options[1], ["1", "hours, h"]);
  assert.equal(read(text, "mean", { column: "0" }).count, 3);
});

test("other cells settle what a comma or a point means", () => {
  assert.equal(read("a;1.200\nb;800,5\nc;999,5").summary.mean, 1000);
  assert.equal(read("a\t1,200\nb\t800.5\nc\t999.5").summary.mean, 1000);
});

test("what cannot be read says why", () => {
  assert.match(`${asked("PK\0\0\n")}`, /CSV UTF-8/);
  assert.match(`${asked('1\n"2\n3\n4')}`, /Row 2 opens a quotation mark/);
  assert.match(`${asked("7 h\n8 h")}`, /no units/);
  assert.match(`${asked("7\n7")}`, /two different values/);
});

test("a small spread far from zero keeps its digits", () => {
  const { summary } = read("1000000000.25\n1000000000.5\n1000000000.75");
  assert.deepEqual(summary, { n: 3, mean: 1000000000.5, sd: 0.25 });
});

test("any text gives finite summaries or a sentence", () => {
  const pieces = [
    "1",
    "0",
    "25",
    "1e300",
    ",",
    ";",
    ".",
    "\n",
    "\n",
    "\t",
    '"',
    " ",
    "T",
    "no",
    "-",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(""));
  const answers = { comma: ",", column: "0", start: "1", mark: ",", success: "1" };
  const property = fc.property(
    text,
    fc.constantFrom("mean", "rate", "proportion"),
    (data, tool) => {
      const reading = readColumn(data, tool, answers);
      if ("problem" in reading) assert.match(reading.problem, /\. ?$/);
      else assert.ok(Object.values(reading.summary).every(Number.isFinite));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
