import { namesIn, type GrowingSet } from '../tables.js';
import { nearest } from '../value-sets.js';

/** A number stands for that many times `xlarge`. */
const sizes = (names: string): string[] => namesIn(names.replace(/\d+/g, '$&xlarge'));

const ALL_SIZES = sizes('nano micro small medium large xlarge 2 3 4 6 8 9 10 12 16 18 24 32 48 96 metal');

/** Families that are old enough to get no more sizes, bare metal aside. */
const SETTLED = new Map(
  Object.entries({
    t1: 'micro',
    't2 t3 t3a t4g': 'nano micro small medium large xlarge 2',
    m3: 'medium large xlarge 2',
    m4: 'large xlarge 2 4 10 16',
    'c3 c4 r3': 'large xlarge 2 4 8',
    r4: 'large xlarge 2 4 8 16',
    'c5 c5d': 'large xlarge 2 4 9 12 18 24',
    c5n: 'large xlarge 2 4 9 18',
    'c5a c5ad m5 m5a m5ad m5d m5dn m5n r5 r5a r5ad r5b r5d r5dn r5n': 'large xlarge 2 4 8 12 16 24',
    'c6a m6a r6a': 'large xlarge 2 4 8 12 16 24 32 48',
    'c6i c6id c6in m6i m6id m6idn m6in r6i r6id r6idn r6in': 'large xlarge 2 4 8 12 16 24 32',
    'c6g c6gd c6gn c7g c7gd c7gn m6g m6gd m7g m7gd r6g r6gd r7g r7gd': 'medium large xlarge 2 4 8 12 16',
  }).flatMap(([families, names]) => namesIn(families).map((family) => [family, sizes(names)] as const)),
);

const WELL_FORMED = /^([a-z][a-z\d-]*)\.(nano|micro|small|medium|large|\d*xlarge|metal(?:-\d+xl)?)(?:\.[a-z\d.]+)?$/;
const FAMILY = /^[a-z]+\d[a-z]*(-flex)?$/;
const SERVICE_PREFIX = /^(db|cache|kafka|mq)[._-]/i;

/** For `FAMILY.SIZE`, with what a service other than EC2 puts around it. Such a service may have sizes that EC2 lacks. */
export function instanceType(prefix = '', suffix = ''): GrowingSet['correction'] {
  return (value) => {
    const bare = value
      .trim()
      .replace(SERVICE_PREFIX, '')
      .replace(/\.(elastic)?search$/, '');
    const meant = WELL_FORMED.test(bare) ? (prefix + suffix === '' && offeredSize(bare)) || bare : respelt(bare);
    return meant === undefined || prefix + meant + suffix === value ? undefined : prefix + meant + suffix;
  };
}

/** The nearest size, when a settled family lacks this one. */
function offeredSize(type: string): string | undefined {
  const [, family = '', size = ''] = WELL_FORMED.exec(type) ?? [];
  const offered = SETTLED.get(family);
  const at = ALL_SIZES.indexOf(size);
  if (!offered || offered.includes(size) || size.startsWith('metal')) return undefined;
  const gap = (other: string): number => Math.abs(ALL_SIZES.indexOf(other) - at);
  const meant = at < 0 ? nearest(size, offered) : offered.toSorted((a, b) => gap(a) - gap(b))[0];
  return meant && `${family}.${meant}`;
}

function respelt(type: string): string | undefined {
  if (/^\w+\.\d*xl$/.test(type)) return `${type}arge`;
  const text = type.toLowerCase();
  const starts = [text.split('.')[0] ?? '', text.slice(0, 2), text.slice(0, 3), text.slice(0, 4)];
  const families = starts.filter((family) => FAMILY.test(family));
  return nearest(
    type,
    families.flatMap((family) => ALL_SIZES.map((size) => `${family}.${size}`)),
  );
}
