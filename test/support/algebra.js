// Plain dense algebra on arrays of rows, for references.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const dot = (a, b) => sum(a.map((value, k) => value * b[k]));
export const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
export const subtract = (a, b) => a.map((row, i) => row.map((value, j) => value - b[i][j]));

export function multiply(a, b) {
  const columns = transpose(b);
  return a.map((row) => columns.map((column) => dot(row, column)));
}

export function rowsOf(values, width) {
  return Array.from({ length: values.length / width }, (_, row) => [
    ...values.slice(row * width, (row + 1) * width),
  ]);
}

/** X in A X = B, for positive definite A. */
export function solve(a, b) {
  let rows = a.map((row, i) => [...row, ...b[i]]);
  for (const pivot of a.keys()) {
    const unit = rows[pivot].map((value) => value / rows[pivot][pivot]);
    rows = rows.map((row, i) =>
      i === pivot ? unit : row.map((value, j) => value - row[pivot] * unit[j]),
    );
  }
  return rows.map((row) => row.slice(a.length));
}

/** Central differences of a function of a flat array. */
export function numericGradient(cost, at, step) {
  return at.map(
    (value, k) => (cost(at.with(k, value + step)) - cost(at.with(k, value - step))) / (2 * step),
  );
}
