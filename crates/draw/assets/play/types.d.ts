// What the page's modules hand to each other. game.js and table.js say what the members of rules and views mean.

export type Point = [x: number, y: number];
export type Move = number | (number | boolean)[];
export type State = string | number[][];

export interface Rules {
  noun: string;
  open?: boolean;
  key(state: State): string;
  legal(state: State, move: Move, editing?: boolean): boolean;
  apply(state: State, move: Move): State;
  solved(state: State): boolean;
}

export interface Game {
  rules: Rules;
  start: State;
  state: State;
  moves: Move[];
  score: number;
  best: { status: string; moves: Move[] | null };
  make(move: Move): void;
  fresh(): Game;
  edited(start: State): Game;
}

/** One thing that the player did, which Undo takes back. */
export type Act =
  | [kind: "move" | "turn", move: Move]
  | [kind: "adopt", moves: Move[]]
  | [kind: "restart" | "edit" | "finish" | "cancel" | "original"];

/** The acts in order. Those from `done` on are undone, and can be redone. */
export interface History {
  acts: Act[];
  done: number;
}

export interface Table {
  work: History & { isEdited: boolean };
  game: Game;
  watched: Game | null;
  state: State;
  editing: boolean;
  derived: boolean;
  timer: number | null;
  choice: number[];
  view: { editable?: boolean; measures(state: State): string };
}

export interface Peg {
  label: string;
  point: Point;
  labelPoint: Point;
  locked: boolean;
  next: number[];
  degrees: number[];
  headings: string[];
}

/** By peg: its image under a symmetry, and that of each position. */
export type Images = [image: number, positions: number[]][];

export interface Measures {
  independent: number;
  dependents: number;
}

export interface LotusBoard {
  noun: string;
  size: Point;
  pegs: Peg[];
  hasHeads: boolean;
  shapes: [id: string, degrees: number][];
  wanted: {
    ranges: [measure: keyof Measures, low: number, high: number][];
    pinned: [peg: number, position: number][];
    symmetry: [name: string, images: Images] | null;
  } | null;
}
