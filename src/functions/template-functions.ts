import type { Callable, Expression, SpecialForm } from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { converted, marked, param, textIn, wrongType } from './arguments.js';
import type { FunctionContext } from './context.js';
import { PATH, readText } from './files.js';
import { keepingMarksWhenUnknown } from './marks.js';
import { FILE_FUNCTIONS, TEMPLATE_FUNCTIONS, withoutNamespace } from './names.js';
import { callAs } from './special-forms.js';
import { Renderer, STRING_TEMPLATE, templateFrom, type FunctionFinder } from './templates.js';

type Render = (template: Expression, variables: Value) => Value;

function templatefile(context: FunctionContext, render: Render): FunctionDefinition {
  return defineFunction({
    params: [PATH, param.any('vars')],
    returns: types.dynamic,
    nullable: true,
    call: (path, variables) => {
      const text = readText(context, path);
      return withMarks(text === undefined ? UNKNOWN : render(templateFrom(textIn(path), text), variables), path.marks);
    },
  });
}

/** OpenTofu's templates may come from any expression, call any function, and give any value. */
export function opentofuTemplateFunctions(context: FunctionContext, find: FunctionFinder): Record<string, Callable> {
  const renderer = new Renderer();
  const render: Render = (template, variables) => renderer.render(template, variables, find);
  const templatestring = defineFunction({
    params: [marked(param.string('data')), marked(param.any('vars'))],
    returns: types.dynamic,
    nullable: true,
    call: (text, variables) =>
      withMarks(render(templateFrom(STRING_TEMPLATE, textIn(text)), variables), text.marks | variables.marks),
  });
  return { templatefile: templatefile(context, render), templatestring };
}

/** Terraform's may not render further templates or give null, and one from a string may read no file. */
export function terraformTemplateFunctions(context: FunctionContext, find: FunctionFinder): Record<string, Callable> {
  const renderer = new Renderer();
  const renderWithout =
    (banned: ReadonlySet<string>): Render =>
    (template, variables) => {
      const result = renderer.render(template, variables, (call, diagnostics) =>
        banned.has(withoutNamespace(call.name)) ? NOT_IN_TEMPLATES : find(call, diagnostics),
      );
      if (result.kind === 'null') throw new FunctionError('the template gives null');
      return result;
    };
  return {
    templatefile: keepingMarksWhenUnknown(templatefile(context, renderWithout(TEMPLATE_FUNCTIONS))),
    templatestring: templatestringForm(renderWithout(NOT_IN_STRING_TEMPLATES)),
  };
}

const NOT_IN_STRING_TEMPLATES = new Set([...TEMPLATE_FUNCTIONS, ...FILE_FUNCTIONS]);

const NOT_IN_TEMPLATES = defineFunction({
  params: [],
  variadic: param.anything('args'),
  returns: types.dynamic,
  call: () => {
    throw new FunctionError('Terraform does not allow it inside this template; call it outside and pass the result in');
  },
});

/** The template must be a reference, since a quoted one would be rendered before the function saw it. */
function templatestringForm(render: Render): SpecialForm {
  const params = [marked(param.anything('template')), param.any('vars')] as const;
  const rendering = defineFunction({
    params,
    returns: types.string,
    call: (text, variables) => {
      if (text.kind === 'unknown') return unknownValue(types.string);
      if (text.kind === 'null') throw new FunctionError('it must not be null', 0);
      if (text.kind !== 'string') throw wrongType('a string', text, 0);
      const result = converted(render(templateFrom(STRING_TEMPLATE, text.value, 0), variables), types.string);
      return withMarks(result.kind === 'unknown' ? unknownValue(types.string) : result, text.marks);
    },
  });
  const refusing = defineFunction({
    params,
    returns: types.string,
    call: () => {
      throw new FunctionError(
        'it must refer to a string from elsewhere, such as local.template; move it into a local',
        0,
      );
    },
  });
  return {
    kind: 'special-form',
    evaluate: (call, scope, diagnostics) =>
      callAs(isReference(call.args[0]) ? rendering : refusing, call, scope, diagnostics),
  };
}

function isReference(expression: Expression | undefined): boolean {
  if (expression?.kind === 'index') return isReference(expression.collection);
  if (expression?.kind === 'selection' || expression?.kind === 'splat') return isReference(expression.source);
  return expression?.kind === 'traversal';
}
