// Finds the column of data in a table, and sums it up. Nothing is dropped without saying so.
import { isMissing, isNumber, isOutcome, numberReader, outcomeReader } from "./cells";
import { Dialogue, type Question, quoted, Stop } from "./dialogue";
import { type Row, readRows, SAMPLE } from "./rows";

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
  const fits = tool === "proportion" ? isOutcome : isNumber;
  const { start, column } = locate(rows.slice(0, SAMPLE), fits, tool, dialogue);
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

const describe = (row: Row) => `Row ${row.number}: ${quoted(row.cells.filter(Boolean).join(", "))}`;

/** Where the data start, below any titles and headings, and which column holds them. */
function locate(rows: Row[], fits: (cell: string) => boolean, tool: string, dialogue: Dialogue) {
  const width = Math.max(...rows.map(({ cells }) => cells.length), 0);
  const given = (column: number) =>
    rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isMissing(cell));
  const filled = [...Array(width).keys()].filter((column) => given(column).length);
  const holding = (test: typeof fits) =>
    filled.filter((column) => given(column).filter(test).length * 2 >= given(column).length);
  const suitable = holding(fits);
  if (!filled.length || (!suitable.length && tool !== "proportion"))
    throw new Stop("No column of numbers was found. Give one number in each row, with no units.");

  const telling = [...holding(isNumber), ...suitable];
  const isValue = (cell = "") => isNumber(cell) || fits(cell);
  const isData = ({ cells }: Row) =>
    telling.some((at) => isValue(cells[at])) &&
    telling.every((at) => isValue(cells[at]) || isMissing(cells[at] ?? ""));
  let start = Math.max(rows.findIndex(isData), 0);
  // Any word can be an outcome, and a column of 0s and 1s can be headed "y".
  const [top, ...rest] = rows.slice(start).map(({ cells }) => cells[suitable[0]] ?? "");
  const isLoneWord = !isNumber(top) && !isMissing(top) && rest.length && rest.every(isNumber);
  if (!telling.length || isLoneWord) start = askStart(rows, dialogue);

  const name = (column: number) =>
    rows[start - 1]?.cells[column] || `Column ${column + 1} (${given(column)[0]}, …)`;
  const options = filled.map((column): [string, string] => [`${column}`, name(column)]);
  const plain = suitable.length === 1 ? `${suitable[0]}` : undefined;
  if (filled.length === 1) return { start, column: filled[0] };
  return { start, column: Number(dialogue.ask("column", "Which column?", options, plain)) };
}

function askStart(rows: Row[], dialogue: Dialogue): number {
  const options = rows.slice(0, 6).map((row, at): [string, string] => [`${at}`, describe(row)]);
  return Number(dialogue.ask("start", "Which is the first row of data?", options));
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
