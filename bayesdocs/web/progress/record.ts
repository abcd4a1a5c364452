// What is kept about one exercise. docs/reference/progress-format.md describes the format.
import type { Entries } from "../exercise/marking";

export const VERSION = 1;

/** The work on one variant. Times are milliseconds since 1970. */
export interface Work {
  at: number;
  entries: Entries;
  /** Whether these entries were submitted, and so come back with their feedback. */
  checked: boolean;
  attempts: [at: number, right: boolean][];
}
/** Work by variant key. */
export type History = Record<string, Work>;
export type Standing = "new" | "done" | "review";

export interface Reading {
  history: History;
  /** With "damaged", the history holds the variants that could still be read. */
  fault?: "damaged" | "newer";
}

export const toRecord = (history: History) => ({ version: VERSION, variants: history });

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readRecord(record: unknown): Reading {
  if (!isObject(record)) return { history: {}, fault: "damaged" };
  const { version, variants } = record;
  if (typeof version === "number" && version > VERSION) return { history: {}, fault: "newer" };
  if (version !== VERSION || !isObject(variants)) return { history: {}, fault: "damaged" };
  const sound = Object.entries(variants).filter(([, work]) => isWork(work));
  const history = Object.fromEntries(sound) as History;
  return sound.length < Object.keys(variants).length ? { history, fault: "damaged" } : { history };
}

function isWork(work: unknown): boolean {
  const isList = (list: unknown, test: (item: unknown) => boolean) =>
    Array.isArray(list) && list.every(test);
  const isAttempt = (pair: unknown) =>
    Array.isArray(pair) &&
    pair.length === 2 &&
    Number.isFinite(pair[0]) &&
    typeof pair[1] === "boolean";
  return (
    isObject(work) &&
    Number.isFinite(work.at) &&
    typeof work.checked === "boolean" &&
    isList(work.attempts, isAttempt) &&
    isObject(work.entries) &&
    Object.values(work.entries).every((entry) => isList(entry, (text) => typeof text === "string"))
  );
}

/** Every attempt of both, and for each variant the later entries. */
export function merge(ours: History, theirs: History): History {
  const merged = new Map(Object.entries(ours));
  for (const [key, work] of Object.entries(theirs)) {
    const other = merged.get(key) ?? work;
    const attempts = [...new Map([...work.attempts, ...other.attempts])];
    attempts.sort((a, b) => a[0] - b[0]);
    merged.set(key, { ...(work.at > other.at ? work : other), attempts });
  }
  return Object.fromEntries(merged);
}

/** The latest attempt decides, on whichever variant it was made. */
export function standing(history: History): Standing {
  const attempts = Object.values(history).flatMap((work) => work.attempts);
  const latest = attempts.sort((a, b) => a[0] - b[0]).at(-1);
  return latest ? (latest[1] ? "done" : "review") : "new";
}
