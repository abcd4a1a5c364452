// Sums up a column of data. Nothing is dropped without saying so.
import { isMissing, numberReader, outcomeReader } from "./cells";
import { Dialogue, type Question, quoted, Stop } from "./dialogue";
import { describe, locate } from "./locate";
import { readRows, SAMPLE } from "./rows";

export interface Column {
  /** The tool's fields, and what goes in each. */
  summary: Record<string, number>;
  count: number;
  /** The first few cells, and the value that each was read as. */
  first: [string, number][];
  headings: string[];
  skipped: string[];
}
export type Reading = { questions: Question[] } & (Column | { problem: string });

const SUMMARY_ROW = /^(?:(?:grand |sub-?)?totals?|sum|mean|average|median|sd|count):?$/i;
const FIRST_SHOWN = 8;

export function readColumn(text: string, tool: string, answers: Record<string, string>): Reading {
  const dialogue = new Dialogue(answers);
  try {
    return { questions: dialogue.questions, ...read(text, tool, dialogue) };
  } catch (error) {
    if (error instanceof Stop) return { questions: dialogue.questions, problem: error.message };
    throw error;
  }
}

function read(text: string, tool: string, dialogue: Dialogue): Column {
  const { rows, delimiter } = readRows(text, dialogue);
  const { start, column } = locate(rows.slice(0, SAMPLE), tool === "proportion", dialogue);
  const body = rows.slice(start);
  const cells = body.map((row) => row.cells[column] ?? "");
  const reader =
    tool === "proportion"
      ? outcomeReader(cells, dialogue)
      : numberReader(cells, delimiter, dialogue);
  const heading = rows[start - 1]?.cells;
  const width = heading?.length > 1 ? heading.length : Infinity;

  const values: number[] = [];
  const found: Pick<Column, "first" | "skipped"> = { first: [], skipped: [] };
  for (const [index, row] of body.entries()) {
    const cell = cells[index];
    let value = isMissing(cell) ? "is missing" : reader(cell);
    if (row.cells.slice(width).some(Boolean)) value = "is in a row with more cells than headings";
    else if (row.cells.some((other) => SUMMARY_ROW.test(other))) value = "is in a summary row";
    else if (tool === "rate" && typeof value === "number" && (value < 0 || value % 1))
      value = "is not a count";
    if (typeof value === "string")
      found.skipped.push(`Row ${row.number}: ${cell ? quoted(cell) : "the cell"} ${value}.`);
    else if (values.push(value) <= FIRST_SHOWN) found.first.push([cell, value]);
  }
  if (!values.length) throw new Stop(`No value could be read. ${found.skipped[0] ?? ""}`);
  const headings = rows.slice(0, start).map(describe);
  return { ...found, headings, count: values.length, summary: summarise(values, tool) };
}

function summarise(values: number[], tool: string): Column["summary"] {
  const n = values.length;
  const total = values.reduce((sum, value) => sum + value, 0);
  if (tool === "proportion") return { successes: total, trials: n };
  if (tool === "rate") return { count: total, exposure: n };
  // The second pass takes out the rounding error of the first.
  const mean = total / n + values.reduce((sum, value) => sum + (value - total / n), 0) / n;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  if (!squares) throw new Stop("To show a spread, the data need at least two different values.");
  const sd = Math.sqrt(squares / (n - 1));
  // Both are kept to the SD's sixth digit, which is far finer than any interval.
  const places = Math.min(Math.max(5 - Math.floor(Math.log10(sd)), 0), 100);
  return { n, mean: Number(mean.toFixed(places)), sd: Number(sd.toFixed(places)) };
}
