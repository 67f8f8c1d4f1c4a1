import {
  callAs,
  isReference,
  withoutNamespace,
  type Call,
  type Evaluation,
  type Expression,
  type SpecialForm,
} from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  holdsAnonymous,
  MARK,
  resultOf,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { converted, marked, param, textIn, wrongType } from './arguments.js';
import type { FunctionContext } from './context.js';
import { namingFiles } from './files-digest.js';
import { PATH, readText } from './files.js';
import { keepingMarksWhenUnknown } from './marks.js';
import { FILE_FUNCTIONS, TEMPLATE_FUNCTIONS } from './names.js';
import { render, STRING_TEMPLATE, templateFrom } from './templates.js';

type Render = (template: Expression, variables: Value) => Value;

const FILE_PARAMS = [PATH, param.any('vars')] as const;
const OPENTOFU_STRING_PARAMS = [marked(param.string('data')), marked(param.any('vars'))] as const;
const TERRAFORM_STRING_PARAMS = [marked(param.anything('template')), param.any('vars')] as const;
const NOT_IN_STRING_TEMPLATES = new Set([...TEMPLATE_FUNCTIONS, ...FILE_FUNCTIONS]);

/** Defines the function anew for each call, since the template is rendered within the caller's evaluation. */
function templateForm(
  params: SpecialForm['params'],
  define: (evaluation: Evaluation, call: Call) => FunctionDefinition,
): SpecialForm {
  return {
    kind: 'special-form',
    params,
    evaluate: (call, evaluation) => callAs(define(evaluation, call), call, evaluation),
  };
}

function templatefile(context: FunctionContext, renderWith: Render): FunctionDefinition {
  const definition = defineFunction({
    params: FILE_PARAMS,
    returns: types.dynamic,
    nullable: true,
    call: (path, variables) => {
      const text = readText(context, path);
      if (text.kind !== 'string') {
        // The term of a concealed file tells one version of it from another.
        const result = holdsAnonymous(text) ? UNKNOWN : resultOf('templatefile', [text, variables], UNKNOWN);
        return withMarks(result, text.marks);
      }
      try {
        return withMarks(renderWith(templateFrom(textIn(path), text.value), variables), text.marks);
      } catch (thrown) {
        if (!(thrown instanceof FunctionError) || !(text.marks & MARK.private)) throw thrown;
        throw new FunctionError(
          'the reason is not shown, since the template is private',
          thrown.argumentIndex,
          thrown.cause,
        );
      }
    },
  });
  return namingFiles(definition, context);
}

/** OpenTofu's templates may come from any expression, call any function, and give any value. */
export function opentofuTemplateFunctions(context: FunctionContext): Record<string, SpecialForm> {
  const renderIn =
    (evaluation: Evaluation): Render =>
    (template, variables) =>
      render(template, variables, evaluation, (call, diagnostics) => evaluation.scope.findFunction(call, diagnostics));
  return {
    templatefile: templateForm(FILE_PARAMS, (evaluation) => templatefile(context, renderIn(evaluation))),
    templatestring: templateForm(OPENTOFU_STRING_PARAMS, (evaluation) =>
      defineFunction({
        params: OPENTOFU_STRING_PARAMS,
        returns: types.dynamic,
        nullable: true,
        call: (text, variables) =>
          withMarks(
            renderIn(evaluation)(templateFrom(STRING_TEMPLATE, textIn(text)), variables),
            text.marks | variables.marks,
          ),
      }),
    ),
  };
}

/** Terraform's templates may not render further templates or give null, and one from a string may read no file. */
export function terraformTemplateFunctions(context: FunctionContext): Record<string, SpecialForm> {
  return {
    templatefile: templateForm(FILE_PARAMS, (evaluation) =>
      keepingMarksWhenUnknown(templatefile(context, renderWithout(TEMPLATE_FUNCTIONS, evaluation))),
    ),
    // The template must be a reference, since a quoted one would be rendered before the function saw it.
    templatestring: templateForm(TERRAFORM_STRING_PARAMS, (evaluation, { args }) =>
      isReference(args[0]) ? terraformTemplatestring(renderWithout(NOT_IN_STRING_TEMPLATES, evaluation)) : NO_REFERENCE,
    ),
  };
}

function renderWithout(banned: ReadonlySet<string>, evaluation: Evaluation): Render {
  return (template, variables) => {
    const result = render(template, variables, evaluation, (call, diagnostics) =>
      banned.has(withoutNamespace(call.name)) ? NOT_IN_TEMPLATES : evaluation.scope.findFunction(call, diagnostics),
    );
    if (result.kind === 'null') throw new FunctionError('the template gives null');
    return result;
  };
}

function terraformTemplatestring(renderWith: Render): FunctionDefinition {
  return defineFunction({
    params: TERRAFORM_STRING_PARAMS,
    returns: types.string,
    call: (text, variables) => {
      if (text.kind === 'unknown') return unknownValue(types.string);
      if (text.kind === 'null') throw new FunctionError('it must not be null', 0);
      if (text.kind !== 'string') throw wrongType('a string', text, 0);
      const result = converted(renderWith(templateFrom(STRING_TEMPLATE, text.value, 0), variables), types.string);
      return withMarks(result.kind === 'unknown' ? unknownValue(types.string) : result, text.marks);
    },
  });
}

const NOT_IN_TEMPLATES = defineFunction({
  params: [],
  variadic: param.anything('args'),
  returns: types.dynamic,
  call: () => {
    throw new FunctionError('Terraform does not allow it inside this template; call it outside and pass the result in');
  },
});

const NO_REFERENCE = defineFunction({
  params: TERRAFORM_STRING_PARAMS,
  returns: types.string,
  call: () => {
    throw new FunctionError(
      'it must refer to a string from elsewhere, such as local.template; move it into a local',
      0,
    );
  },
});
