// A shape's boundary as points that include its corners, so that distances can reach the edges between.
import { Path } from '../geometry/path.js';
import { PointSet } from '../geometry/point-set.js';
import type { Shape } from '../geometry/shape.js';

const PIECES = 5000;

export class Edges {
  readonly points: PointSet;
  /** Each vertex's place among the points. */
  readonly places: number[] = [];
  /** For each point: the nearer end of its edge, and the points before and after it. */
  readonly vertices: number[] = [];
  readonly #neighbours: [before: number[], after: number[]] = [[], []];

  constructor({ rings, closed }: Shape) {
    const paths = rings.map(({ data }) => new Path(data, closed));
    const spacing = paths.reduce((sum, { length }) => sum + length, 0) / PIECES;
    const data: number[] = [];
    for (const path of paths) this.#add(path, spacing, data);
    this.points = new PointSet(2, new Float64Array(data));
  }

  /** From (x, y) to the edges that meet at `point`. */
  distance(x: number, y: number, point: number): number {
    const { data } = this.points;
    const [u, v] = [x - data[2 * point], y - data[2 * point + 1]];
    let least = Infinity;
    for (const others of this.#neighbours) {
      const dx = data[2 * others[point]] - data[2 * point];
      const dy = data[2 * others[point] + 1] - data[2 * point + 1];
      const share = Math.min(Math.max((u * dx + v * dy) / (dx * dx + dy * dy) || 0, 0), 1);
      least = Math.min(least, Math.sqrt((u - share * dx) ** 2 + (v - share * dy) ** 2));
    }
    return least;
  }

  #add({ vertices, distances, closed }: Path, spacing: number, data: number[]): void {
    const [count, firstVertex, first] = [vertices.length / 2, this.places.length, data.length / 2];
    for (let from = 0; from < count; from++) {
      const to = (from + 1) % count;
      // A stroke's last vertex has no edge, and a repeated one has no point of its own.
      const pieces =
        from + 1 < distances.length
          ? Math.ceil((distances[from + 1] - distances[from]) / spacing)
          : 1;
      this.places.push(data.length / 2);
      for (let piece = 0; piece < (pieces || Number(!to && data.length === 2 * first)); piece++) {
        const share = piece && piece / pieces;
        for (const axis of [0, 1])
          data.push(
            vertices[2 * from + axis] +
              share * (vertices[2 * to + axis] - vertices[2 * from + axis]),
          );
        this.vertices.push(firstVertex + (share > 0.5 ? to : from));
      }
    }
    const last = data.length / 2 - 1;
    for (let vertex = firstVertex; vertex < this.places.length; vertex++)
      if (this.places[vertex] > last) this.places[vertex] = first;
    for (let point = first; point <= last; point++) {
      this.#neighbours[0].push(point > first ? point - 1 : closed ? last : point);
      this.#neighbours[1].push(point < last ? point + 1 : closed ? first : point);
    }
  }
}
