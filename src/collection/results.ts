// What an index answers. These stand apart so that the public types never lead to Node.js's own.

export interface Added {
  added: number;
  replaced: number;
  /** Shapes that were there already. */
  unchanged: number;
}

export interface Neighbour {
  name: string;
  label?: string;
  distance: number;
}

export interface Classification {
  /** Null beyond `maxDistance`. */
  label: string | null;
  /** Of the nearest labelled shape. */
  name: string;
  distance: number;
  /** How much farther the nearest shape with another label is. Null if there is none. */
  margin: number | null;
}
