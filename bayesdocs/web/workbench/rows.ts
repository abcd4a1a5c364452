// Cuts pasted or opened text into rows of cells.
import Papa from "papaparse";
import { type Dialogue, quoted, Stop } from "./dialogue";

export interface Row {
  /** As a spreadsheet would number it. */
  number: number;
  cells: string[];
}

/** Enough rows to tell the layout by. */
export const SAMPLE = 500;
const ONE_NUMBER =
  /^[-−+]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?:e[-+]?\d+)?$|^[-−+]?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/i;

function parse(text: string, delimiter: string, preview = 0): Row[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const unclosed = errors.find((error) => error.code === "MissingQuotes");
  if (unclosed && !preview)
    throw new Stop(`Row ${(unclosed.row ?? 0) + 1} opens a quotation mark that is never closed.`);
  return data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** Papa Parse's own guess takes decimal commas for columns, and a title row throws it. */
function delimiterOf(text: string, dialogue: Dialogue): string {
  const splits = (delimiter: string) => {
    const rows = parse(text, delimiter, SAMPLE);
    return rows.filter(({ cells }) => cells.length > 1).length * 2 >= rows.length;
  };
  const found = ["\t", ";", "|", ","].find(splits);
  if (found !== ",") return found ?? "\t";
  const rows = parse(text, ",", SAMPLE).map(({ cells }) => cells);
  const first = rows.findIndex((cells) => ONE_NUMBER.test(cells.join(",")));
  const [heading, body] = [rows[first - 1], rows.slice(first)];
  const numbers = body.filter((cells) => ONE_NUMBER.test(cells.join(",")));
  const isSplit = (cells: string[]) => cells.length > 1;
  if (first < 0 || (heading && isSplit(heading))) return ",";
  if (numbers.length < 0.8 * body.filter(isSplit).length) return ",";
  if (body.some((cells) => !isSplit(cells) && /^-?\d+$/.test(cells[0]))) return "\t";
  return dialogue.ask("comma", `Is ${quoted(body[0].join(","))} one number or two columns?`, [
    ["\t", "One number"],
    [",", "Two columns"],
  ]);
}

/** Values typed along one line, such as "7, 8.5, 6" or "HHTH". */
function listed(line: string): Row[] {
  const spaced = line.split(/\s*[;\t]\s*|,?\s+/);
  const run = /^(?:[ht]+|[yn]+)$/i.test(line) ? [...line] : line.split(",");
  const values = spaced.length > 1 || ONE_NUMBER.test(line) ? spaced : run;
  return values.filter(Boolean).map((value, index) => ({ number: index + 1, cells: [value] }));
}

export function readRows(raw: string, dialogue: Dialogue): { rows: Row[]; delimiter: string } {
  if (raw.includes("\0"))
    throw new Stop("This is not plain UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.");
  const text = raw.replace(/\r\n?/g, "\n");
  if (!text.trim().includes("\n")) return { rows: listed(text.trim()), delimiter: "\t" };
  const delimiter = delimiterOf(text, dialogue);
  return { rows: parse(text, delimiter), delimiter };
}
