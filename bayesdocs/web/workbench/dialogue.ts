// Where data can be read in two ways, the reader is asked and nothing is guessed.

export interface Question {
  id: string;
  text: string;
  /** Each option's value, and its wording. */
  options: [string, string][];
  answer?: string;
}

/** Ends a reading, with a sentence for the reader. */
export class Stop extends Error {}

export class Dialogue {
  readonly questions: Question[] = [];

  constructor(private readonly answers: Record<string, string>) {}

  /** The reader's answer, or else the `plain` one. With neither, the reading stops here. */
  ask(id: string, text: string, options: Question["options"], plain?: string): string {
    const answer = options.find(([value]) => value === this.answers[id])?.[0] ?? plain;
    this.questions.push({ id, text, options, answer });
    if (answer === undefined) throw new Stop("These data can be read in more than one way.");
    return answer;
  }
}

export const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 39)}…` : text}”`;
