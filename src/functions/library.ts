import { canForm, tryForm, withoutNamespace, type Callable } from '../hcl/index.js';
import { mapValues, type FunctionDefinition } from '../values/index.js';
import { textdecodebase64, textencodebase64 } from './charsets.js';
import type { FunctionContext } from './context.js';
import { CONVERSIONS, removedInFavourOf } from './conversion.js';
import { convertForm } from './convert-form.js';
import { HASHES, rsadecrypt, uuidv5 } from './crypto.js';
import { csvdecode } from './csv.js';
import * as datetime from './datetime.js';
import { base64decode, base64encode, base64gunzip, base64gzip, urldecode, urlencode } from './encoding.js';
import { fileHashes, readingFunctions } from './files.js';
import * as format from './format.js';
import { IMPURE } from './impure.js';
import { jsondecode, jsonencode } from './json.js';
import * as lists from './lists.js';
import { defineTranspose, keys, lookup, merge, values, zipmap } from './maps.js';
import {
  ephemeralasnull,
  keepingMarksWhenUnknown,
  nonsensitive,
  opentofuIssensitive,
  sensitive,
  terraformIssensitive,
} from './marks.js';
import { cidrcontains, cidrhost, cidrnetmask, cidrsubnet, cidrsubnets } from './network.js';
import * as numeric from './numeric.js';
import { basename, dirname, pathFunctions } from './paths.js';
import { regex, regexall } from './regexp.js';
import * as search from './search.js';
import * as sets from './sets.js';
import * as strings from './strings.js';
import { opentofuTemplateFunctions, terraformTemplateFunctions } from './template-functions.js';
import { yamldecode } from './yaml-decode.js';
import { yamlencode } from './yaml-encode.js';

type Functions = Readonly<Record<string, Callable>>;

/** The same in both dialects. A family that is imported whole exports nothing but its functions, by name. */
const SHARED: Functions = {
  ...datetime,
  ...format,
  ...lists,
  ...numeric,
  ...search,
  ...sets,
  ...strings,
  ...HASHES,
  ...IMPURE,
  ...{ keys, merge, values, zipmap },
  ...{ regex, regexall },
  ...{ base64encode, base64gzip, urlencode },
  ...{ csvdecode, jsondecode, jsonencode, yamlencode },
  uuidv5,
  ...{ cidrhost, cidrnetmask, cidrsubnet, cidrsubnets },
  ...{ basename, dirname },
  ...{ ephemeralasnull, nonsensitive, sensitive },
  ...{ can: canForm, try: tryForm },
  ...{ list: removedInFavourOf('tolist([...])'), map: removedInFavourOf('tomap({...})') },
};

/** In OpenTofu these drop the marks of an unknown argument. So do the functions that read files. */
const LOSE_MARKS_IN_OPENTOFU = { ...CONVERSIONS, base64decode, lookup };

function keepingMarks(definitions: Readonly<Record<string, FunctionDefinition>>): Functions {
  return Object.fromEntries(mapValues(new Map(Object.entries(definitions)), keepingMarksWhenUnknown));
}

const TERRAFORM: Functions = {
  ...SHARED,
  ...keepingMarks(LOSE_MARKS_IN_OPENTOFU),
  convert: convertForm,
  issensitive: terraformIssensitive,
  transpose: defineTranspose(undefined),
};

const OPENTOFU: Functions = {
  ...SHARED,
  ...LOSE_MARKS_IN_OPENTOFU,
  ...{ base64gunzip, cidrcontains, urldecode },
  issensitive: opentofuIssensitive,
  transpose: defineTranspose(0),
};

const TERRAFORM_SEARCHING_FOR_NULL: Functions = {
  ...TERRAFORM,
  contains: {
    ...search.contains,
    params: search.contains.params.map((each) => ({
      ...each,
      allowNull: each.name === 'value',
      allowDynamic: each.name === 'value',
    })),
  },
};

function pureFunctions({ dialect, release }: FunctionContext): Functions {
  if (dialect === 'opentofu') return OPENTOFU;
  return release?.searchesForNull ? TERRAFORM_SEARCHING_FOR_NULL : TERRAFORM;
}

/** The functions that read something besides their arguments. */
function contextFunctions(context: FunctionContext): Functions {
  const ofDialect =
    context.dialect === 'terraform'
      ? {
          ...keepingMarks(readingFunctions(context, { negations: '^', slashesInBraces: false })),
          ...terraformTemplateFunctions(context),
        }
      : {
          ...readingFunctions(context, { negations: '^!', slashesInBraces: true }),
          ...opentofuTemplateFunctions(context),
        };
  return {
    ...ofDialect,
    ...fileHashes(context),
    ...pathFunctions(context),
    rsadecrypt: rsadecrypt(context),
    textdecodebase64: textdecodebase64(context),
    textencodebase64: textencodebase64(context),
    yamldecode: yamldecode(context),
  };
}

/** All the built-in functions. Look a name up with `findBuiltIn`. */
export function createFunctions(context: FunctionContext): ReadonlyMap<string, Callable> {
  return new Map(Object.entries({ ...pureFunctions(context), ...contextFunctions(context) }));
}

/** One built-in function, for a caller that has a new context for each call. */
export function builtInFunction(name: string, context: FunctionContext): Callable | undefined {
  const plainName = withoutNamespace(name);
  const functions = dependsOnRoot(plainName) ? contextFunctions(context) : pureFunctions(context);
  return Object.hasOwn(functions, plainName) ? functions[plainName] : undefined;
}

/** A function that is the same in both dialects, and reads nothing but its arguments. */
export function findSharedFunction(name: string): FunctionDefinition | undefined {
  const found = Object.hasOwn(SHARED, name) ? SHARED[name] : undefined;
  return found?.kind === 'function' ? found : undefined;
}

/** False for a function whose result depends on its arguments alone. */
export function dependsOnRoot(name: string): boolean {
  return !Object.hasOwn(TERRAFORM, name) && !Object.hasOwn(OPENTOFU, name);
}

export function findBuiltIn(functions: ReadonlyMap<string, Callable>, name: string): Callable | undefined {
  return functions.get(withoutNamespace(name));
}
