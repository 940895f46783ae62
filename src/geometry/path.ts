import { floats } from './scratch.js';

/** A plane polyline, measured along its length. */
export class Path {
  readonly vertices: Float64Array;
  readonly closed: boolean;
  /** The distance along the path to each vertex, and for a closed one back to the first. */
  readonly distances: Float64Array;
  readonly length: number;
  readonly centroid: [number, number];

  constructor(vertices: Float64Array, closed: boolean) {
    const edges = vertices.length / 2 - (closed ? 0 : 1);
    const distances = floats(edges + 1);
    let sumX = 0;
    let sumY = 0;
    for (let edge = 0; edge < edges; edge++) {
      const from = 2 * edge;
      const to = from + 2 === vertices.length ? 0 : from + 2;
      const dx = vertices[to] - vertices[from];
      const dy = vertices[to + 1] - vertices[from + 1];
      const step = Math.sqrt(dx * dx + dy * dy);
      distances[edge + 1] = distances[edge] + step;
      sumX += step * (vertices[from] + dx / 2);
      sumY += step * (vertices[from + 1] + dy / 2);
    }
    this.vertices = vertices;
    this.closed = closed;
    this.distances = distances;
    this.length = distances[edges];
    this.centroid = [sumX / this.length, sumY / this.length];
  }

  /** `count` evenly spaced points: from `start` round a closed path, or from end to end. */
  resample(count: number, start = 0): Float64Array {
    const { vertices, distances, length } = this;
    const spacing = length / (this.closed ? count : count - 1);
    const points = floats(2 * count);
    let edge = this.#edgeAt(start % length);
    for (let index = 0; index < count; index++) {
      let along = start + index * spacing;
      if (this.closed && along >= length) along %= length;
      if (along < distances[edge]) edge = this.#edgeAt(along);
      while (edge + 2 < distances.length && distances[edge + 1] <= along) edge++;
      const share = (along - distances[edge]) / (distances[edge + 1] - distances[edge] || 1);
      const from = 2 * edge;
      const to = from + 2 === vertices.length ? 0 : from + 2;
      points[2 * index] = vertices[from] + share * (vertices[to] - vertices[from]);
      points[2 * index + 1] = vertices[from + 1] + share * (vertices[to + 1] - vertices[from + 1]);
    }
    return points;
  }

  #edgeAt(along: number): number {
    let low = 0;
    let high = this.distances.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.distances[middle] <= along) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
