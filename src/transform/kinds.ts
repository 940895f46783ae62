// The families of transforms. A new warp is a row here, and a basis in cpp/transform.

interface WarpFamily {
  /** The place of its function φ in cpp/transform/radial_basis.hpp. */
  basis(dimension: number): number;
  mostAxes: number;
  /** The unit of φ's argument, in radii of the moving set: for a search, and for the last detail. */
  widths: [search: number, detail: number];
  /** How far it is expected to bend, as a share of the set's size. */
  bend: number;
  /** How many control points `em` ends with. */
  controls(dimension: number): number;
}

export const WARPS = {
  tps: { basis: (axes) => axes - 2, mostAxes: 3, widths: [1, 1], bend: 0.1, controls: () => 200 },
  gaussian: {
    basis: () => 2,
    mostAxes: Infinity,
    widths: [1.8, 0.9],
    bend: 0.35,
    controls: (axes) => 32 * axes,
  },
} satisfies Record<string, WarpFamily>;

export const LINEAR_KINDS = ['rigid', 'similarity', 'affine'] as const;
export type LinearKind = (typeof LINEAR_KINDS)[number];
export type WarpKind = keyof typeof WARPS;
export type TransformKind = LinearKind | WarpKind;
export const TRANSFORM_KINDS: readonly TransformKind[] = [
  ...LINEAR_KINDS,
  ...(Object.keys(WARPS) as WarpKind[]),
];

export const isWarp = (kind: TransformKind): kind is WarpKind => kind in WARPS;
