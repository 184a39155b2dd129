// The types of `about.js`, which `../src/about.rs` writes when the page is built.

/** One of the command's options. */
export interface Option {
  name: string;
  flag: string;
  help: string;
  heading: string | null;
  kind: "switch" | "list" | "count" | "text";
  choices: string[];
  usual: string | null;
}

export interface Named {
  name: string;
  description: string;
}

/** Records have a colour's `letter`, and the painter writes its `symbol`. */
export interface Colour {
  letter: string;
  symbol: string;
  name: string;
  shade: string;
}

export type Outline = [number, number][];

export interface Puzzle {
  id: string;
  title: string;
  isInAll: boolean;
  /** Whether the model of two hands applies. */
  hasHands: boolean;
  /** How many moves it is searched to, if not all of it can be. */
  reach: number | null;
  goals: Named[];
  sets: Named[];
  methods: Named[];
  usualSteps: string[];
  sample: string;
  solved: string;
  /** By face, and then gray. */
  colours: Colour[];
  net: { size: [number, number]; plastic: string; faces: Outline[]; stickers: Outline[]; centres: number[] };
}

declare const about: {
  version: string;
  options: Record<"solve" | "analyze" | "scramble" | "reading", Option[]>;
  puzzles: Puzzle[];
};
export default about;
