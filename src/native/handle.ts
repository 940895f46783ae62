declare const opaque: unique symbol;
/** Native data that stays in the addon between calls. */
export type Handle = { readonly [opaque]: true };
