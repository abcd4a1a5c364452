// Finds where a table's data start, below any titles and headings, and which column holds them.
import { isMissing, isNumber, isOutcome } from "./cells";
import { type Dialogue, quoted, Stop } from "./dialogue";
import type { Row } from "./rows";

const MOST_HEADINGS = 5;

export const describe = ({ number, cells }: Row) =>
  `Row ${number}: ${quoted(cells.filter(Boolean).join(", "))}`;

const given = (rows: Row[], column: number) =>
  rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isMissing(cell));

export function locate(rows: Row[], isOutcomes: boolean, dialogue: Dialogue) {
  const fits = isOutcomes ? isOutcome : isNumber;
  const width = Math.max(...rows.map(({ cells }) => cells.length), 0);
  const filled = [...Array(width).keys()].filter((column) => given(rows, column).length);
  const holding = (test: typeof fits) =>
    filled.filter((column) => {
      const cells = given(rows, column);
      const isStray = rows.filter((row) => row.cells.length > column).length * 2 < rows.length;
      return !isStray && cells.filter(test).length * 2 >= cells.length;
    });
  const suitable = holding(fits);
  if (!filled.length) throw new Stop("There are no values here.");
  if (!suitable.length && !isOutcomes)
    throw new Stop("No column of numbers was found. Give one number in each row, with no units.");

  const telling = [...holding(isNumber), ...suitable];
  const isValue = (cell = "") => isNumber(cell) || fits(cell);
  const isHeading = (row?: Row) => telling.every((at) => row?.cells[at]);
  // Under a full row of headings, one bad cell does not make a row a heading too.
  const isData = ({ cells }: Row, index: number) =>
    telling.some((at) => isValue(cells[at])) &&
    (isHeading(rows[index - 1]) ||
      telling.every((at) => isValue(cells[at]) || isMissing(cells[at] ?? "")));
  let start = Math.max(rows.findIndex(isData), 0);
  if (!telling.length || (isOutcomes && isDoubtful(rows, start, telling))) {
    const tops = rows.slice(0, MOST_HEADINGS + 1);
    const options = tops.map((row, at): [string, string] => [`${at}`, describe(row)]);
    start = Number(dialogue.ask("start", "Which is the first row of data?", options));
  }

  if (filled.length === 1) return { start, column: filled[0] };
  // A row of units may follow the row of names.
  const headings = rows.slice(0, start).filter(({ cells }) => cells.filter(Boolean).length > 1);
  const name = (column: number) =>
    given(headings, column).join(", ") || `Column ${column + 1} (${given(rows, column)[0]}, …)`;
  const options = filled.map((column): [string, string] => [`${column}`, name(column)]);
  const plain = suitable.length === 1 ? `${suitable[0]}` : undefined;
  return { start, column: Number(dialogue.ask("column", "Which column?", options, plain)) };
}

/** A heading can look like an outcome ("y" over 0s and 1s), and an outcome like a heading ("M"). */
function isDoubtful(rows: Row[], start: number, columns: number[]): boolean {
  return columns.every((column) => {
    const [above, below] = [rows.slice(0, start), rows.slice(start)].map((x) => given(x, column));
    if (!above.length)
      return below.length > 1 && !isNumber(below[0]) && below.slice(1).every(isNumber);
    return new Set(below).size === 1 || above.some((cell) => below.includes(cell));
  });
}
