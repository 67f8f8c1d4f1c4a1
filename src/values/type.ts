export type Type = PrimitiveType | DynamicType | CollectionType | TupleType | ObjectType;

export interface PrimitiveType {
  readonly kind: 'string' | 'number' | 'bool';
}

/** `any` in a constraint; in a value, a type that is not known yet. */
export interface DynamicType {
  readonly kind: 'dynamic';
}

export interface CollectionType<Kind = 'list' | 'set' | 'map'> {
  readonly kind: Kind;
  readonly element: Type;
}

export interface TupleType {
  readonly kind: 'tuple';
  readonly elements: readonly Type[];
}

export interface ObjectType {
  readonly kind: 'object';
  readonly attributes: ReadonlyMap<string, Type>;
  /** Only in a constraint: the attributes that may be left out. */
  readonly optional?: ReadonlySet<string>;
}

export const types = {
  string: { kind: 'string' } as const,
  number: { kind: 'number' } as const,
  bool: { kind: 'bool' } as const,
  dynamic: { kind: 'dynamic' } as const,
  list: (element: Type): CollectionType<'list'> => ({ kind: 'list', element }),
  set: (element: Type): CollectionType<'set'> => ({ kind: 'set', element }),
  map: (element: Type): CollectionType<'map'> => ({ kind: 'map', element }),
  tuple: (elements: readonly Type[]): TupleType => ({ kind: 'tuple', elements }),
  object: (attributes: ReadonlyMap<string, Type>, optional?: ReadonlySet<string>): ObjectType => ({
    kind: 'object',
    attributes,
    optional,
  }),
};
